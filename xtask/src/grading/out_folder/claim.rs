//! Takes an output folder for one run, and tidies up after a run that was killed.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

/// How the name of a run's draft folder starts.
pub(super) const DRAFT: &str = ".lightkit-draft-";
/// It is never removed: two runs could then each hold a file of this name.
const LOCK: &str = ".lightkit-lock";

/// The system frees the lock when the file is closed, however the run ends.
pub(super) fn lock(out: &Path) -> Result<File> {
    let opened = File::options().create(true).append(true).read(true).open(out.join(LOCK));
    let file: File = opened.with_context(|| format!("cannot write in {}", out.display()))?;
    // Some network drives have no locks, and grading must still work there.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is grading into {}. Wait for it to end, or choose another --out.", out.display());
    }
    Ok(file)
}

/// A run that was killed while it moved its files in may have left some of the earlier ones in its draft.
pub(super) fn clear_killed_runs(out: &Path) -> Result<()> {
    let entries = out.read_dir().with_context(|| format!("cannot read {}", out.display()))?.flatten();
    for draft in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT)) {
        if draft.file_type()?.is_dir() {
            clear(&draft.path(), out).with_context(|| format!("cannot clear {}", draft.path().display()))?;
        }
    }
    Ok(())
}

fn clear(draft: &Path, out: &Path) -> Result<()> {
    let old: PathBuf = draft.join("old");
    for file in WalkDir::new(&old).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let place: PathBuf = out.join(file.path().strip_prefix(&old)?);
        if !place.exists() {
            super::make_parent(&place)?;
            fs::rename(file.path(), place)?;
        }
    }
    Ok(fs::remove_dir_all(draft)?)
}
