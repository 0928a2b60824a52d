//! Drives the real binary, on real OpenGL. One test program, since linking takes longer than most tests.

mod authoring;
mod cache;
mod dialects;
mod formulas;
mod gradebook;
mod hand_out;
#[cfg(target_os = "linux")]
mod hostile;
mod layouts;
mod overrides;
mod released;
mod reports;
mod rewrites;
mod support;
mod verdicts;
