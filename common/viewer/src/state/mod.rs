//! What the window shows: the course, and the exercise that is open.

pub(crate) mod assignment;
pub(crate) mod code_scroll;
pub(crate) mod course;
pub(crate) mod lesson;
pub(crate) mod probe;
pub(crate) mod scene;
pub(crate) mod source_tab;
pub(crate) mod view;
pub(crate) mod workbench;
