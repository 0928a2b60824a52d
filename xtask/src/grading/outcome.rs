//! What grading one shader yields, and the cache keeps.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use grade::Verdict;
use serde::{Deserialize, Serialize};

use classroom::results::gallery::PictureNames;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub verdict: Arc<Verdict>,
    pub pictures: Option<PictureNames>,
}

/// Keeps each distinct verdict once. Most of a class gets one of a few, and they would be most of the grader's memory.
#[derive(Default)]
pub(super) struct DistinctVerdicts(Mutex<HashMap<RoughKey, Vec<Arc<Verdict>>>>);

/// The message's hash, and the bits of the sum of the cases' DSSIM.
type RoughKey = (blake3::Hash, u64);

impl DistinctVerdicts {
    pub(super) fn shared(&self, outcome: Outcome) -> Outcome {
        let dssim: f64 = outcome.verdict.cases.iter().map(|case| case.dssim).sum();
        let key: RoughKey = (blake3::hash(outcome.verdict.message.as_bytes()), dssim.to_bits());
        let mut all = self.0.lock().expect("nothing panics under this lock");
        let alike: &mut Vec<Arc<Verdict>> = all.entry(key).or_default();
        if let Some(known) = alike.iter().find(|known| **known == outcome.verdict) {
            return Outcome { verdict: known.clone(), ..outcome };
        }
        alike.push(outcome.verdict.clone());
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grade::Status;

    #[test]
    fn only_equal_verdicts_are_shared() {
        let distinct = DistinctVerdicts::default();
        let [first, same, other] = [10.0, 10.0, 5.0].map(|points| {
            let verdict = Arc::new(Verdict::without_pictures(Status::Fail, points, "M"));
            distinct.shared(Outcome { verdict, pictures: None }).verdict
        });
        assert!(Arc::ptr_eq(&first, &same));
        assert_eq!(other.max_points, 5.0);
    }
}
