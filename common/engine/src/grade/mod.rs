//! From pictures to a verdict. Every picture comes from a worker process, which can be stopped.

mod bake;
mod compare;
mod diagnosis;
mod dssim;
mod judge;
mod protocol;
mod reference;
mod serve;
mod tells;
mod verdict;
mod worker;

pub use bake::bake;
pub use compare::{Comparison, Fingerprint, MAX_DSSIM, MAX_STRAY_PIXELS, agree, heat_colour, heat_map, stray_pixels};
pub use dssim::Yardstick;
pub use judge::{Graded, Judge, TIME_LIMIT};
pub use protocol::{Drawn, Job, Output};
pub use reference::Reference;
pub use serve::{keep_freed_memory, serve_if_worker};
pub use tells::Tells;
pub use verdict::{CaseResult, Status, Verdict};
pub use worker::{Cancel, Failure, Launch, Tuning, Worker};
