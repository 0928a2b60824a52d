//! The window behind `common::run`. This crate is not a promised API.
//!
//! Students' shaders never run in this process. Each of four `jobs` drives a worker: the painter for the picture, the
//! grader for the verdict, the tracer for the values at a pixel, and one for the other exercises' statuses.
//! Their answers go into the `state`, which the `panel` shows.

mod compositor;
mod figures;
mod gui;
mod headless;
mod jobs;
mod overlay;
mod panel;
mod state;
mod window;

pub use gui::Gui;
pub use headless::{print_trace, still};
pub use panel::{Area, Widget};
pub use state::assignment::Assignment;
pub use state::course::{Access, CourseSource};
pub use window::{Closed, open_window};
