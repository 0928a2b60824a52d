//! The `[[file]]` entries, which say what a misnamed file is, or which of several rivals counts.

use anyhow::{Result, bail};
use base::files::InputError;
use classroom::class::{AssignedFile, Assignment, Class, Student};
use exercise::{Course, ShaderName};

use super::file::FileEntry;
use super::member::NamedStudent;
use super::{Overrides, Scope};

impl Overrides {
    pub(super) fn add_file(&mut self, entry: FileEntry, scope: &Scope<'_>) -> Result<()> {
        let graded_as: Option<String> = match (&entry.graded_as, entry.withdrawn) {
            (Some(name), false) => Some(proper_name(name, scope.course)?),
            (None, true) => None,
            _ => bail!(InputError::at("path", "a `file` entry needs either `graded_as` or `withdrawn = true`")),
        };
        let single = NamedStudent { student: entry.student, id: entry.id, source: None };
        let names_nobody = InputError::at("path", "a `file` entry has no `student`, `id` or `students`");
        for (submission, _) in self.find_all(entry.students, single, scope, names_nobody)? {
            self.files.insert((submission, entry.path.clone()), graded_as.clone());
        }
        Ok(())
    }

    pub(in crate::grading) fn assigned_files(&self, submission: usize) -> Vec<AssignedFile> {
        let own = self.files.iter().filter(|((owner, _), _)| *owner == submission);
        own.filter_map(|((_, path), name)| Some(AssignedFile { path: path.clone(), graded_as: name.clone()? }))
            .collect()
    }

    pub(in crate::grading) fn assignments(&self, class: &Class) -> Vec<Assignment> {
        let mut assignments: Vec<Assignment> = Vec::new();
        for (submission, hand_in) in class.hand_ins.iter().enumerate() {
            for file in self.assigned_files(submission) {
                let names: Vec<Student> =
                    [&hand_in.student].into_iter().chain(&hand_in.also_known_as).cloned().collect();
                assignments.push(Assignment { names, file });
            }
        }
        assignments
    }

    /// Whether any entry is about this file, if only a withdrawal.
    pub(in crate::grading) fn mentions_file(&self, submission: usize, path: &str) -> bool {
        self.files.contains_key(&(submission, path.to_owned()))
    }

    /// A warning for each entry whose student has no such file.
    pub(in crate::grading) fn absent_files(&self, class: &Class) -> Vec<String> {
        let mut warnings: Vec<String> = Vec::new();
        for ((submission, path), _) in self.files.iter().filter(|(_, name)| name.is_some()) {
            let hand_in = &class.hand_ins[*submission];
            if !hand_in.assigned_paths.contains(path) {
                let who: String = hand_in.student.label();
                warnings.push(format!("A `file` entry names {path}, but {who} has no file with that whole path."));
            }
        }
        warnings
    }
}

fn proper_name(name: &str, course: &Course) -> Result<String> {
    let owned = ShaderName::parse(name).and_then(|name| Some((course.owner(&name)?.1, name.stage)));
    let Some((stem, stage)) = owned else {
        bail!(InputError::at("graded_as", format!("no exercise has a file `{name}`. Give a name such as `toon.frag`")))
    };
    Ok(format!("{stem}.{}", stage.extension()))
}
