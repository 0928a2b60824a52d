//! The course's state: its exercises, and how far the student is with each.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use exercise::{Course, Listing};
use glsl::Sources;
use grade::{Judge, TIME_LIMIT, Verdict};

use crate::assignment::Assignment;
use crate::mailbox::{Mailbox, Wake};

/// A course, and where the student keeps the shaders of its exercises.
#[derive(Clone)]
pub struct Curriculum {
    pub course: Arc<Course>,
    pub assign: Arc<Assign>,
}

type Assign = dyn Fn(&Listing, Visit) -> Result<Assignment> + Send + Sync;

#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    /// For its status. Nothing is written.
    Look,
    /// To work on it, for which an installed exercise gets its editable copy.
    Open,
}

#[derive(Clone)]
pub(crate) enum Standing {
    Graded(Arc<Verdict>),
    NoShaders,
    /// The exercise does not load, or cannot be graded.
    Broken(String),
}

pub(crate) struct Syllabus {
    pub curriculum: Curriculum,
    /// By listing; `None` until it has been graded.
    pub standings: Vec<Option<Standing>>,
    /// Why the last exercise that was asked for did not open.
    pub problem: Option<String>,
    /// The listings that are still to be graded, from the last to the first.
    waiting: Vec<usize>,
    grader: Mailbox<usize, (usize, Standing)>,
}

impl Syllabus {
    pub(crate) fn new(curriculum: Curriculum, first: &Assignment, wake: Wake) -> Self {
        let (own, mut worker) = (curriculum.clone(), first.grading_worker());
        let cancel = worker.cancel.clone();
        let mut known: HashMap<usize, (Sources, Arc<Verdict>)> = HashMap::new();
        let mut grade = move |index: usize| -> Result<Standing> {
            let assignment = (own.assign)(&own.course.listings[index], Visit::Look)?;
            let Some(sources) = assignment.exercise.read_shaders(&assignment.shaders)? else {
                return Ok(Standing::NoShaders);
            };
            if known.get(&index).is_none_or(|(graded, _)| *graded != sources) {
                let verdict = Judge::new(assignment.exercise).grade(&mut worker, &sources, TIME_LIMIT)?.verdict;
                known.insert(index, (sources, Arc::new(verdict)));
            }
            Ok(Standing::Graded(known[&index].1.clone()))
        };
        let grader = Mailbox::spawn(cancel, wake, move |index: usize| {
            (index, grade(index).unwrap_or_else(|error| Standing::Broken(format!("{error:#}"))))
        });
        Self {
            standings: vec![None; curriculum.course.listings.len()],
            curriculum,
            problem: None,
            waiting: Vec::new(),
            grader,
        }
    }

    /// Grades the other exercises in the background. That is done only when their list is opened.
    pub(crate) fn refresh(&mut self, current: &str) {
        let listings = self.curriculum.course.listings.iter().enumerate();
        self.waiting = listings.filter(|(_, listing)| listing.name != current).map(|(index, _)| index).rev().collect();
    }

    pub(crate) fn update(&mut self) {
        if let Some((index, standing)) = self.grader.receive() {
            self.standings[index] = Some(standing);
        }
        if !self.grader.is_busy()
            && let Some(index) = self.waiting.pop()
        {
            self.grader.send(index);
        }
    }

    /// Takes in the open exercise's verdict.
    pub(crate) fn record(&mut self, name: &str, verdict: Arc<Verdict>) {
        if let Some(index) = self.index_of(name) {
            self.standings[index] = Some(Standing::Graded(verdict));
        }
    }

    pub(crate) fn after(&self, name: &str) -> Option<usize> {
        Some(self.index_of(name)? + 1).filter(|next| *next < self.standings.len())
    }

    pub(crate) fn open(&self, index: usize) -> Result<Assignment> {
        (self.curriculum.assign)(&self.curriculum.course.listings[index], Visit::Open)
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.curriculum.course.listings.iter().position(|listing| listing.name == name)
    }
}
