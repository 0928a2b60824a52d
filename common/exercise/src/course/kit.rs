//! Where a course finds the kit's own files. A course is a checkout of the kit, or a folder of data anywhere else.

use std::path::{Path, PathBuf};

use base::files;

use crate::SHARED_MISTAKES;

/// This crate's folder when it was built. A site must not hold that path, and has no use for it.
#[cfg(not(target_family = "wasm"))]
const BUILT_IN: &str = env!("CARGO_MANIFEST_DIR");
#[cfg(target_family = "wasm")]
const BUILT_IN: &str = "";

/// Whether a course has the kit's code, as a checkout and a hand-out do.
pub fn is_workspace(course_root: &Path) -> bool {
    files::is_file(&course_root.join("common").join("Cargo.toml"))
}

/// The course itself if it has the kit's code, and otherwise the checkout that this program was built from.
pub fn kit_root(course_root: &Path) -> PathBuf {
    let built_from: Option<&Path> = Path::new(BUILT_IN).ancestors().nth(2);
    built_from.filter(|_| !is_workspace(course_root)).unwrap_or(course_root).to_owned()
}

/// The course's own `mistakes.toml`, or else the kit's.
pub fn shared_mistakes(course_root: &Path) -> PathBuf {
    let own: PathBuf = course_root.join(SHARED_MISTAKES);
    let kits: PathBuf = kit_root(course_root).join(SHARED_MISTAKES);
    if !files::is_file(&own) && files::is_file(&kits) { kits } else { own }
}
