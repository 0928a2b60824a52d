//! `feedback.zip`: the pages, under the names by which Canvas's and Moodle's bulk uploads find each student.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use base::text;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use classroom::class::IdKind;
use classroom::class::names::plain_words;
use classroom::lms::{self, PageNames};
use classroom::results::{Results, Submission};

#[derive(Default)]
pub struct Uploads {
    /// For each submission, the names of its page in the zip. A Moodle team's has one for each member.
    pub(super) names: Vec<Vec<String>>,
    /// Who has no page in it, and why.
    pub left_out: Vec<String>,
    /// No worksheet was there to tell Moodle's teams from its participants.
    pub may_be_teams: bool,
}

pub(super) struct UploadZip<'a>(ZipWriter<&'a mut BufWriter<File>>);

impl Uploads {
    pub fn of(results: &Results) -> Self {
        let mut uploads = Self::default();
        let mut taken: HashSet<String> = HashSet::new();
        for submission in &results.submissions {
            let mut names: Vec<String> = Vec::new();
            match page_names(submission) {
                Ok(own) if own.iter().all(|name| taken.insert(name.clone())) => names = own,
                Ok(_) => uploads.left_out.push(format!("{}: another submission has this id", submission.label())),
                Err(cause) => uploads.left_out.push(format!("{}: {cause}", submission.label())),
            }
            uploads.names.push(names);
            uploads.may_be_teams |=
                submission.identity.id_kind == IdKind::Moodle && submission.moodle_participants.is_none();
        }
        uploads
    }

    pub fn count(&self) -> usize {
        self.names.iter().map(Vec::len).sum()
    }
}

/// Both platforms split a name at its underscores, so the student's own name must have none.
fn page_names(submission: &Submission) -> PageNames {
    let mut name: String = plain_words(&text::shorten(&submission.student, 40)).join("-");
    if !name.contains(char::is_alphabetic) || name == "anon" {
        name.insert_str(0, "student");
    }
    lms::page_names(submission, &name)
}

impl<'a> UploadZip<'a> {
    pub(super) fn new(file: &'a mut BufWriter<File>) -> Self {
        Self(ZipWriter::new(file))
    }

    pub(super) fn add(&mut self, name: &str, page: &str) -> Result<()> {
        // Most of a page is PNGs, which more effort would not shrink.
        self.0.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
        Ok(self.0.write_all(page.as_bytes())?)
    }

    pub(super) fn finish(self) -> Result<()> {
        self.0.finish()?;
        Ok(())
    }
}
