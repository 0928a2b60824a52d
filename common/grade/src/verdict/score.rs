//! The points of a failing shader, and the sum that shows how they were reached.

use base::text::{self, counted, number};
use exercise::{Exercise, Mistake};
use tutor::Repair;

use super::CaseResult;

/// What a shader may keep more by than by its cases.
pub(crate) enum Claim<'a> {
    /// Where the rubric names the mistake, its credit stands.
    Mistake(&'a Mistake),
    Repair(Repair),
    None,
}

pub(crate) fn points(
    exercise: &Exercise,
    cases: &[CaseResult],
    starter: &[CaseResult],
    claim: Claim<'_>,
) -> (f64, String) {
    let max = exercise.points;
    let mut weighed: Vec<&CaseResult> =
        cases.iter().zip(starter).filter(|(_, starter)| !starter.passed).map(|(case, _)| case).collect();
    // Only a pass earns full marks, so a shader that fails only where the starter passes is weighed on every case.
    if weighed.iter().all(|case| case.passed) {
        weighed = cases.iter().collect();
    }
    let total: f64 = weighed.iter().map(|case| case.weight).sum();
    let passed: f64 = weighed.iter().filter(|case| case.passed).map(|case| case.weight).sum();
    let worth = |share: f64| text::hundredths((max * share).min(max - 0.01).max(0.0));
    let by_cases = worth(passed / total);
    let sum = format!(
        "Cases passed, by weight: {} of {}, and {0}/{1} × {} = {}",
        number(passed),
        number(total),
        number(max),
        number(by_cases)
    );
    let (share, reason): (f64, String) = match claim {
        Claim::Mistake(mistake) => (mistake.credit, "This mistake keeps".to_owned()),
        Claim::Repair(repair) => (share_left(exercise.per_slip, repair), reason(exercise.per_slip, repair)),
        Claim::None => (0.0, String::new()),
    };
    if worth(share) <= by_cases {
        return (by_cases, format!("{sum} points."));
    }
    (
        worth(share),
        format!("{sum}. {reason} {}%, which is more: {} points.", number(share * 100.0), number(worth(share))),
    )
}

/// Only products and a root, which every machine rounds alike.
fn share_left(per_slip: f64, Repair { mends, supplied }: Repair) -> f64 {
    let factors = std::iter::repeat_n(per_slip, mends).chain(std::iter::repeat_n(per_slip.sqrt(), supplied as usize));
    factors.product()
}

fn reason(per_slip: f64, Repair { mends, supplied }: Repair) -> String {
    let mut reason =
        format!("It is right after {}, and each mend leaves {}%", counted(mends, "mend"), number(per_slip * 100.0));
    if supplied > 0 {
        reason += &format!(
            ". {} of the formula had to be added too, and each counts as half a mend",
            counted(supplied as usize, "operation")
        );
    }
    reason + ". That keeps"
}
