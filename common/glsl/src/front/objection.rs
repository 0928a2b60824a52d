//! The parser's refusals.

use std::ops::Range;

use crate::back::translation::Edit;
use crate::{Diagnostic, Stage};

/// Why a stage was not parsed. The driver has the last word on whether it compiles.
#[derive(Debug)]
pub struct Objection {
    pub stage: Stage,
    /// `None` where the code may be good GLSL that this parser does not follow.
    pub fault: Option<Diagnostic>,
    /// The lines on which a driver may report that same fault.
    pub lines: Range<usize>,
    /// The obvious way to mend it, if there is one.
    pub edits: Vec<Edit>,
}

pub(super) type Lowered<T> = Result<T, Box<Objection>>;

impl Objection {
    pub fn not_followed(stage: Stage) -> Box<Self> {
        Box::new(Self { stage, fault: None, lines: 0..0, edits: Vec::new() })
    }
}

pub(super) fn include(stage: Stage, line: usize, span: Range<usize>) -> Box<Objection> {
    let cause = "GLSL has no `#include`: each stage is one file. Paste the code in here, and remove this line.";
    let (fault, edits) = (Some(Diagnostic::at(stage, line, cause)), vec![Edit::new(span, "")]);
    Box::new(Objection { stage, fault, lines: 0..usize::MAX, edits })
}
