//! Reads one student's shader files, at any depth and inside archives, within fixed limits.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use exercise::MAX_SHADER_BYTES;
use exercise::{Course, Exercise, Listing, ShaderName};

use crate::class::archive;
use crate::class::archive::entry::{Budget, Entry, EntryKind, Location};
use crate::class::archive::packing::Packing;
use crate::class::names::{archive_stem, is_clutter, is_never_read, looks_like_shader, may_be_work, packing};
use crate::class::work::UngradedFile;
use crate::class::work::assigned::{self, AssignedFile};
use crate::class::work::loose_names;
use crate::class::work::unread::{self, Reason, Unread};
use crate::edition;

const MAX_ARCHIVE_DEPTH: usize = 3;
/// A whole engine that was handed in by mistake has hundreds of shaders.
const MOST_UNMATCHED_TEXTS: usize = 20;

#[derive(Default)]
pub(crate) struct Found {
    pub candidates: Vec<Candidate>,
    /// Shader files that have no exercise's own name. Some may be candidates too.
    pub unmatched: Vec<UngradedFile>,
    /// What could not be opened, and so may have held shaders.
    pub unreadable: Vec<String>,
    pub passed_over: Vec<String>,
    /// About files that were read all the same.
    pub remarks: Vec<String>,
    /// All the rest, which matters only if an exercise is not found.
    pub unread: Vec<Unread>,
    /// The paths of the files that were read as an assistant has said.
    pub assigned: Vec<String>,
    /// By exercise, the edition of the hand-out that the work was done in.
    pub editions: BTreeMap<String, String>,
}

pub(crate) struct Candidate {
    /// What the exercise calls it.
    pub proper_name: String,
    pub shown: String,
    /// The path of its folder, in lower case.
    pub folders: Vec<String>,
    /// Its text, or why that cannot be had.
    pub text: Result<String, String>,
    /// Its name only has the proper one among other words.
    pub is_loosely_named: bool,
    /// An assistant has given it its proper name.
    pub is_assigned: bool,
    pub handed_in_at: Option<String>,
}

struct Collector<'a> {
    course: &'a Course,
    exercises: &'a [Arc<Exercise>],
    assigned: &'a [AssignedFile],
    found: Found,
    budget: Budget,
}

pub(crate) fn shader_files(
    entries: Vec<Entry>,
    course: &Course,
    exercises: &[Arc<Exercise>],
    assigned: &[AssignedFile],
) -> Found {
    let mut collector =
        Collector { course, exercises, assigned, found: Found::default(), budget: Budget::for_student() };
    collector.visit(entries, 0);
    collector.found
}

impl Collector<'_> {
    fn visit(&mut self, mut entries: Vec<Entry>, depth: usize) {
        // Archives go last, so that one which uses up the limits does not cost the loose files beside it.
        entries.sort_by_cached_key(|entry| archive_stem(entry.name()).is_some());
        let mut others: Vec<&Entry> = Vec::new();
        // An export's prefix may have hidden a name such as `._toon.frag`.
        for entry in entries.iter().filter(|entry| !entry.parts.iter().any(|part| is_clutter(part))) {
            let name = entry.name();
            let shown = &entry.shown;
            let is_folder = matches!(entry.kind, EntryKind::Folder);
            if let Some(folder) = entry.parts.iter().find(|part| is_never_read(part)) {
                let has_work = !is_folder && may_be_work(name);
                self.leave(entry, Reason::InFolder { folder: folder.clone(), has_work });
                continue;
            }
            let assigned: Option<&AssignedFile> = self.assigned.iter().find(|file| file.path == *shown);
            if let (Some(file), EntryKind::File { size, place }) = (assigned, &entry.kind) {
                self.visit_assigned(entry, &file.graded_as, *size, place);
                continue;
            }
            match &entry.kind {
                EntryKind::Folder => {}
                EntryKind::Superseded => self.leave(entry, Reason::EarlierAttempt),
                EntryKind::PassedOver(why) => self.found.passed_over.push(format!("{shown} {why}.")),
                EntryKind::Unreadable(cause) => self.found.unreadable.push(format!("{shown} cannot be read: {cause}.")),
                EntryKind::File { .. } if archive_stem(name).is_some() => {
                    if let Err(error) = self.visit_archive(entry, depth + 1) {
                        self.found.unreadable.push(format!("{shown} cannot be read: {error:#}."));
                    }
                }
                EntryKind::File { size, place } if looks_like_shader(name) => self.visit_shader(entry, *size, place),
                EntryKind::File { size, place } if name == edition::FILE => self.visit_edition(entry, *size, place),
                EntryKind::File { .. } => others.push(entry),
            }
        }
        for entry in others {
            self.visit_other(entry, depth);
        }
    }

    fn visit_other(&mut self, entry: &Entry, depth: usize) {
        if let Some(what) = unread::unusable_shader(entry.name()) {
            self.found.passed_over.push(format!("{} was not read: {what}.", entry.shown));
        } else if !entry.is_archive() || self.visit_archive(entry, depth + 1).is_err() {
            self.leave(entry, Reason::of_file(entry.name()));
        }
    }

    fn visit_edition(&mut self, entry: &Entry, size: u64, place: &Location) {
        if let Ok(text) = read_shader(size, place, &mut self.budget) {
            self.found.editions.extend(edition::parse(&text));
        } else {
            self.leave(entry, Reason::Document);
        }
    }

    fn visit_archive(&mut self, entry: &Entry, depth: usize) -> Result<()> {
        ensure!(depth <= MAX_ARCHIVE_DEPTH, "zips may be nested only {MAX_ARCHIVE_DEPTH} deep");
        let entries = archive::list_inner(entry, &mut self.budget)?;
        let is_zip = |packing: Packing| packing == Packing::Zip;
        if let Some(real) = entry.packing().map(is_zip)
            && packing(entry.name()).is_none_or(|(_, named)| is_zip(named) != real)
        {
            let format: &str = if real { "zip" } else { "tar" };
            self.found.remarks.push(format!("{} is really a {format} file, and was read as one.", entry.shown));
        }
        if entries.iter().all(|inside| matches!(inside.kind, EntryKind::Folder)) {
            self.leave(entry, Reason::EmptyArchive);
        }
        self.visit(entries, depth);
        Ok(())
    }

    fn visit_shader(&mut self, entry: &Entry, size: u64, place: &Location) {
        let owned = ShaderName::parse(entry.name()).and_then(|name| Some((self.course.owner(&name)?, name.stage)));
        let Some(((listing, stem), stage)) = owned else { return self.visit_misnamed_shader(entry, size, place) };
        if !self.is_graded(listing) {
            return self.leave(entry, Reason::OtherExercise);
        }
        let text = read_shader(size, place, &mut self.budget).map_err(|error| format!("{error:#}"));
        self.found.candidates.push(Candidate::new(entry, format!("{stem}.{}", stage.extension()), text));
    }

    fn visit_assigned(&mut self, entry: &Entry, proper_name: &str, size: u64, place: &Location) {
        self.found.assigned.push(entry.shown.clone());
        let owner = ShaderName::parse(proper_name).and_then(|name| self.course.owner(&name));
        if !owner.is_some_and(|(listing, _)| self.is_graded(listing)) {
            return self.leave(entry, Reason::OtherExercise);
        }
        let text = read_shader(size, place, &mut self.budget).map_err(|error| format!("{error:#}"));
        self.found.remarks.push(format!("The teaching staff took {} as your {proper_name}.", entry.shown));
        self.found
            .candidates
            .push(Candidate { is_assigned: true, ..Candidate::new(entry, proper_name.to_owned(), text) });
    }

    /// These have an allowance of their own, so that they cost no properly named file its place.
    fn visit_misnamed_shader(&mut self, entry: &Entry, size: u64, place: &Location) {
        let is_read: bool = self.found.unmatched.len() < MOST_UNMATCHED_TEXTS;
        let text = if is_read { read_shader(size, place, &mut Budget::for_student()).ok() } else { None };
        let mut resembles: Option<String> = None;
        if let Some(text) = text.clone()
            && let Some((listing, proper_name)) = loose_names::proper_name(entry.name(), &text, &self.course.listings)
        {
            if !self.is_graded(listing) {
                return self.leave(entry, Reason::OtherExercise);
            }
            resembles = Some(proper_name.clone());
            self.found
                .candidates
                .push(Candidate { is_loosely_named: true, ..Candidate::new(entry, proper_name, Ok(text)) });
        }
        let by_code =
            |text: &str| assigned::most_alike(text, loose_names::stage_of(entry.name(), text), self.exercises);
        let likeliest: Option<String> = resembles.clone().or_else(|| by_code(text.as_deref()?));
        self.found.unmatched.push(UngradedFile { path: entry.shown.clone(), text, resembles, likeliest });
    }

    fn is_graded(&self, listing: &Listing) -> bool {
        self.exercises.iter().any(|exercise| exercise.stem() == listing.stem())
    }

    fn leave(&mut self, entry: &Entry, reason: Reason) {
        self.found.unread.push(Unread { reason, shown: entry.shown.clone() });
    }
}

impl Candidate {
    fn new(entry: &Entry, proper_name: String, text: Result<String, String>) -> Self {
        Self {
            proper_name,
            shown: entry.shown.clone(),
            folders: entry.parts[..entry.parts.len() - 1].iter().map(|part| part.to_lowercase()).collect(),
            text,
            is_loosely_named: false,
            is_assigned: false,
            handed_in_at: entry.handed_in_at.clone(),
        }
    }
}

fn read_shader(size: u64, place: &Location, budget: &mut Budget) -> Result<String> {
    ensure!(size <= MAX_SHADER_BYTES, "it is over the limit of 256 KiB for a shader");
    budget.count_file()?;
    let mut bytes: Vec<u8> = Vec::new();
    budget.unpack(size, place, &mut bytes)?;
    Ok(base::text::decode(&bytes))
}
