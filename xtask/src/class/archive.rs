//! A folder and a zip behind one interface: list the entries, and read those that are wanted.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::names::composed;

pub(super) trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub(super) enum Archive {
    Folder(PathBuf),
    Zip(ZipArchive<Box<dyn Seekable>>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Where it lies in its archive, to show to people.
    pub shown: String,
    /// The rest of its path, below what is known to be the class's or the student's.
    pub parts: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Folder,
    File {
        size: u64,
        place: Place,
    },
    /// Never read; this says what it is.
    PassedOver(&'static str),
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    Disk(PathBuf),
    Index(usize),
}

const LINK: &str = "is a link or a special file, which is never read";

/// Folders that hold answers or build products, and the files that macOS adds.
pub fn is_never_read(name: &str) -> bool {
    name.starts_with("._")
        || ["solution", "reference", "target", ".git", "__macosx"].iter().any(|never| name.eq_ignore_ascii_case(never))
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let cannot = || format!("cannot read {}", path.display());
        if path.is_dir() {
            path.read_dir().with_context(cannot)?;
            return Ok(Self::Folder(path.to_owned()));
        }
        let file = File::open(path).with_context(cannot)?;
        Self::zip(file).with_context(|| format!("{} is neither a folder nor a readable zip", path.display()))
    }

    pub(super) fn zip(bytes: impl Seekable + 'static) -> Result<Self> {
        Ok(Self::Zip(ZipArchive::new(Box::new(BufReader::new(bytes)) as Box<dyn Seekable>)?))
    }

    /// By name, without anything that is never read.
    pub(super) fn entries(&mut self) -> Vec<Entry> {
        let mut entries = match self {
            Self::Folder(root) => folder_entries(root),
            Self::Zip(zip) => (0..zip.len()).filter_map(|index| zip_entry(zip, index)).collect(),
        };
        entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        entries
    }

    /// Copies at most `most` bytes and returns how many: a zip's own word on sizes is not to be trusted.
    pub(super) fn copy(&mut self, place: &Place, most: u64, to: &mut impl Write) -> Result<u64> {
        Ok(match (self, place) {
            (Self::Zip(zip), Place::Index(index)) => io::copy(&mut zip.by_index(*index)?.take(most), to)?,
            (_, Place::Disk(path)) => io::copy(&mut File::open(path)?.take(most), to)?,
            (Self::Folder(_), Place::Index(_)) => unreachable!("a folder lists no entry by index"),
        })
    }

    /// The text of one of an export's own files.
    pub(super) fn text(&mut self, entry: &Entry) -> Result<String> {
        let mut bytes: Vec<u8> = Vec::new();
        if let Kind::File { place, .. } = &entry.kind {
            self.copy(place, 64 << 20, &mut bytes).with_context(|| format!("cannot read {}", entry.shown))?;
        }
        Ok(engine::text::decode(&bytes))
    }
}

impl Entry {
    fn new(parts: Vec<String>, kind: Kind) -> Self {
        Self { shown: parts.join("/"), parts, kind }
    }

    pub(super) fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }
}

fn folder_entries(root: &Path) -> Vec<Entry> {
    let parts = |path: &Path| -> Vec<String> {
        path.strip_prefix(root).unwrap_or(path).iter().map(|part| composed(&part.to_string_lossy())).collect()
    };
    let walk = WalkDir::new(root)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_never_read(&entry.file_name().to_string_lossy()));
    let entries = walk.filter_map(|found| match found.and_then(|entry| Ok((entry.metadata()?, entry))) {
        Ok((metadata, entry)) => {
            let kind = match metadata.file_type() {
                kind if kind.is_dir() => Kind::Folder,
                kind if kind.is_file() => {
                    Kind::File { size: metadata.len(), place: Place::Disk(entry.path().to_owned()) }
                }
                _ => Kind::PassedOver(LINK),
            };
            Some(Entry::new(parts(entry.path()), kind))
        }
        Err(error) => Some(Entry::new(parts(error.path()?), Kind::Unreadable(error.io_error()?.to_string()))),
    });
    entries.filter(|entry| !entry.parts.is_empty()).collect()
}

fn zip_entry(zip: &mut ZipArchive<Box<dyn Seekable>>, index: usize) -> Option<Entry> {
    let split = |name: &str| -> Vec<String> {
        name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).map(composed).collect()
    };
    let listed = zip.name_for_index(index)?.to_owned();
    let mut parts = split(&listed);
    if let Some(never) = parts.iter().position(|part| is_never_read(part)) {
        // The folders above it still count: they may be all that a student handed in.
        parts.truncate(never);
        return (!parts.is_empty()).then(|| Entry::new(parts, Kind::Folder));
    }
    let kind = match zip.by_index_raw(index) {
        Err(error) => Kind::Unreadable(error.to_string()),
        Ok(file) => {
            // macOS writes UTF-8 names without saying so.
            parts = split(std::str::from_utf8(file.name_raw()).unwrap_or(&listed));
            match () {
                _ if parts.iter().any(|part| part == "..") => {
                    Kind::PassedOver("points outside its zip, and was not read")
                }
                _ if file.is_symlink() => Kind::PassedOver(LINK),
                _ if listed.ends_with(['/', '\\']) => Kind::Folder,
                _ => Kind::File { size: file.size(), place: Place::Index(index) },
            }
        }
    };
    (!parts.is_empty()).then(|| Entry::new(parts, kind))
}
