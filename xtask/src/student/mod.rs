//! The students' own commands.

pub mod doctor;
pub mod list;
pub mod pack;
pub mod reset;
pub mod watch;
