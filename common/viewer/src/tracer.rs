//! Has a worker trace the student's shader at one pixel, and holds the trace against the driver's colour there.

use std::sync::Arc;

use anyhow::Result;
use exercise::Frame;
use glsl::Sources;
use grade::{Backend, Failure, Job, Judge, Output, TIME_LIMIT};
use host::Worker;
use tutor::{Inspected, Inspection, Subject, Trace};

use crate::assignment::Assignment;
use crate::mailbox::{Mailbox, Wake};
use crate::view::Pictures;

pub(crate) type Tracer = Mailbox<Question, Result<Tracing>>;

#[derive(Clone)]
pub(crate) struct Question {
    pub pictures: Arc<Pictures>,
    pub program: String,
    pub pixel: [u32; 2],
}

pub(crate) struct Tracing {
    pub program: String,
    pub pixel: [u32; 2],
    /// The error says why there is none.
    pub trace: Result<Trace, &'static str>,
}

pub(crate) fn spawn(assignment: &Assignment, wake: Wake) -> Tracer {
    let (judge, mut worker) = (Judge::new(assignment.exercise.clone()), assignment.grading_worker());
    Mailbox::spawn(worker.cancel.clone(), wake, move |Question { pictures, program, pixel }| {
        let trace = match pictures.view.frame_of(&program, &judge.exercise, &pictures.uniforms) {
            None => Err("This file's pass has other pixels than the one on show. Choose its pass to see its values."),
            Some(frame) => trace(&judge, &mut worker, &pictures.view.sources, frame, pixel)?
                .unwrap_or(Err("The shader does not draw, so it has no values.")),
        };
        Ok(Tracing { program, pixel, trace })
    })
}

/// Of the frame's last pass, which must be drawn alone.
pub(crate) fn trace(
    judge: &Judge,
    worker: &mut Worker,
    sources: &Sources,
    frame: Arc<Frame>,
    pixel: [u32; 2],
) -> Result<Result<Result<Trace, &'static str>, Failure>> {
    let probe = Job::kept(sources, vec![frame.clone()], Output::Probe(pixel));
    let drawn = match worker.draw(&probe, TIME_LIMIT)? {
        Ok(drawn) => drawn,
        Err(failure) => return Ok(Err(failure)),
    };
    let formula = judge.formula.clone();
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
            "The kit cannot follow this shader: it takes a derivative, reads mipmaps, or is very large. It is still drawn and graded.",
        ),
    };
    Ok(Ok(trace))
}
