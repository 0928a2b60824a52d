//! GLSL: what students save, its parsed form, an evaluator, and what the driver is given. Nothing here touches OpenGL.

mod adapt;
mod clean;
mod diagnostic;
mod dialect;
pub mod eval;
mod flow;
mod given;
mod interface;
mod link_log;
mod mark;
mod name;
mod overloads;
mod parse;
mod refusal;
mod rewriting;
mod shader;
mod sources;
mod tokens;
mod translation;
pub mod tree;
mod zeroes;

pub use adapt::uniform_name;
pub use clean::{code, without_comments};
pub use diagnostic::Diagnostic;
pub use flow::Flow;
pub use given::GivenLines;
pub use mark::original_name;
pub use name::ShaderName;
pub use refusal::{Refusal, compile_log_faults};
pub use rewriting::Rewriting;
pub use shader::{Parsed, Shader, on_large_stack};
pub use sources::{MAIN_PROGRAM, ShaderFile, Sources, Stage, Stages, file_stem};
pub use tokens::{Token, tokens};
pub use translation::{Edit, Translation};

/// The largest shader file that is read.
pub const MAX_SHADER_BYTES: u64 = 256 * 1024;

/// Whether two texts differ in nothing but comments and spacing.
pub fn same_code(a: &str, b: &str) -> bool {
    a == b || tokens(&code(a)).iter().map(|t| t.text).eq(tokens(&code(b)).iter().map(|t| t.text))
}
