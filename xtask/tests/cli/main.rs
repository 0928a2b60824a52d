//! Drives the real binary, on real OpenGL. One test program, since linking takes longer than most tests.

mod authoring;
#[cfg(unix)]
mod browser;
mod cache;
mod class_property;
mod dialects;
mod downloads;
mod formulas;
mod gradebook;
mod gradebook_rules;
mod hand_out;
#[cfg(target_os = "linux")]
mod hostile;
mod layouts;
mod leaks;
mod out_folder;
mod overrides;
#[cfg(unix)]
mod pages;
mod released;
mod reports;
mod rewrites;
mod support;
mod unread;
mod uploads;
mod verdicts;
#[cfg(unix)]
mod week;
mod whose_work;
