//! What a shader declares, reads and writes, where the driver's reflection is silent.

use super::{Diagnostic, Sources, Stage, Token, code, tokens};

/// The first line that has the last part of `name`: `Ld` for `Light.Ld`, `k` for `k[0]`.
pub fn line_naming(text: &str, name: &str) -> Option<usize> {
    let word = name.rsplit('.').next()?.split('[').next()?;
    tokens(&code(text)).iter().find(|token| token.text == word).map(|token| token.line)
}

/// Which of `names` the code uses. Reflection calls every member of a struct active as soon as
/// one is, so a member counts only where the text selects it.
pub fn mentions<'a>(sources: &Sources, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let both = code(&sources[Stage::Vertex]) + "\n" + &code(&sources[Stage::Fragment]);
    let tokens = tokens(&both);
    let selected = |member: &str| tokens.windows(2).any(|pair| pair[0].text == "." && pair[1].text == member);
    names.filter(|name| name.rsplit_once('.').is_none_or(|(_, member)| selected(member))).collect()
}

/// `0.5` for `uniform float k = 0.5;`, without spaces.
pub fn initialiser(sources: &Sources, name: &str) -> Option<String> {
    Stage::BOTH.into_iter().find_map(|stage| {
        let code = code(&sources[stage]);
        let tokens = tokens(&code);
        let start = tokens.windows(4).position(|w| w[0].text == "uniform" && w[2].text == name && w[3].text == "=")?;
        Some(tokens[start + 4..].iter().map(|token| token.text).take_while(|text| *text != ";").collect())
    })
}

/// The outputs that the vertex stage never writes although they are needed. Drivers accept these.
pub fn unwritten_outputs(sources: &Sources) -> Vec<Diagnostic> {
    let (vertex_code, fragment_code) = (code(&sources[Stage::Vertex]), code(&sources[Stage::Fragment]));
    let (vertex, fragment) = (tokens(&vertex_code), tokens(&fragment_code));
    let mut faults: Vec<Diagnostic> = Vec::new();
    if !vertex.iter().any(|token| token.text == "gl_Position") {
        let cause = "the vertex stage never writes `gl_Position`, so nothing is drawn.";
        faults.push(Diagnostic::about("main", Stage::Vertex, sources, cause));
    }
    let outputs = globals(&vertex, "out");
    // A macro may declare an output, and a location may pair two that differ in name.
    let is_unclear = |input: &Token<'_>| {
        vertex.iter().any(|token| token.directive.is_some() && matches!(token.text, "out" | "varying"))
            || fragment.iter().any(|token| token.line == input.line && token.text == "location")
    };
    for input in globals(&fragment, "in") {
        let name = input.text;
        if uses(&fragment, &input).of_global.is_empty() || is_unclear(&input) {
            continue;
        }
        let Some(output) = outputs.iter().find(|output| output.text == name) else {
            faults.push(Diagnostic::at(Stage::Fragment, input.line, no_such_output(name)));
            continue;
        };
        let written = uses(&vertex, output);
        if written.of_global.iter().any(|&at| may_write(&vertex, at)) {
            continue;
        }
        let cause = format!("the fragment stage reads `{name}`, but the vertex stage never writes it.");
        faults.push(match written.hidden_on_line {
            Some(line) => Diagnostic::at(
                Stage::Vertex,
                line,
                format!("{cause} The type on this line declares another, local `{name}`."),
            ),
            None => Diagnostic::at(Stage::Fragment, input.line, cause),
        });
    }
    faults
}

pub(super) fn no_such_output(name: &str) -> String {
    format!("the fragment stage reads `{name}`, but the vertex stage has no output of that name and never writes it.")
}

/// The names that top-level declarations with this qualifier, or `varying`, declare.
fn globals<'a>(tokens: &[Token<'a>], qualifier: &str) -> Vec<Token<'a>> {
    let mut names: Vec<Token<'a>> = Vec::new();
    let (mut depth, mut declaring): (i32, bool) = (0, false);
    for pair in tokens.windows(2).filter(|pair| pair[0].directive.is_none()) {
        match pair[0].text {
            "(" | "{" => (depth, declaring) = (depth + 1, false),
            ")" | "}" => depth -= 1,
            ";" => declaring = false,
            word if depth == 0 && (word == qualifier || word == "varying") => declaring = true,
            _ if declaring && pair[0].is_word() && matches!(pair[1].text, ";" | "," | "[") => names.push(pair[0]),
            _ => {}
        }
    }
    names
}

struct Uses {
    /// Indices of the tokens that mean the global.
    of_global: Vec<usize>,
    /// Where a local variable takes the global's name.
    hidden_on_line: Option<usize>,
}

fn uses(tokens: &[Token<'_>], global: &Token<'_>) -> Uses {
    let mut uses = Uses { of_global: Vec::new(), hidden_on_line: None };
    let (mut depth, mut hidden_at_depth): (i32, Option<i32>) = (0, None);
    for (at, token) in tokens.iter().enumerate().skip(1) {
        match token.text {
            "{" => depth += 1,
            "}" => {
                depth -= 1;
                hidden_at_depth = hidden_at_depth.filter(|&level| level <= depth);
            }
            name if name == global.text && token.start != global.start => {
                let before = &tokens[at - 1];
                let declared =
                    before.is_word() && token.directive.is_none() && !matches!(before.text, "return" | "else");
                if declared && depth > 0 {
                    hidden_at_depth.get_or_insert(depth);
                    uses.hidden_on_line.get_or_insert(token.line);
                } else if !declared && hidden_at_depth.is_none() {
                    uses.of_global.push(at);
                }
            }
            _ => {}
        }
    }
    uses
}

/// Errs towards yes: a whole argument may be an `out` parameter, and a macro may do anything.
fn may_write(tokens: &[Token<'_>], at: usize) -> bool {
    let after = tokens.get(at + 1).map_or("", |token| token.text);
    let is_argument = matches!(tokens[at - 1].text, "(" | ",") && matches!(after, ")" | ",");
    let is_built_in_call = at >= 2 && matches!(tokens[at - 2].text, "normalize" | "length" | "vec3" | "vec4");
    tokens[at].directive.is_some()
        || matches!(after, "=" | "+=" | "-=" | "*=" | "/=" | "." | "[")
        || (is_argument && !is_built_in_call)
}
