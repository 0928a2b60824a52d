//! Has a worker trace the student's shader at one pixel.

use std::sync::Arc;

use anyhow::Result;
use grade::{Judge, TraceOutcome};

use crate::jobs::background::{Background, Wake};
use crate::state::assignment::Assignment;
use crate::state::view::Pictures;

pub(crate) type Tracer = Background<TraceRequest, Result<Tracing>>;

#[derive(Clone)]
pub(crate) struct TraceRequest {
    pub pictures: Arc<Pictures>,
    pub program: String,
    pub pixel: [u32; 2],
}

pub(crate) struct Tracing {
    pub program: String,
    /// `None` outside the cases, where `--trace` would not find these values at it.
    pub pixel: Option<[u32; 2]>,
    pub outcome: TraceOutcome,
}

pub(crate) fn spawn(assignment: &Assignment, wake: Wake) -> Tracer {
    let judge = Judge::new(assignment.exercise.clone());
    let mut worker = assignment.grading_worker();
    Background::spawn(worker.cancel.clone(), wake, move |TraceRequest { pictures, program, pixel }| {
        let outcome = match pictures.view.at_graded_size().frame_of(&program, &judge.exercise, &pictures.uniforms) {
            None => TraceOutcome::OF_OTHER_PIXELS,
            Some(frame) => judge.trace(&mut worker, &pictures.view.sources, frame, pixel)?,
        };
        Ok(Tracing { program, pixel: pictures.view.case.map(|_| pixel), outcome })
    })
}
