//! From shader sources and a frame to pixels. The viewer and the grader share this one renderer.

mod context;
mod picture;
mod program;
mod renderer;

pub use context::{headless_context, window_context};
pub use picture::{FloatPicture, Picture};
pub use program::{ActiveUniform, Program};
pub use renderer::Renderer;
