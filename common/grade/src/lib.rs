//! From pictures to a verdict. Every picture comes from a [`Backend`], so nothing here touches OpenGL.
#![deny(clippy::disallowed_methods)]

mod backend;
mod bake;
mod compare;
mod judge;
mod mistakes;
mod rasterisers;
mod reference;
mod service;
mod trace;
mod verdict;

pub use backend::{Backend, Drawn, Failure, Job, Output};
pub use bake::bake;
pub use compare::dssim::{DssimReference, plain_dssim};
pub use compare::range::ColourRange;
pub use compare::{
    Comparison, Fingerprint, HEAT_LEGEND, agree, all_agree, excess_at, heat_colour, heat_map, strays,
    strays_from_range, total_gap,
};
pub use judge::{Exhibit, Graded, Judge, TIME_LIMIT};
pub use rasterisers::{Elsewhere, goals_elsewhere};
pub use reference::Reference;
pub use service::{Drawing, Service};
pub use trace::TraceOutcome;
pub use verdict::named_fault::NamedFault;
pub use verdict::score::ScoreRow;
pub use verdict::{CaseResult, Status, Verdict};
