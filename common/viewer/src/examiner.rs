//! Grades each save in the background, with the grader's own judge.

use std::sync::Arc;

use anyhow::Result;
use glsl::Sources;
use grade::{Judge, Status, TIME_LIMIT, Verdict};

use crate::assignment::Assignment;
use crate::mailbox::{Mailbox, Wake};

pub(crate) type Examiner = Mailbox<Arc<Sources>, Result<Verdict>>;

pub(crate) fn spawn(assignment: &Assignment, wake: Wake) -> Examiner {
    let (judge, mut worker) = (Judge::new(assignment.exercise.clone()), assignment.grading_worker());
    Mailbox::spawn(worker.cancel.clone(), wake, move |sources: Arc<Sources>| {
        let mut verdict = judge.grade(&mut worker, &sources, TIME_LIMIT)?.verdict;
        if verdict.status == Status::NotStarted {
            verdict.steps = judge.steps_to_do(&mut worker)?;
        }
        Ok(verdict)
    })
}
