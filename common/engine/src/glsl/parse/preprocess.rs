//! Follows `#if` and expands macros, keeping for each word both where it is written and where it is used.
//! The parser's own preprocessor keeps only the latter, and a slip inside a `#define` must be found there.

use std::collections::HashMap;
use std::ops::Range;

use crate::glsl::dialect::ES_MACRO;
use crate::glsl::translation::{Translation, Word};

/// Bounds a macro that doubles at each level.
const MAX_WORDS_HANDLED: usize = 200_000;
const MAX_DEPTH: usize = 48;

/// A word that the compiler sees.
#[derive(Clone, Debug)]
pub(super) struct Lexeme<'a> {
    pub text: &'a str,
    pub written: Range<usize>,
    pub line: usize,
    /// For a word of a macro's body, the macro's use. Otherwise the same as `written`.
    pub used: Range<usize>,
}

pub(super) enum Stop {
    Include {
        line: usize,
        span: Range<usize>,
    },
    /// It is malformed, over a limit, or turns on which extensions the driver has.
    Unclear,
}

struct Macro<'a> {
    parameters: Option<Vec<&'a str>>,
    body: Vec<Lexeme<'a>>,
}

struct Condition {
    is_active: bool,
    /// Whether a branch has been taken, or none may be.
    is_settled: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: HashMap<&'a str, Macro<'a>>,
    conditions: Vec<Condition>,
    words_handled: std::cell::Cell<usize>,
}

pub(super) fn preprocess(translation: &Translation) -> Result<Vec<Lexeme<'_>>, Stop> {
    let mut preprocessor = Preprocessor::default();
    let predefined = ["GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH"].into_iter();
    for name in predefined.chain(translation.dialect.es.then_some(ES_MACRO)) {
        preprocessor.macros.insert(name, Macro { parameters: None, body: vec![Lexeme::made_up("1")] });
    }
    let is_same_run = |a: &Word, b: &Word| {
        a.is_in_directive == b.is_in_directive && (!a.is_in_directive || a.line == b.line || a.text == "\\")
    };
    let mut output: Vec<Lexeme<'_>> = Vec::new();
    for run in translation.words.chunk_by(is_same_run) {
        let kept = run.iter().filter(|word| !matches!(word.text.as_str(), "" | "\\"));
        let lexemes: Vec<Lexeme<'_>> = kept
            .map(|word| Lexeme {
                text: &word.text,
                written: word.span.clone(),
                line: word.line,
                used: word.span.clone(),
            })
            .collect();
        if run[0].is_in_directive {
            preprocessor.obey(&lexemes)?;
        } else if preprocessor.is_active() {
            output.extend(preprocessor.expand(&lexemes, &mut Vec::new()).ok_or(Stop::Unclear)?);
        }
    }
    if preprocessor.conditions.is_empty() { Ok(output) } else { Err(Stop::Unclear) }
}

impl Lexeme<'_> {
    pub(super) fn made_up(text: &'static str) -> Self {
        Self { text, written: 0..0, line: 0, used: 0..0 }
    }

    pub(super) fn is_from_macro(&self) -> bool {
        self.written != self.used
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }
}

impl<'a> Preprocessor<'a> {
    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_active)
    }

    fn obey(&mut self, line: &[Lexeme<'a>]) -> Result<(), Stop> {
        let [hash, name, rest @ ..] = line else { return Ok(()) };
        match name.text {
            "if" | "ifdef" | "ifndef" => {
                let is_active = self.is_active() && self.holds(name.text, rest).ok_or(Stop::Unclear)?;
                self.conditions.push(Condition { is_active, is_settled: is_active || !self.is_active() });
            }
            "elif" | "else" => {
                let was_settled = self.conditions.pop().ok_or(Stop::Unclear)?.is_settled;
                let is_active = !was_settled && (name.text == "else" || self.holds("if", rest).ok_or(Stop::Unclear)?);
                self.conditions.push(Condition { is_active, is_settled: was_settled || is_active });
            }
            "endif" => _ = self.conditions.pop().ok_or(Stop::Unclear)?,
            _ if !self.is_active() => {}
            "define" => self.define(rest).ok_or(Stop::Unclear)?,
            "undef" => drop(self.macros.remove(rest.first().ok_or(Stop::Unclear)?.text)),
            "extension" => {}
            "include" => {
                let span = hash.written.start..rest.last().unwrap_or(name).written.end;
                return Err(Stop::Include { line: hash.line, span });
            }
            _ => return Err(Stop::Unclear),
        }
        Ok(())
    }

    fn define(&mut self, line: &[Lexeme<'a>]) -> Option<()> {
        let (name, mut body) = line.split_first()?;
        let mut parameters: Option<Vec<&str>> = None;
        if body.first().is_some_and(|open| open.text == "(" && open.written.start == name.written.end) {
            let close = body.iter().position(|lexeme| lexeme.text == ")")?;
            parameters = Some(body[1..close].iter().step_by(2).map(|parameter| parameter.text).collect());
            body = &body[close + 1..];
        }
        self.macros.insert(name.text, Macro { parameters, body: body.to_vec() });
        Some(())
    }

    /// A macro that is being expanded is not expanded again.
    fn expand(&self, mut rest: &[Lexeme<'a>], open: &mut Vec<&'a str>) -> Option<Vec<Lexeme<'a>>> {
        self.words_handled.set(self.words_handled.get() + rest.len() + 1);
        if self.words_handled.get() > MAX_WORDS_HANDLED || open.len() > MAX_DEPTH {
            return None;
        }
        let mut output: Vec<Lexeme<'a>> = Vec::with_capacity(rest.len());
        while let Some((name, after)) = rest.split_first() {
            rest = after;
            let known = self.macros.get(name.text).filter(|_| !open.contains(&name.text));
            let is_called = after.first().is_some_and(|next| next.text == "(");
            let Some(Macro { parameters, body }) = known.filter(|known| known.parameters.is_none() || is_called) else {
                output.push(name.clone());
                continue;
            };
            let (mut used, mut arguments): (Range<usize>, Vec<Vec<Lexeme<'a>>>) = (name.used.clone(), Vec::new());
            if parameters.is_some() {
                let (given, close) = bracketed(after)?;
                // An empty name counts the depth without hiding any macro.
                open.push("");
                arguments = given.into_iter().map(|argument| self.expand(argument, open)).collect::<Option<_>>()?;
                open.pop();
                used.end = used.end.max(after[close].used.end);
                rest = &after[close + 1..];
            }
            let mut filled: Vec<Lexeme<'a>> = Vec::new();
            for lexeme in body {
                match parameters.iter().flatten().position(|parameter| *parameter == lexeme.text) {
                    Some(index) => filled.extend_from_slice(arguments.get(index)?),
                    None => filled.push(Lexeme { used: used.clone(), ..lexeme.clone() }),
                }
                if filled.len() > MAX_WORDS_HANDLED {
                    return None;
                }
            }
            open.push(name.text);
            output.extend(self.expand(&filled, open)?);
            open.pop();
        }
        Some(output)
    }

    fn holds(&self, directive: &str, mut rest: &[Lexeme<'a>]) -> Option<bool> {
        let is_drivers = |name: &str| name.starts_with("GL_") && !self.macros.contains_key(name);
        if rest.iter().any(|lexeme| is_drivers(lexeme.text) && !lexeme.text.ends_with("_profile")) {
            return None;
        }
        if directive != "if" {
            return Some(self.macros.contains_key(rest.first()?.text) == (directive == "ifdef"));
        }
        let mut answered: Vec<Lexeme<'a>> = Vec::new();
        while let Some(first) = rest.first() {
            let (name, length) = match rest {
                [defined, open, name, _, ..] if defined.text == "defined" && open.text == "(" => (Some(name), 4),
                [defined, name, ..] if defined.text == "defined" => (Some(name), 2),
                _ => (None, 1),
            };
            let answer =
                |name: &Lexeme<'_>| Lexeme::made_up(if self.macros.contains_key(name.text) { "1" } else { "0" });
            answered.push(name.map_or(first.clone(), answer));
            rest = &rest[length..];
        }
        let expanded = self.expand(&answered, &mut Vec::new()).filter(|words| words.len() < 200)?;
        Some(whole_number(&mut expanded.iter().map(|lexeme| lexeme.text).peekable(), 0)? != 0)
    }
}

/// The comma-separated runs in the brackets that `lexemes` starts with, and the index of the closing one.
pub(super) fn bracketed<'l, 'a>(lexemes: &'l [Lexeme<'a>]) -> Option<(Vec<&'l [Lexeme<'a>]>, usize)> {
    let (mut parts, mut from, mut depth): (Vec<&[Lexeme<'a>]>, usize, usize) = (Vec::new(), 1, 0);
    for (index, lexeme) in lexemes.iter().enumerate() {
        match lexeme.text {
            "(" => depth += 1,
            ")" if depth > 1 => depth -= 1,
            "," | ")" if depth == 1 => {
                parts.push(&lexemes[from..index]);
                from = index + 1;
                if lexeme.text == ")" {
                    return Some((parts, index));
                }
            }
            _ => {}
        }
    }
    None
}

/// The value of an `#if`'s expression, as far as its operators bind at least so tightly.
fn whole_number<'a>(words: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>, tightness: usize) -> Option<i64> {
    const LEVELS: [&str; 10] = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
    let mut value: i64 = match words.next()? {
        "(" => whole_number(words, 0).filter(|_| words.next() == Some(")"))?,
        "!" => (whole_number(words, LEVELS.len())? == 0).into(),
        "-" => whole_number(words, LEVELS.len())?.checked_neg()?,
        "+" => whole_number(words, LEVELS.len())?,
        word if word.starts_with(|c: char| c.is_ascii_digit()) => word.parse().ok()?,
        _ => 0,
    };
    let level_of = |word: &str| LEVELS.iter().position(|level| level.split(' ').any(|known| known == word));
    while let Some(level) = words.peek().and_then(|word| level_of(word)).filter(|level| *level >= tightness) {
        let (operator, other) = (words.next()?, whole_number(words, level + 1)?);
        value = match operator {
            "||" => (value != 0 || other != 0).into(),
            "&&" => (value != 0 && other != 0).into(),
            "|" => value | other,
            "^" => value ^ other,
            "&" => value & other,
            "==" => (value == other).into(),
            "!=" => (value != other).into(),
            "<" => (value < other).into(),
            ">" => (value > other).into(),
            "<=" => (value <= other).into(),
            ">=" => (value >= other).into(),
            "<<" => value << (other & 31),
            ">>" => value >> (other & 31),
            "+" => value.checked_add(other)?,
            "-" => value.checked_sub(other)?,
            "*" => value.checked_mul(other)?,
            "/" => value.checked_div(other)?,
            _ => value.checked_rem(other)?,
        };
    }
    Some(value)
}
