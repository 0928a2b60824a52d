//! All that could count as a student's answer to one exercise. Each is graded, and only then is one chosen.

use std::sync::Arc;

use engine::exercise::Exercise;
use engine::glsl::{self, ShaderFile, Sources};

use super::work::{OwnFile, Work};

#[derive(Clone)]
pub struct Attempt {
    pub work: Work,
    /// The path as it was given. `None` for the course's own files.
    pub download: Option<String>,
    pub late: bool,
    /// That of the hand-out which the student worked in, if the work says.
    pub edition: Option<String>,
    /// Why the download may lack some of what the student handed in.
    pub doubt: Option<String>,
}

/// In the order of the downloads, and never empty.
pub struct Attempts(Vec<Attempt>);

impl Attempt {
    pub(super) fn of_own_files(work: Work) -> Self {
        Self { work, download: None, late: false, edition: None, doubt: None }
    }

    /// This work, with the earlier one's files wherever it has none of its own. `None` if that adds nothing.
    fn completed_by(&self, earlier: &Self, exercise: &Exercise) -> Option<Self> {
        let (own, lender): (&Sources, &Sources) = (self.work.sources()?, earlier.work.sources()?);
        let is_gap = |sources: &Sources, file: &ShaderFile| {
            exercise.is_starter(file, &sources[file]) || glsl::code(&sources[file]).trim().is_empty()
        };
        if exercise.files().iter().all(|file| is_gap(own, file)) {
            return None;
        }
        let mut sources: Sources = own.clone();
        let mut files: Vec<OwnFile> = self.work.own_files().to_vec();
        for lent in
            earlier.work.own_files().iter().filter(|lent| is_gap(own, &lent.file) && !is_gap(lender, &lent.file))
        {
            sources[&lent.file].clone_from(&lender[&lent.file]);
            files.retain(|kept| kept.file != lent.file);
            files.push(OwnFile {
                borrowed_from: lent.borrowed_from.clone().or(earlier.download.clone()),
                ..lent.clone()
            });
        }
        if sources == *own {
            return None;
        }
        let order: Vec<ShaderFile> = exercise.files();
        files.sort_by_key(|own| order.iter().position(|file| *file == own.file));
        let work = Work::Shaders { sources: Arc::new(sources), files };
        Some(Self { work, late: self.late || earlier.late, doubt: None, ..self.clone() })
    }
}

impl Attempts {
    /// The readings of one download.
    pub(super) fn of(readings: Vec<Attempt>) -> Self {
        Self(readings)
    }

    pub fn all(&self) -> &[Attempt] {
        &self.0
    }

    pub(super) fn add_later(&mut self, later: Self, exercise: &Exercise) {
        let mut completed: Vec<Attempt> = Vec::new();
        for attempt in &later.0 {
            completed.extend(self.0.iter().filter_map(|earlier| attempt.completed_by(earlier, exercise)));
        }
        // Completed work goes first, so that the same files, handed in whole, take its place.
        for attempt in completed.into_iter().chain(later.0) {
            self.add(attempt);
        }
    }

    fn add(&mut self, later: Attempt) {
        if matches!(later.work, Work::Missing) {
            return;
        }
        let is_same =
            |earlier: &Attempt| later.work.sources().is_some() && earlier.work.sources() == later.work.sources();
        if let Some(index) = self.0.iter().position(is_same) {
            // A late zip holds the whole checkout. What was there on time stays on time.
            if later.late && !self.0[index].late {
                return;
            }
            self.0.remove(index);
        }
        self.0.push(later);
    }
}
