//! glium's reflection panics on a uniform array of one element, and drivers cut an array down to its
//! last used element. So such an array is given a second element, which a branch that is never taken reads.

use super::dialect::MARK;
use super::{Stage, Token, tokens};

/// Translated `code`, with at least two elements in use in each plain uniform array.
pub fn with_wider_uniform_arrays(stage: Stage, code: &str) -> String {
    let tokens = tokens(code);
    let statements = tokens.split(|token| matches!(token.text, ";" | "{"));
    let uniforms = statements.filter(|statement| statement.iter().any(|token| token.text == "uniform"));
    let arrays: Vec<&[Token<'_>]> =
        uniforms.flat_map(|statement| statement.windows(3)).filter(|window| window[1].text == "[").collect();

    let mut widened = code.to_owned();
    let mut reads = String::new();
    for array in arrays {
        let (name, length) = (array[0].text, array[2]);
        if length.text == "1" {
            widened.replace_range(length.span(), "2");
        }
        reads += &match stage {
            Stage::Vertex => format!("if (gl_VertexID == -7 && {name}[0] != {name}[1]) gl_Position.x = 0.0; "),
            Stage::Fragment => format!("if (gl_FragCoord.x < -7.0 && {name}[0] != {name}[1]) discard; "),
        };
    }
    let mains = tokens.iter().rev().filter(|token| token.text == "main");
    mains.for_each(|main| widened.insert_str(main.start, MARK));
    format!("{widened}\nvoid main() {{ {MARK}main(); {reads}}}\n")
}
