//! The work that goes on beside the window, each job on a thread of its own.

pub(crate) mod background;
pub(crate) mod baked_colours;
pub(crate) mod grader;
pub(crate) mod painter;
pub(crate) mod saves;
pub(crate) mod tracer;
