//! A few pixels of each mistake's pictures, stored with the exercise.
//!
//! Compiling a mistake takes some 50 ms, and an exercise has up to a hundred forms of them. A form whose
//! stored pixels are strays in a student's picture cannot agree with it, and need not be compiled.
//! The file only saves time: a form that it lacks is drawn, and only drawing ever names a mistake.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use base::files::{self, Version1};
use exercise::{CASE_SIZE, Exercise, Origin, Tolerance};
use scene::Picture;
use serde::{Deserialize, Serialize};

use crate::compare;
use crate::compare::excess_at;

/// Half as many again as a case may have, so that a few may happen to fit.
const PIXELS: usize = Tolerance::USUAL.stray_pixels as usize * 3 / 2;

#[derive(Default, Serialize, Deserialize)]
pub struct MistakePixels {
    version: Version1,
    /// By the hash of the form's shaders and the cases: a case's index, and its pixels' x, y, r, g and b in hex.
    forms: BTreeMap<String, String>,
}

impl MistakePixels {
    pub fn path(exercise: &Exercise) -> PathBuf {
        exercise.folder.join("solution").join("tells.json")
    }

    /// Empty if the file is missing or damaged.
    pub fn read(exercise: &Exercise) -> Self {
        let stored = files::read_text(&Self::path(exercise)).ok();
        stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn write(&self, exercise: &Exercise) -> Result<()> {
        files::write(&Self::path(exercise), serde_json::to_string_pretty(self)? + "\n")
    }

    pub(crate) fn add(&mut self, exercise: &Exercise, form: &Origin, pictures: &[Arc<Picture>], goal: &[Arc<Picture>]) {
        self.forms.extend(key(exercise, form).zip(telling_pixels(pictures, goal, exercise.tolerance)));
    }

    pub fn covers_the_same_forms(&self, other: &Self) -> bool {
        self.forms.keys().eq(other.forms.keys())
    }

    /// Whether the form certainly draws other pictures than these.
    pub fn rules_out(&self, exercise: &Exercise, form: &Origin, pictures: &[Arc<Picture>]) -> bool {
        let strays = || -> Option<usize> {
            let mut words = self.forms.get(&key(exercise, form)?)?.split(' ');
            let picture = pictures.get(words.next()?.parse::<usize>().ok()?)?;
            let pixels = words.filter_map(|word| u64::from_str_radix(word, 16).ok()).map(u64::to_be_bytes);
            // Twice the tolerance, since the driver that stored a colour may differ from this one by as much.
            Some(
                pixels
                    .filter(|&[.., x, y, r, g, b]| {
                        excess_at(picture, [x.into(), y.into()], [r, g, b])
                            > exercise.tolerance.levels.saturating_mul(2)
                    })
                    .count(),
            )
        };
        strays().is_some_and(|count| count > exercise.tolerance.stray_pixels as usize)
    }
}

fn key(exercise: &Exercise, form: &Origin) -> Option<String> {
    let Origin::Shader(sources) = form else { return None };
    let hash =
        blake3::Hasher::new().update(sources.digest().as_bytes()).update(exercise.cases_hash.as_bytes()).finalize();
    Some(hash.to_hex()[..16].to_owned())
}

/// Pixels spread over where the form differs from the goal, in the case where it differs most.
fn telling_pixels(pictures: &[Arc<Picture>], goal: &[Arc<Picture>], tolerance: Tolerance) -> Option<String> {
    const { assert!(CASE_SIZE[0] <= 256 && CASE_SIZE[1] <= 256, "a coordinate is stored in one byte") };
    let defined = (0..pictures.len()).filter(|&case| pictures[case].non_finite.is_empty());
    let case = defined.max_by_key(|&case| compare::strays(&pictures[case], &goal[case], tolerance))?;
    let [width, height] = goal[case].size();
    let all = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let differing: Vec<[u32; 2]> = all
        .filter(|&at| excess_at(&goal[case], at, pictures[case].pixel(at)) > tolerance.levels.saturating_mul(2))
        .collect();
    let words =
        (0..PIXELS).map(|index| differing[(2 * index + 1) * differing.len() / (2 * PIXELS)]).map(|at @ [x, y]| {
            let [r, g, b] = pictures[case].pixel(at);
            format!(" {x:02x}{y:02x}{r:02x}{g:02x}{b:02x}")
        });
    (differing.len() >= PIXELS).then(|| case.to_string() + &words.collect::<String>())
}
