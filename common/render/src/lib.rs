//! From shader sources and a frame to pixels. The viewer and the grader share this one renderer.

mod binding;
mod canvas;
mod context;
mod program;
mod raw_gl;
mod reflection;
mod renderer;
mod store;

pub use context::{headless_context, window_context};
pub use program::{Program, Programs};
pub use renderer::Renderer;
