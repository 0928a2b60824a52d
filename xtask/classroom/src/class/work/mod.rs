//! What a student handed in for one exercise, in one download.

pub(crate) mod assigned;
pub(crate) mod attempts;
pub(crate) mod choose;
pub(crate) mod collect;
pub(crate) mod hand_in;
pub(crate) mod loose_names;
pub(crate) mod unread;

use std::sync::Arc;

use exercise::Exercise;
use glsl::{ShaderFile, Sources};
use serde::Serialize;

#[derive(Clone)]
pub enum Work {
    Missing,
    /// `files` are those at fault. There are none where an archive could not be opened.
    Rejected {
        message: String,
        files: Vec<UngradedFile>,
    },
    /// `files` are the student's own; the starter stands in for a stage without one.
    Shaders {
        sources: Arc<Sources>,
        files: Vec<OwnFile>,
    },
}

#[derive(Clone)]
pub struct OwnFile {
    pub file: ShaderFile,
    /// Where it lies in its download.
    pub path: String,
    pub is_loosely_named: bool,
    /// The earlier download that it is taken from, if the one that it is graded with lacks it.
    pub borrowed_from: Option<String>,
}

/// A rival or misnamed shader, kept for a person to read.
#[derive(Clone, Serialize)]
pub struct UngradedFile {
    pub path: String,
    pub text: Option<String>,
    /// The file that it may be meant as, going by its name.
    pub resembles: Option<String>,
    /// The same, going by its name or else by its code.
    pub likeliest: Option<String>,
}

/// How much of the student's own there is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Substance {
    Nothing,
    Starter,
    UnopenedArchive,
    Own,
}

impl Work {
    pub fn substance(&self, exercise: &Exercise) -> Substance {
        match self {
            Self::Missing => Substance::Nothing,
            Self::Rejected { files, .. } if files.is_empty() => Substance::UnopenedArchive,
            Self::Shaders { sources, .. } if exercise.is_untouched(sources) => Substance::Starter,
            Self::Rejected { .. } | Self::Shaders { .. } => Substance::Own,
        }
    }

    pub fn sources(&self) -> Option<&Arc<Sources>> {
        match self {
            Self::Shaders { sources, .. } => Some(sources),
            Self::Missing | Self::Rejected { .. } => None,
        }
    }

    pub fn own_files(&self) -> &[OwnFile] {
        match self {
            Self::Shaders { files, .. } => files,
            Self::Missing | Self::Rejected { .. } => &[],
        }
    }
}

impl OwnFile {
    pub(crate) fn new(file: ShaderFile, path: String) -> Self {
        Self { file, path, is_loosely_named: false, borrowed_from: None }
    }
}

impl UngradedFile {
    /// Why a misnamed file was not graded.
    pub fn remark(&self) -> String {
        match &self.resembles {
            Some(name) => format!("{} was not graded, since it is not the only file that could be {name}", self.path),
            None => format!("{} matches no exercise by its name", self.path),
        }
    }
}

/// Whether a file holds nothing but comments and spaces.
pub(crate) fn is_blank(text: &str) -> bool {
    glsl::code(text).trim().is_empty()
}

/// Whether a file has code of the student's own: it is neither blank nor the starter.
pub(crate) fn is_written(exercise: &Exercise, file: &ShaderFile, text: &str) -> bool {
    !is_blank(text) && !exercise.is_starter(file, text)
}

#[cfg(test)]
mod tests;
