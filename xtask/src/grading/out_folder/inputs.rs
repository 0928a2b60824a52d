//! Keeps the outputs away from the inputs.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use classroom::class::names::is_never_read;

pub struct Inputs<'a> {
    pub submissions: Vec<&'a Path>,
    pub overrides: Option<&'a Path>,
    pub gradebook: Option<&'a Path>,
}

/// Refuses a folder where writing could replace an input or pass for a submission.
pub(super) fn keep_apart(out: &Path, inputs: &Inputs<'_>) -> Result<()> {
    let real_out = resolved(out)?;
    for submissions in &inputs.submissions {
        let real = resolved(submissions)?;
        // With a capital, `Target` may be a student.
        let is_unread = |inside: &Path| {
            inside
                .iter()
                .map(|part| part.to_string_lossy())
                .any(|part| is_never_read(&part) && part == part.to_lowercase())
        };
        let mut clashes = real_out.strip_prefix(&real).is_ok_and(|inside| !is_unread(inside));
        for name in report::OUTPUTS {
            let output = resolved(&real_out.join(name))?;
            clashes |= real.starts_with(&output) || (output.starts_with(&real) && !output.starts_with(&real_out));
        }
        ensure!(
            !clashes,
            "--out {} would write among the submissions in {}. Choose a folder outside them.",
            out.display(),
            submissions.display()
        );
    }
    if let Some(overrides) = inputs.overrides {
        let inside = resolved(overrides)?.starts_with(&real_out);
        ensure!(
            !inside,
            "{} lies inside --out, which is for what a run can make again. Keep it elsewhere.",
            overrides.display()
        );
    }
    if let Some(gradebook) = inputs.gradebook {
        let replaced = resolved(gradebook)? == real_out.join(report::GRADES);
        ensure!(
            !replaced,
            "{} would be replaced by this run's own {}. Rename it, or choose another --out.",
            gradebook.display(),
            report::GRADES
        );
    }
    Ok(())
}

/// Absolute, with links and `..` followed, although its end may not exist yet.
pub(super) fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
