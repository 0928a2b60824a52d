//! Tells a student who lacks an exercise which of their files were not read, and why.

use exercise::{Exercise, ShaderName};

use crate::class::names::{archive_stem, foreign_archive_stem};
use crate::other_stages;

/// A whole checkout has hundreds of files.
const MOST_LISTED: usize = 10;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unread {
    pub reason: Reason,
    pub shown: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    ForeignArchive,
    EarlierAttempt,
    EmptyArchive,
    WebPage,
    Document,
    /// Under a folder that is never read.
    InFolder {
        folder: String,
        has_work: bool,
    },
    NoShader,
    OtherExercise,
}

/// The likeliest hiding places of an answer come first.
pub(crate) fn notes(mut files: Vec<Unread>) -> Vec<String> {
    files.sort();
    files.sort_by_key(|file| (!file.may_hide_work(), file.is_bulk()));
    // A folder is named once, unless it holds shaders.
    files.dedup_by(|a, b| a.is_bulk() && a.reason == b.reason);
    let mut notes: Vec<String> = Vec::new();
    for file in files.iter().take(MOST_LISTED) {
        let has_better_note = file.is_bulk() && notes.iter().any(|note| note.starts_with(&file.shown));
        if !has_better_note {
            notes.push(format!("{} was not read: {}.", file.shown, file.reason.words()));
        }
    }
    if files.len() > MOST_LISTED {
        notes.push(format!("{} more were not read either.", files.len() - MOST_LISTED));
    }
    notes
}

/// For the staff: an attempt that a later one replaced, and that may hold a better answer to this exercise.
pub(crate) fn earlier_attempt(files: &[Unread], exercise: &Exercise) -> Option<String> {
    let may_hold_it = |shown: &str| shown.to_lowercase().contains(exercise.stem()) || archive_stem(shown).is_some();
    let file: &Unread = files.iter().find(|file| file.reason == Reason::EarlierAttempt && may_hold_it(&file.shown))?;
    Some(format!("{} is from an earlier attempt, and was not graded", file.shown))
}

/// What a file is, if it is meant as a shader but the kit cannot use it.
pub(crate) fn unusable_shader(name: &str) -> Option<String> {
    if let Some(stage) = other_stages::stage_of(name) {
        return Some(format!("it is a {stage} shader, and the kit draws with a vertex and a fragment shader alone"));
    }
    let (shader, extension) = name.rsplit_once('.').filter(|(shader, _)| ShaderName::parse(shader).is_some())?;
    let format: &str = match extension.to_lowercase().as_str() {
        "rtf" => "an RTF (rich text) document",
        "doc" | "docx" => "a Word document",
        "odt" | "pages" => "a word processor's document",
        "pdf" => "a PDF document",
        _ => return None,
    };
    Some(format!("it is {format}, and a shader must be plain text. Save it as plain text, named {shader}"))
}

impl Unread {
    pub(crate) fn may_hide_work(&self) -> bool {
        matches!(self.reason, Reason::ForeignArchive | Reason::EarlierAttempt | Reason::InFolder { has_work: true, .. })
    }

    fn is_bulk(&self) -> bool {
        matches!(self.reason, Reason::InFolder { has_work: false, .. })
    }
}

impl Reason {
    /// Of a file that is neither a shader nor an archive that the kit opens.
    pub(crate) fn of_file(name: &str) -> Self {
        if foreign_archive_stem(name).is_some() {
            return Self::ForeignArchive;
        }
        match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "html" | "htm" | "url" | "webloc" => Self::WebPage,
            "txt" | "pdf" | "doc" | "docx" | "rtf" | "odt" | "pages" => Self::Document,
            _ => Self::NoShader,
        }
    }

    fn words(&self) -> String {
        let words = match self {
            Self::InFolder { folder, .. } => {
                return format!(
                    "nothing under a folder called `{folder}` is, since those hold answers or tools' files"
                );
            }
            Self::ForeignArchive => "only .zip, .tar, .tar.gz and .tgz archives are opened",
            Self::EarlierAttempt => "it is part of an earlier attempt, and only the latest counts",
            Self::EmptyArchive => "the archive holds no file",
            Self::WebPage => "it is a web page or a link, and not a .vert or .frag file",
            Self::Document => "it is a text or a document, and not named as a .vert or .frag file",
            Self::NoShader => "it is not named as a .vert or .frag file",
            Self::OtherExercise => "it belongs to an exercise that is not graded here",
        };
        words.to_owned()
    }
}
