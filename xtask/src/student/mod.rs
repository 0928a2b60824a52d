//! The students' own commands.

pub mod doctor;
pub mod pack;
pub mod reset;
