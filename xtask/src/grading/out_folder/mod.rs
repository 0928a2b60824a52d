//! The output folder. A run replaces only what the kit wrote, and all of that or none.

mod claim;
mod inputs;
mod record;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use base::files;
use tempfile::TempDir;

use record::{Owner, Record};
use report::{Destination, FEEDBACK, GRADEBOOK, GRADES, INDEX, LATEST, PICTURES, RESULTS, SOURCES};

pub use inputs::Inputs;

pub(super) struct OutFolder {
    path: PathBuf,
    /// `--gradebook` names the copy that an earlier run filled.
    refills_gradebook: bool,
    keeps_earlier_results: bool,
    /// Other runs are kept out for as long as this is open.
    _lock: File,
}

/// A run's files, held beside the earlier ones until all are written.
pub(super) struct Draft {
    // Before `out`, so that it is removed while the lock is still held.
    folder: TempDir,
    out: OutFolder,
    record: Record,
    /// By path.
    hashes: Mutex<BTreeMap<String, String>>,
}

/// A file's place, and its next one.
type Move = (PathBuf, PathBuf);

impl OutFolder {
    /// Makes the folder, and refuses now what is sure to be refused after grading.
    pub(super) fn open(path: &Path, inputs: &Inputs<'_>) -> Result<Self> {
        inputs::keep_apart(path, inputs)?;
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let lock: File = claim::lock(path)?;
        claim::clear_killed_runs(path)?;
        let record = Record::read(path)?;
        let mut names: Vec<&str> = vec![INDEX, LATEST, GRADES, RESULTS];
        let mut refills_gradebook = false;
        if let Some(gradebook) = inputs.gradebook {
            names.push(GRADEBOOK);
            refills_gradebook = inputs::resolved(gradebook)? == inputs::resolved(&path.join(GRADEBOOK))?;
        }
        let mut in_the_way: Vec<&str> = Vec::new();
        for name in names {
            if record.owner(path, name)? == Owner::User {
                in_the_way.push(name);
            }
        }
        in_the_way.extend([FEEDBACK, PICTURES].into_iter().filter(|name| path.join(name).is_file()));
        if !inputs.submissions.is_empty() && path.join(SOURCES).is_file() {
            in_the_way.push(SOURCES);
        }
        refuse(path, &in_the_way)?;
        Ok(Self { path: path.to_owned(), refills_gradebook, keeps_earlier_results: false, _lock: lock })
    }

    /// For a run that drops some of them.
    pub(super) fn keep_earlier_results(&mut self) {
        self.keeps_earlier_results = true;
    }

    pub(super) fn draft(self) -> Result<Draft> {
        let folder = tempfile::Builder::new().prefix(claim::DRAFT).tempdir_in(&self.path);
        let folder = folder.with_context(|| format!("cannot write in {}", self.path.display()))?;
        Ok(Draft { record: Record::read(&self.path)?, out: self, folder, hashes: Mutex::default() })
    }
}

impl Destination for Draft {
    fn put(&self, path: &str, contents: &[u8]) -> Result<()> {
        let hash: String = record::hash_of(contents);
        // A regrade changes few files.
        if self.record.owner(&self.out.path, path)? != Owner::Kit(hash.clone()) {
            self.create(path, |file| Ok(file.write_all(contents)?))?;
        }
        self.note(path, hash);
        Ok(())
    }

    fn stream(&self, path: &str, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let place: PathBuf = self.create(path, write)?;
        self.note(path, record::hash_of_file(&place)?);
        Ok(())
    }
}

impl Draft {
    /// Returns the file's place in the draft.
    fn create(&self, path: &str, write: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<PathBuf> {
        let place: PathBuf = self.folder.path().join("new").join(path);
        let attempt = || -> Result<()> {
            make_parent(&place)?;
            let mut file = BufWriter::new(File::create(&place)?);
            write(&mut file)?;
            Ok(file.flush()?)
        };
        attempt().with_context(|| format!("cannot write {}", self.out.path.join(path).display()))?;
        Ok(place)
    }

    fn note(&self, path: &str, hash: String) {
        self.hashes.lock().expect("nothing panics under this lock").insert(path.to_owned(), hash);
    }

    /// Puts the new files in the place of all the earlier ones. Returns a line for each that is kept as a backup.
    pub(super) fn publish(mut self) -> Result<Vec<String>> {
        let hashes = std::mem::take(self.hashes.get_mut().expect("nothing panics under this lock"));
        let (moves, backups) = self.plan(&hashes)?;
        let out = &self.out.path;
        // Should the run be killed among the moves, the next one still knows both sets of files.
        let mut after = Record::default();
        for (path, hash) in hashes {
            self.record.files.entry(path.clone()).or_default().insert(hash.clone());
            after.files.insert(path, [hash].into());
        }
        self.record.write(out)?;
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = make_parent(to).and_then(|()| fs::rename(from, to)) {
                let mut undone = moves[..done].iter().rev().map(|(from, to)| fs::rename(to, from));
                let state = if undone.all(|result| result.is_ok()) {
                    "The earlier results are as they were".to_owned()
                } else {
                    format!("Some earlier files are in {}", self.folder.keep().join("old").display())
                };
                let place = if from.starts_with(out.join(FEEDBACK)) || from.parent() == Some(out) { from } else { to };
                bail!("cannot replace {}: {error}. {state}. Is the file open in another program?", place.display());
            }
        }
        after.write(out)?;
        for path in
            self.record.files.keys().filter(|path| path.starts_with(SOURCES) && !after.files.contains_key(*path))
        {
            // The folder of a student who has left. This fails while anything is in it.
            let _ = out.join(path).parent().map(fs::remove_dir);
        }
        Ok(backups)
    }

    fn plan(&self, hashes: &BTreeMap<String, String>) -> Result<(Vec<Move>, Vec<String>)> {
        let out = &self.out.path;
        let mut paths: Vec<&String> = self.record.files.keys().filter(|path| !hashes.contains_key(*path)).collect();
        paths.extend(hashes.keys());
        let mut moves: Vec<Move> = Vec::new();
        let mut backups: Vec<String> = Vec::new();
        let mut in_the_way: Vec<&str> = Vec::new();
        for path in paths {
            let place = out.join(path);
            let new_hash = hashes.get(path);
            let mut back_up = |reason: &str| {
                let backup = files::first_free(|count| place.with_added_extension(format!("{count}.bak")));
                backups.push(format!("{path} {reason}, and is kept as {}", backup.display()));
                (place.clone(), backup)
            };
            match self.record.owner(out, path)? {
                Owner::Nobody => {}
                Owner::User
                    if new_hash.is_some_and(|new| record::hash_of_file(&place).is_ok_and(|old| old == *new)) =>
                {
                    continue;
                }
                Owner::User if new_hash.is_some() => in_the_way.push(path),
                Owner::User => {}
                Owner::Kit(hash) if Some(&hash) == new_hash => continue,
                // It may be the only copy of grades that several runs added up.
                _ if path == GRADEBOOK && new_hash.is_none() => moves.push(back_up("is from an earlier run")),
                _ if path == GRADEBOOK && self.out.refills_gradebook => moves.push(back_up("was filled again")),
                Owner::KitThenUser => moves.push(back_up("may have been edited")),
                Owner::Kit(_) if matches!(path.as_str(), RESULTS | GRADES) && self.out.keeps_earlier_results => {
                    moves.push(back_up("has what this run drops"));
                }
                Owner::Kit(_) => moves.push((place.clone(), self.folder.path().join("old").join(path))),
            }
            if new_hash.is_some() {
                moves.push((self.folder.path().join("new").join(path), place));
            }
        }
        refuse(out, &in_the_way)?;
        Ok((moves, backups))
    }
}

fn refuse(out: &Path, in_the_way: &[&str]) -> Result<()> {
    if in_the_way.is_empty() {
        return Ok(());
    }
    let paths: Vec<String> = in_the_way.iter().map(|path| out.join(path).display().to_string()).collect();
    bail!(
        "nothing was written, because this run would replace what the kit did not write: {}. \
         Move that away, or choose another --out.",
        paths.join(", ")
    )
}

fn make_parent(path: &Path) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
