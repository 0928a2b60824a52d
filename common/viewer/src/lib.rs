//! The workbench behind `common::run`. This crate is not a promised API.
//!
//! Students' shaders never run in this process. Two threads each drive a worker: the `painter` for
//! the picture and the `examiner` for the verdict. The `workbench` holds the state, and the `panel` shows it.

mod assignment;
mod canvas;
mod examiner;
mod gui;
mod mailbox;
mod overlay;
mod painter;
mod panel;
mod stage;
mod window;
mod workbench;

pub use assignment::{Assignment, still};
pub use gui::Gui;
pub use panel::{Area, Widget};
pub use window::{Closed, open_window};
