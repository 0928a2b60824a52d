//! The commands that the report offers to paste into a terminal.

use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use exercise::{Exercise, is_workspace, kit_root};

pub struct Commands {
    /// This run again, with the overrides file.
    pub(super) regrade: String,
    /// Where the downloaded overrides file must be saved for that.
    pub(super) overrides_path: PathBuf,
    out: PathBuf,
    /// Whether the exercises are Cargo packages.
    has_packages: bool,
}

impl Commands {
    pub fn of_this_run(course: &Path, out: &Path, overrides: Option<&Path>) -> Result<Self> {
        let folder: PathBuf = std::env::current_dir()?;
        let out: PathBuf = absolute(out)?;
        let here: PathBuf = folder.canonicalize()?;
        // Cargo knows the alias only inside a workspace of the kit.
        let mut words: Vec<String> = if kit_root(course).canonicalize().is_ok_and(|kit| here.starts_with(kit)) {
            vec!["cargo".to_owned(), "xtask".to_owned()]
        } else {
            vec![std::env::current_exe()?.display().to_string()]
        };
        // `--start-over` is meant for this run alone.
        let arguments = std::env::args_os().skip(1).filter(|word| word != "--start-over");
        words.extend(arguments.map(|word| word.to_string_lossy().into_owned()));
        let overrides_path: PathBuf = match overrides {
            Some(path) => absolute(path)?,
            None => {
                let path: PathBuf = new_overrides_path(&folder, &out);
                let shown: &Path = path.strip_prefix(&folder).unwrap_or(&path);
                words.extend(["--overrides".to_owned(), shown.display().to_string()]);
                path
            }
        };
        let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
        let regrade = format!("cd {}\n{}", quoted(&folder.to_string_lossy()), words.join(" "));
        Ok(Self { regrade, overrides_path, out, has_packages: is_workspace(course) })
    }

    /// Opens the shaders in a folder of the output, on the case that they fail.
    pub(super) fn viewer(&self, exercise: &Exercise, shaders: &Path, case: Option<usize>) -> String {
        let shaders: String = quoted(&self.out.join(shaders).to_string_lossy());
        let mut command: String = if self.has_packages {
            format!("cargo run -p {} -- --shaders {shaders}", quoted(&exercise.name))
        } else {
            format!("cargo view {} --shaders {shaders}", quoted(&exercise.folder.to_string_lossy()))
        };
        if let Some(case) = case {
            command += &format!(" --case {}", quoted(&exercise.cases[case].name));
        }
        command
    }
}

/// Outside `out`, and no file that is there already: this run has not read its entries.
fn new_overrides_path(folder: &Path, out: &Path) -> PathBuf {
    let folder: &Path = folder.ancestors().find(|above| !above.starts_with(out)).unwrap_or(folder);
    let first: PathBuf = folder.join("overrides.toml");
    if first.exists() { base::files::first_free(|count| folder.join(format!("overrides-{count}.toml"))) } else { first }
}

/// As one word of a POSIX shell or, on Windows, of PowerShell.
fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
