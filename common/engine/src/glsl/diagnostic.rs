//! Faults in a shader, placed in the student's own file.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::dialect::{PRELUDE_LINES, original_name};
use super::interface::no_such_output;
use super::{Sources, Stage, line_naming};
use crate::text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub stage: Stage,
    pub line: Option<usize>,
    pub cause: String,
}

impl Diagnostic {
    pub fn at(stage: Stage, line: usize, cause: impl Into<String>) -> Self {
        Self { stage, line: Some(line), cause: cause.into() }
    }

    /// A fault in a declaration, placed where `name` first stands, looking in `first` first.
    pub fn about(name: &str, first: Stage, sources: &Sources, cause: impl Into<String>) -> Self {
        let mut stages = [first, Stage::Vertex, Stage::Fragment].into_iter();
        let place = stages.find_map(|stage| Some((stage, line_naming(&sources[stage], name)?)));
        Self { stage: place.map_or(first, |(stage, _)| stage), line: place.map(|(_, line)| line), cause: cause.into() }
    }

    /// The errors in a compiler's log.
    pub fn from_compile_log(stage: Stage, log: &str) -> Vec<Self> {
        // Mesa: `0:7(3): error: …`. NVIDIA: `0(7) : error C0000: …`. AMD, Intel and Apple: `ERROR: 0:7: …`.
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            let places =
                r"\d+:(\d+)\(\d+\): (?:preprocessor )?error:|\d+\((\d+)\) ?: (?:fatal )?error \w*:|ERROR: \d+:(\d+):";
            text::pattern(&format!(r"(?m)^(?:{places}) *(.*)$"))
        });
        let errors = ERROR.captures_iter(log).map(|found| {
            let line = (1..=3).find_map(|group| found.get(group)?.as_str().parse::<usize>().ok());
            Self { stage, line: line.map(|line| line.saturating_sub(PRELUDE_LINES).max(1)), cause: reworded(&found[4]) }
        });
        let mut errors: Vec<Self> = errors.collect();
        // The first error on a line is the cause of the rest.
        errors.dedup_by_key(|error| error.line);
        if errors.is_empty() {
            errors.push(Self { stage, line: None, cause: reworded(log) });
        }
        errors
    }

    /// A linker gives no place, so each error goes where the name that it quotes is declared.
    pub fn from_link_log(log: &str, sources: &Sources) -> Vec<Self> {
        let errors = log.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("warning")).map(|line| {
            let mut cause = reworded(line.trim_start_matches("error: "));
            let name = cause.split(['`', '\'', '"']).nth(1).unwrap_or_default().to_owned();
            if cause.contains("no matching output") {
                cause = no_such_output(&name);
            }
            match [("vertex", Stage::Vertex), ("fragment", Stage::Fragment)]
                .iter()
                .find(|(word, _)| cause.starts_with(word))
            {
                Some(&(_, stage)) => Self { stage, line: line_naming(&sources[stage], &name), cause },
                None => Self::about(&name, Stage::Fragment, sources, cause),
            }
        });
        let errors: Vec<Self> = errors.collect();
        if errors.is_empty() {
            return vec![Self { stage: Stage::Fragment, line: None, cause: "the two stages do not link.".to_owned() }];
        }
        errors
    }

    /// `toon.frag:12: cause`, and under it the line as the student wrote it.
    pub fn describe(&self, stem: &str, sources: &Sources) -> String {
        let (file, cause) = (self.stage.file_name(stem), text::one_line(&text::shorten(&self.cause, 400)));
        let Some(line) = self.line else { return format!("{file}: {cause}") };
        let lines: Vec<&str> = sources[self.stage].lines().collect();
        // An error at the end of the file is reported past the last line.
        let line = line.min(lines.len()).max(1);
        // A missing semicolon is noticed only at the next token, so the line before is shown too.
        let before = (1..line).rev().find(|&earlier| !lines[earlier - 1].trim().is_empty());
        let shown = before.filter(|_| cause.contains("syntax error")).into_iter().chain([line]);
        shown.fold(format!("{file}:{line}: {cause}"), |message, number| {
            let source = text::shorten(lines.get(number - 1).unwrap_or(&"").trim_end(), 160);
            format!("{message}\n{number:>5} | {}", text::one_line(&source))
        })
    }
}

pub fn describe_all(diagnostics: &[Diagnostic], stem: &str, sources: &Sources) -> String {
    const SHOWN: usize = 5;
    let mut parts: Vec<String> = diagnostics.iter().take(SHOWN).map(|fault| fault.describe(stem, sources)).collect();
    if diagnostics.len() > SHOWN {
        parts.push(format!("… and {} more", diagnostics.len() - SHOWN));
    }
    parts.join("\n")
}

fn reworded(message: &str) -> String {
    original_name(message.trim()).replace("NEW_IDENTIFIER", "name").replace("FIELD_SELECTION", "name")
}
