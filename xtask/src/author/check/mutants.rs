//! Small faults, put one at a time into the solution's marked regions.

use std::collections::BTreeMap;
use std::ops::Range;

use engine::exercise::{Exercise, Solution, Value};
use engine::glsl::{self, Sources, Stage, Token};

pub(super) struct Mutant {
    pub stage: Stage,
    pub line: usize,
    pub change: String,
    /// The line as it reads after the change.
    pub text: String,
    pub sources: Sources,
}

struct Change {
    bytes: Range<usize>,
    replacement: String,
    about: String,
}

const OPPOSITES: [(&str, &str); 9] = [
    ("+", "-"),
    ("*", "/"),
    ("+=", "-="),
    ("<", ">"),
    ("<=", ">="),
    ("==", "!="),
    ("&&", "||"),
    ("ceil", "floor"),
    ("min", "max"),
];

/// `reads` are the uniforms that the solution reads.
pub(super) fn mutants(exercise: &Exercise, solution: &Solution, reads: &[String]) -> Vec<Mutant> {
    // An array's first element speaks for all of them.
    let frame = exercise.case_frame(0);
    let read = frame.offered().into_iter().filter(|(name, _)| reads.iter().any(|read| read == name));
    let defaults: BTreeMap<String, &Value> =
        read.map(|(name, value)| (name.replace("[0]", "[]"), value)).filter(|(name, _)| !is_element(name)).collect();

    let mut mutants: Vec<Mutant> = Vec::new();
    for stage in Stage::BOTH {
        let marked = solution.marked(stage);
        let code = glsl::without_comments(&marked.solution);
        let tokens = glsl::tokens(&code);
        for at in (1..tokens.len()).filter(|&at| marked.regions.iter().any(|region| region.contains(&tokens[at].start)))
        {
            let changes = [
                flipped(&tokens, at),
                dropped_call(&code, &tokens[at..]),
                other_uniform(&code, &tokens, at, &defaults),
            ];
            mutants.extend(changes.into_iter().flatten().map(|Change { bytes, replacement, about }| {
                let mut sources = solution.sources.clone();
                sources[stage].replace_range(bytes, &replacement);
                let line = tokens[at].line;
                let text =
                    glsl::without_comments(&sources[stage]).lines().nth(line - 1).unwrap_or_default().trim().to_owned();
                Mutant { stage, line, change: about, text, sources }
            }));
        }
    }
    mutants
}

fn is_element(name: &str) -> bool {
    name.contains('[') && !name.contains("[]")
}

fn flipped(tokens: &[Token<'_>], at: usize) -> Vec<Change> {
    let (token, before) = (tokens[at], tokens[at - 1]);
    let follows_value = before.text != "return"
        && before.text.ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | ']' | '_' | '.'));
    if matches!(token.text, "-" | "!") && !follows_value {
        return vec![Change {
            bytes: token.span(),
            replacement: String::new(),
            about: format!("`{}` dropped", token.text),
        }];
    }
    let both_ways = OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).filter(|(from, _)| *from == token.text);
    both_ways
        .map(|(from, to)| Change {
            bytes: token.span(),
            replacement: to.to_owned(),
            about: format!("`{to}` for `{from}`"),
        })
        .collect()
}

/// `tokens` starts at the function's name.
fn dropped_call(code: &str, tokens: &[Token<'_>]) -> Vec<Change> {
    let Some((arguments, end)) = bracketed(code, &tokens[1..]).filter(|_| tokens[1].text == "(") else {
        return Vec::new();
    };
    let name = tokens[0].text;
    let change = |replacement: String, about: &str| Change {
        bytes: tokens[0].start..tokens[end + 1].span().end,
        replacement,
        about: format!("`{name}` {about}"),
    };
    match (name, &arguments[..]) {
        ("normalize" | "abs" | "radians", [value]) => vec![change(format!("({value})"), "dropped")],
        ("min" | "max", [a, b]) => {
            vec![change(format!("({})", if a.parse::<f32>().is_ok() { b } else { a }), "dropped")]
        }
        ("clamp", [value, low, high]) => vec![
            change(format!("({value})"), "dropped"),
            change(format!("max({value}, {low})"), "without its upper bound"),
            change(format!("min({value}, {high})"), "without its lower bound"),
        ],
        _ => Vec::new(),
    }
}

/// The comma-separated texts in the brackets that `tokens` starts with, and the index of the closing one.
fn bracketed<'a>(code: &'a str, tokens: &[Token<'_>]) -> Option<(Vec<&'a str>, usize)> {
    let mut from = tokens.first().filter(|token| matches!(token.text, "(" | "["))?.span().end;
    let (mut parts, mut depth): (Vec<&str>, usize) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" if depth > 1 => depth -= 1,
            "," | ")" | "]" if depth == 1 => {
                parts.push(code[from..token.start].trim());
                from = token.span().end;
                if token.text != "," {
                    return Some((parts, index));
                }
            }
            _ => {}
        }
    }
    None
}

/// Where a uniform starts at `at`: its default in its place, and each other uniform of its type.
fn other_uniform(code: &str, tokens: &[Token<'_>], at: usize, defaults: &BTreeMap<String, &Value>) -> Vec<Change> {
    let (mut name, mut last, mut index): (String, usize, &str) = (tokens[at].text.to_owned(), at, "0");
    while !defaults.contains_key(&name) {
        match (&tokens[last + 1..], bracketed(code, &tokens[last + 1..])) {
            ([dot, member, ..], _) if dot.text == "." => (name, last) = (format!("{name}.{}", member.text), last + 2),
            ([open, ..], Some((inside, end))) if open.text == "[" => {
                (name, last, index) = (name + "[]", last + 1 + end, inside[0])
            }
            _ => return Vec::new(),
        }
    }
    if tokens[at - 1].text == "." {
        return Vec::new();
    }
    let change = |replacement: String, about: String| Change {
        bytes: tokens[at].start..tokens[last].span().end,
        replacement,
        about,
    };
    let frozen = defaults[&name].glsl().map(|value| change(value, format!("`{name}` frozen at its default")));
    let others = defaults.iter().filter(|(other, value)| **other != name && value.kind() == defaults[&name].kind());
    frozen
        .into_iter()
        .chain(
            others.map(|(other, _)| {
                change(other.replace("[]", &format!("[{index}]")), format!("`{other}` for `{name}`"))
            }),
        )
        .collect()
}
