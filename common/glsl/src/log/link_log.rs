//! Reads a linker's log. Each vendor words its own, and few give a line.

use std::sync::LazyLock;

use base::text::pattern;
use regex::Regex;

use crate::Stage;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LinkError {
    pub cause: Cause,
    /// The variable or function that it is about, as the driver knows it. A member is `Light.Ld`.
    pub name: Option<String>,
    pub stage: Option<Stage>,
    /// In the driver's numbering.
    pub line: Option<usize>,
    /// The driver's own, without its prefix.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// The vertex stage does not declare what the fragment stage reads.
    NoSuchOutput,
    /// The vertex stage does not write an output, and the log does not say whether it declares it.
    Unwritten,
    /// The driver's words say it well enough.
    Other,
}

/// The errors in a log, without its headings, warnings and repeats.
pub(crate) fn link_errors(log: &str) -> Vec<LinkError> {
    // NVIDIA's and AMD's headings name the stage of the errors under them.
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(vertex|fragment|link) (?:info$|link error: INVALID_OPERATION)"));
    static NO_ERROR: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:-*$|(?:\d*\(\d+\) ?:? ?)?warning\b|(?:vertex|fragment) shader\(s\) (?:failed to link|linked))",
        )
    });
    let mut errors: Vec<LinkError> = Vec::new();
    let mut heading: Option<Stage> = None;
    for line in log.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\0')) {
        if let Some(found) = HEADING.captures(line) {
            heading = stage_named(&found[1]);
            continue;
        }
        // Intel ends with this whatever went wrong.
        let is_sign_off = line == "Out of resource error." && !errors.is_empty();
        if is_sign_off || NO_ERROR.is_match(line) {
            continue;
        }
        let error = link_error(line, heading);
        let is_named_already = error.name.is_some() && errors.iter().any(|earlier| earlier.name == error.name);
        // Apple also calls an input unwritten when only its type is wrong.
        if error.cause == Cause::Unwritten && is_named_already {
            continue;
        }
        // AMD repeats under each stage an error that concerns both.
        if error.line.is_some() || !errors.iter().any(|earlier| earlier.words == error.words) {
            errors.push(error);
        }
    }
    errors
}

fn link_error(text: &str, heading: Option<Stage>) -> LinkError {
    // Mesa: `error: `. NVIDIA: that, or `0(7) : error C3002: `. Apple: `ERROR: `. AMD: `ERROR: error(#269) `.
    static PREFIX: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(?:\d*\((\d+)\) ?: )?(?:fatal )?error(?: C\d+)?: *(?:error\(#\d+\) *)?"));
    static STAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(vertex|fragment) shader"));

    let prefix = PREFIX.captures(text);
    let line: Option<usize> = prefix.as_ref().and_then(|found| found.get(1)?.as_str().parse().ok());
    let mut words: String = text[prefix.map_or(0, |found| found[0].len())..].to_owned();
    let mut stage: Option<Stage> = STAGE.captures(&words).and_then(|found| stage_named(&found[1])).or(heading);
    // Intel prints a stray byte, or nothing, where it means to name the stage.
    if let Some((_, rest)) = words.split_once(" shader uses varying ") {
        words = format!("The fragment shader uses varying {rest}");
        stage = Some(Stage::Fragment);
    }
    LinkError { cause: cause_in(&words), name: name_in(&words), stage, line: line.filter(|&line| line > 0), words }
}

fn cause_in(words: &str) -> Cause {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    if says(&["no matching output", "not declared as an output"]) {
        Cause::NoSuchOutput
    } else if says(&["not written by vertex shader", "does not write to it", "must write to gl_Position"]) {
        Cause::Unwritten
    } else {
        Cause::Other
    }
}

fn name_in(words: &str) -> Option<String> {
    // Intel quotes no variable, and spells a member `_I;block;member`.
    static BARE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:uses varying |Type of (?:uniform: )?)(?:_[IO];)?([\w;.\[\]]+)"));
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:^|\W)[`'"]([^`'"]+)[`'"]"#));

    if let Some(quoted) = QUOTED.captures(words) {
        // A function may come with its signature: `vec3 shade(vec3);`.
        let before_arguments: &str = quoted.get(1)?.as_str().split('(').next()?;
        return before_arguments.split_whitespace().last().map(str::to_owned);
    }
    Some(BARE.captures(words)?[1].replace(';', "."))
}

fn stage_named(word: &str) -> Option<Stage> {
    match word.to_lowercase().as_str() {
        "vertex" => Some(Stage::Vertex),
        "fragment" => Some(Stage::Fragment),
        _ => None,
    }
}
