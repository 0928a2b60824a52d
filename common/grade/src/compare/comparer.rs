//! Compares pictures with an exercise's goal, and remembers the results: many students draw the same pictures.

use crate::compare;
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use exercise::Tolerance;
use scene::Picture;

use super::Comparison;
use super::dssim::{DssimReference, plain_dssim};
use super::range::ColourRange;

pub(crate) struct Comparer {
    tolerance: Tolerance,
    /// By case.
    goals: Vec<OnceLock<DssimReference>>,
    /// By case and picture.
    known: Mutex<HashMap<(usize, blake3::Hash), Comparison>>,
    /// Off, it shows that no shortcut changes a verdict.
    pub takes_shortcuts: bool,
}

impl Comparer {
    pub(crate) fn new(cases: usize, tolerance: Tolerance) -> Self {
        Self {
            tolerance,
            goals: (0..cases).map(|_| OnceLock::new()).collect(),
            known: Mutex::default(),
            takes_shortcuts: true,
        }
    }

    pub(crate) fn compare(&self, case: usize, picture: &Picture, goal: &Picture, range: &ColourRange) -> Comparison {
        let with_dssim =
            |dssim: f64| Comparison { dssim, stray_pixels: compare::strays_from_range(picture, range, self.tolerance) };
        if !self.takes_shortcuts {
            return with_dssim(plain_dssim(goal, picture));
        }
        let measure = || with_dssim(self.goals[case].get_or_init(|| DssimReference::new(goal)).dssim(picture));
        if picture.rgb() == goal.rgb() {
            return Comparison::IDENTICAL;
        }
        let key = (case, picture.hash());
        let lock = || self.known.lock().expect("nothing panics under this lock");
        let known = lock().get(&key).copied();
        let comparison = known.unwrap_or_else(measure);
        lock().insert(key, comparison);
        comparison
    }
}
