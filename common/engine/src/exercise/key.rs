//! The answer key: the goal and the named mistakes, as shaders or as a hand-out's pictures.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Marked, Starters};
use crate::glsl::{Sources, Stage};

pub struct Key {
    pub goal: Origin,
    pub mistakes: Vec<Mistake>,
    /// `None` in a hand-out.
    pub solution: Option<Solution>,
    pub starters: Starters,
    /// In a hand-out: the formula's numbers, unless it was baked without them.
    pub baked_formula: Option<PathBuf>,
    /// In a hand-out: larger pictures of the goal, by case, unless it was baked without them.
    pub sharp_goal: Vec<PathBuf>,
    /// In a hand-out: the uniforms that the solution reads.
    pub baked_reads: Vec<String>,
    /// In a hand-out: how many cases only the instructor has.
    pub withheld_cases: usize,
}

/// Where a reference's pictures come from.
#[derive(Clone, Debug)]
pub enum Origin {
    Shader(Sources),
    /// One file a case.
    Pictures {
        paths: Vec<PathBuf>,
        evidence: Option<Evidence>,
    },
}

/// What a shader must show to be taken for a mistake whose pictures hide some of its work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The uniforms that the mistake reads to no visible effect.
    pub unseen: Vec<String>,
    /// The first of the formula's named quantities that the mistake gets wrong.
    pub lacks: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub id: String,
    pub message: String,
    /// The share of the points that it keeps.
    pub credit: f64,
    /// Whether its pictures rest on undefined GLSL, and so differ between drivers.
    pub undefined: bool,
    /// The ways to make it that draw different pictures.
    pub forms: Vec<Origin>,
}

pub struct Solution {
    pub sources: Sources,
    pub(super) marked: [Marked; 2],
    pub equivalents: Vec<Answer>,
    pub accepted: Vec<Accepted>,
}

/// Another right way to write the solution.
pub struct Answer {
    pub id: String,
    pub sources: Sources,
}

/// A mutant that passes because it is right.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    /// The mutated line, as `check` prints it.
    pub line: String,
    pub reason: String,
}

impl Solution {
    pub fn marked(&self, stage: Stage) -> &Marked {
        &self.marked[stage as usize]
    }
}

impl Mistake {
    pub fn shaders(&self) -> impl Iterator<Item = &Sources> {
        self.forms.iter().filter_map(|form| match form {
            Origin::Shader(sources) => Some(sources),
            Origin::Pictures { .. } => None,
        })
    }
}
