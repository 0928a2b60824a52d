//! Something that the student is told about one line.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::glsl::tree::Place;
use crate::glsl::{Diagnostic, Sources, Stage};
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub stage: Stage,
    pub line: usize,
    pub message: String,
    /// A few words that are the same for every student with this fault, whatever they called their variables.
    pub topic: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    /// It does not compile.
    Error,
    /// This line makes the picture wrong.
    Slip,
    /// It draws, but rests on undefined GLSL.
    Warning,
}

impl Finding {
    pub(super) fn new(kind: FindingKind, place: &Place, topic: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, stage: place.stage, line: place.line, message: message.into(), topic: topic.into() }
    }

    /// The first of a driver's errors. Those after it mostly follow from it, and would blame right lines.
    pub fn errors(faults: &[Diagnostic], sources: &Sources) -> Vec<Self> {
        faults.iter().take(1).map(|fault| Self::error(fault, sources)).collect()
    }

    /// An error with no place stands on the first line, and one past the end on the last.
    fn error(fault: &Diagnostic, sources: &Sources) -> Self {
        let line = fault.line.unwrap_or(1).min(sources[fault.stage].lines().count()).max(1);
        // Mesa quotes `like this'.
        static QUOTE: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"`([^`' ]+)'([^\w`]|$)"));
        let message = text::one_line(&QUOTE.replace_all(&text::shorten(&fault.cause, 400), "`$1`$2"));
        let first_sentence = message.split(". ").next().unwrap_or_default().trim_end_matches('.');
        Self { kind: FindingKind::Error, stage: fault.stage, line, topic: first_sentence.to_owned(), message }
    }

    /// `PATH:LINE: KIND: MESSAGE`, which editors can follow.
    pub fn for_terminal(&self, path: &str) -> String {
        text::one_line(&format!("{path}:{}: {}: {}", self.line, self.kind.name(), self.message))
    }
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Slip => "slip",
            Self::Warning => "warning",
        }
    }
}
