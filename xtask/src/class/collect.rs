//! Reads one student's shader files, at any depth and inside zips, within fixed limits.

use std::io::Seek;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use engine::exercise::{Course, Exercise, Listing};
use engine::glsl::{MAX_SHADER_BYTES, ShaderName, Stage};

use super::archive::{Archive, Entry, Kind, Place, is_never_read};
use super::names::{looks_like_shader, zip_stem};

const MAX_ZIP_DEPTH: usize = 3;
/// Counts inner zips and shaders. What lies under `target/` is never unpacked, so it counts only as it is packed.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;
const MAX_FILES_OPENED: usize = 500;
/// A larger inner zip goes to a nameless temporary file, since a zip can be read only with seeks.
const ZIP_BYTES_IN_MEMORY: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Found {
    pub candidates: Vec<Candidate>,
    /// Shader files that belong to no exercise of the course.
    pub unmatched: Vec<String>,
    /// What could not be opened, and so may have held shaders.
    pub unreadable: Vec<String>,
    pub passed_over: Vec<String>,
}

pub(super) struct Candidate {
    pub stem: String,
    pub stage: Stage,
    pub shown: String,
    /// The path of its folder, in lower case.
    pub folders: Vec<String>,
    /// Its text, or why that cannot be had.
    pub text: Result<String, String>,
}

struct Collector<'a> {
    course: &'a Course,
    exercises: &'a [Arc<Exercise>],
    found: Found,
    bytes_left: u64,
    files_opened: usize,
}

pub(super) fn shader_files(
    archive: &mut Archive,
    entries: Vec<Entry>,
    course: &Course,
    exercises: &[Arc<Exercise>],
) -> Found {
    let mut collector =
        Collector { course, exercises, found: Found::default(), bytes_left: MAX_UNPACKED_BYTES, files_opened: 0 };
    collector.visit(archive, entries, 0);
    collector.found
}

impl Collector<'_> {
    fn visit(&mut self, archive: &mut Archive, mut entries: Vec<Entry>, depth: usize) {
        // Zips go last, so that one which uses up the limits does not cost the loose files beside it.
        entries.sort_by_key(|entry| zip_stem(entry.name()).is_some());
        // An export's prefix may have hidden a name such as `._toon.frag`.
        for entry in entries.iter().filter(|entry| !entry.parts.iter().any(|part| is_never_read(part))) {
            let (name, shown) = (entry.name(), &entry.shown);
            match &entry.kind {
                Kind::Folder => {}
                Kind::PassedOver(why) => self.found.passed_over.push(format!("{shown} {why}.")),
                Kind::Unreadable(cause) => self.found.unreadable.push(format!("{shown} cannot be read: {cause}.")),
                Kind::File { size, place } if zip_stem(name).is_some() => {
                    if let Err(error) = self.visit_zip(archive, entry, *size, place, depth + 1) {
                        self.found.unreadable.push(format!("{shown} cannot be read: {error:#}."));
                    }
                }
                Kind::File { size, place } if looks_like_shader(name) => {
                    self.visit_shader(archive, entry, *size, place)
                }
                Kind::File { .. } => {}
            }
        }
    }

    fn visit_zip(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        size: u64,
        place: &Place,
        depth: usize,
    ) -> Result<()> {
        ensure!(depth <= MAX_ZIP_DEPTH, "zips may be nested only {MAX_ZIP_DEPTH} deep");
        self.count_file()?;
        let mut inner = match place {
            Place::Disk(path) => Archive::zip(std::fs::File::open(path)?)?,
            Place::Index(_) => {
                let mut bytes = tempfile::spooled_tempfile(ZIP_BYTES_IN_MEMORY);
                self.unpack(archive, size, place, &mut bytes)?;
                bytes.rewind()?;
                Archive::zip(bytes)?
            }
        };
        let entries = inner
            .entries()
            .into_iter()
            .map(|inside| Entry { shown: format!("{}/{}", entry.shown, inside.shown), ..inside });
        self.visit(&mut inner, entries.collect(), depth);
        Ok(())
    }

    fn visit_shader(&mut self, archive: &mut Archive, entry: &Entry, size: u64, place: &Place) {
        let owned = ShaderName::parse(entry.name())
            .and_then(|name| Some((name.owner(self.course.listings.iter().map(Listing::stem))?, name.stage)));
        let Some((stem, stage)) = owned else {
            return self.found.unmatched.push(entry.shown.clone());
        };
        if self.exercises.iter().any(|exercise| exercise.stem() == stem) {
            let text = self.read_shader(archive, size, place).map_err(|error| format!("{error:#}"));
            let folders = entry.parts[..entry.parts.len() - 1].iter().map(|part| part.to_lowercase()).collect();
            self.found.candidates.push(Candidate {
                stem: stem.to_owned(),
                stage,
                shown: entry.shown.clone(),
                folders,
                text,
            });
        }
    }

    fn read_shader(&mut self, archive: &mut Archive, size: u64, place: &Place) -> Result<String> {
        ensure!(size <= MAX_SHADER_BYTES, "it is over the limit of 256 KiB for a shader");
        self.count_file()?;
        let mut bytes: Vec<u8> = Vec::new();
        self.unpack(archive, size, place, &mut bytes)?;
        Ok(engine::text::decode(&bytes))
    }

    /// Refuses by the stated size before reading anything, and stops as soon as that proves false.
    fn unpack(&mut self, archive: &mut Archive, size: u64, place: &Place, to: &mut impl std::io::Write) -> Result<()> {
        let Some(left) = self.bytes_left.checked_sub(size) else {
            bail!("it is over the limit of 1 GiB unpacked for one student");
        };
        self.bytes_left = left;
        ensure!(archive.copy(place, size + 1, to)? <= size, "it unpacks to more than its stated size");
        Ok(())
    }

    fn count_file(&mut self) -> Result<()> {
        self.files_opened += 1;
        ensure!(
            self.files_opened <= MAX_FILES_OPENED,
            "it is past the limit of {MAX_FILES_OPENED} shaders and zips for one student"
        );
        Ok(())
    }
}
