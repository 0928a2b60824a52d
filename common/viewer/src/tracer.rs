//! Has a worker trace the student's shader at one pixel, and holds the trace against the driver's colour there.

use std::sync::Arc;

use anyhow::Result;
use engine::grade::{Judge, TIME_LIMIT};
use engine::mend::{Inspected, Inspection, Subject, Trace};
use engine::worker::{Job, Output, Worker};

use crate::assignment::Assignment;
use crate::mailbox::{Mailbox, Wake};
use crate::view::Pictures;

pub(crate) type Tracer = Mailbox<(Arc<Pictures>, [u32; 2]), Result<Tracing>>;

pub(crate) struct Tracing {
    pub pixel: [u32; 2],
    /// The error says why there is none.
    pub trace: Result<Trace, &'static str>,
}

pub(crate) fn spawn(assignment: &Assignment, wake: Wake) -> Tracer {
    let (judge, mut worker) = (Judge::new(assignment.exercise.clone()), assignment.grading_worker());
    Mailbox::spawn(worker.cancel.clone(), wake, move |(pictures, pixel): (Arc<Pictures>, [u32; 2])| {
        let (sources, frame) =
            ((*pictures.view.sources).clone(), pictures.view.frame(&judge.exercise, &pictures.uniforms));
        trace(
            &judge,
            &mut worker,
            Job { sources, frames: vec![frame], output: Output::Probe(pixel), keep: true },
            pixel,
        )
    })
}

/// `probe` draws that pixel of one frame.
pub(crate) fn trace(judge: &Judge, worker: &mut Worker, probe: Job, pixel: [u32; 2]) -> Result<Tracing> {
    let Ok(drawn) = worker.run(&probe, TIME_LIMIT)? else {
        return Ok(Tracing { pixel, trace: Err("The shader does not draw, so it has no values.") });
    };
    let (frame, formula) = (probe.frames[0].clone(), judge.formula.clone());
    let inspected =
        worker.inspect(Inspection { sources: probe.sources, frame, subject: Subject::Pixel(pixel), formula })?;
    let trace = match inspected {
        Inspected::Trace(trace) if trace.agrees_with(drawn.floats[0].pixels[0].to_array()) => Ok(trace),
        Inspected::Trace(_) => Err(
            "The driver draws another colour here than the kit computes, so no values are shown. The pixel may lie on an edge, \
             or rest on undefined GLSL: try one beside it.",
        ),
        Inspected::Nothing => Err("No surface covers this pixel. Choose one on an object."),
        Inspected::NotFollowed | Inspected::Picture(_) => Err(
            "The kit cannot follow this shader: it takes a derivative, or is very large. It is still drawn and graded.",
        ),
    };
    Ok(Tracing { pixel, trace })
}
