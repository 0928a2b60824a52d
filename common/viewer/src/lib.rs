//! The workbench behind `common::run`. This crate is not a promised API.
//!
//! Students' shaders never run in this process. Each of four threads drives a worker: the `painter` for the picture,
//! the `examiner` for the verdict, the `tracer` for the values at a pixel, and one for the other exercises' statuses.
//! `syllabus` holds the course's state and `workbench` the exercise's, and the `panel` shows both.

mod assignment;
mod canvas;
mod examiner;
mod gui;
mod headless;
mod lesson;
mod mailbox;
mod overlay;
mod painter;
mod panel;
mod saves;
mod source_tab;
mod staging;
mod syllabus;
mod tracer;
mod value_picture;
mod view;
mod window;
mod workbench;

pub use assignment::Assignment;
pub use gui::Gui;
pub use headless::{print_trace, still};
pub use panel::{Area, Widget};
pub use syllabus::{Curriculum, Visit};
pub use window::{Closed, open_window};
