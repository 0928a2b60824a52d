//! From pictures to a verdict. Every picture comes from a worker process, which can be stopped.

mod bake;
mod compare;
mod comparer;
mod diagnosis;
mod dssim;
mod judge;
mod reference;
mod score;
mod tells;
mod verdict;

pub use bake::bake;
pub use compare::{Comparison, Fingerprint, MAX_DSSIM, MAX_STRAY_PIXELS, agree, heat_colour, heat_map, stray_pixels};
pub use dssim::Yardstick;
pub use judge::{Graded, Judge, TIME_LIMIT, samples_of};
pub use reference::Reference;
pub use tells::Tells;
pub use verdict::{CaseResult, Status, Verdict};
