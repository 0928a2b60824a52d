//! From pictures to a verdict. Every picture comes from a worker process, which can be stopped.

mod assessment;
mod bake;
mod compare;
mod comparer;
mod diagnosis;
mod doubts;
mod dssim;
mod judge;
mod mistake_pixels;
mod mistakes;
mod reference;
mod score;
mod verdict;

pub use bake::bake;
pub use compare::{Comparison, Fingerprint, agree, heat_colour, heat_map};
pub use dssim::DssimReference;
pub use judge::{Graded, Judge, TIME_LIMIT};
pub use mistake_pixels::MistakePixels;
pub use reference::Reference;
pub use verdict::{CaseResult, Status, Verdict};
