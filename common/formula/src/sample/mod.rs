//! Runs a program on the CPU, at points of the cases' own triangles.

pub mod agreement;
pub mod bench;
pub mod memo;
mod purity;
pub mod raster;
pub mod runner;
pub mod scenery;
pub mod screen;
pub mod sheet;
