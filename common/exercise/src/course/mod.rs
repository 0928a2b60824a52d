//! Finding a course and the exercises in it.

pub(crate) mod aliases;
pub(crate) mod inputs;
pub(crate) mod kit;
pub(crate) mod policy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::ShaderName;
use anyhow::{Context, Result, bail, ensure};
use base::files::{self, InputError};
use glsl::{MAIN_PROGRAM, file_stem};

use crate::manifest::plan;
use crate::{Aliases, COURSE_FILE, CourseInputs, Exercise, MANIFEST, Policy, stem_of};

pub struct Course {
    pub root: PathBuf,
    /// The top-level exercises in order, then those of `extras/`.
    pub listings: Vec<Listing>,
    inputs: OnceLock<CourseInputs>,
}

/// An exercise that is found but not loaded, so that a broken one stops only those who need it.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: String,
    pub folder: PathBuf,
    pub extra: bool,
    /// What its programs' files are called: `shadow` and `shadow.depth`.
    pub file_stems: Vec<String>,
}

impl Listing {
    pub fn stem(&self) -> &str {
        stem_of(&self.name)
    }
}

impl Course {
    pub fn open(root: &Path) -> Result<Self> {
        let root = files::absolute(root)?;
        let listings = [list(&root, false), list(&root.join("extras"), true)].concat();
        ensure!(
            !listings.is_empty(),
            "{} is no course: it has no folder such as `ex01-normals` with an {MANIFEST}. Give `--course` the folder that has them.",
            root.display()
        );
        Ok(Self { root, listings, inputs: OnceLock::new() })
    }

    /// The course that holds `start`.
    pub fn above(start: &Path) -> Result<Self> {
        let start = files::absolute(start)?;
        let roots = start.ancestors().filter(|folder| !folder.ends_with("extras"));
        roots.filter_map(|folder| Self::open(folder).ok()).next().with_context(|| {
            format!(
                "there is no course in or above {}. Change to the course's folder, or name it with `--course DIR`.",
                start.display()
            )
        })
    }

    /// Takes `ex08-toon`, `ex08`, `toon`, or a path as a shell completes it.
    pub fn find(&self, name: &str) -> Result<&Listing> {
        let wanted = Path::new(name).file_name().map_or(name.into(), |last| last.to_string_lossy()).to_lowercase();
        let fits = |listing: &&Listing| {
            listing.name == wanted || listing.stem() == wanted || listing.name.split('-').next() == Some(&wanted)
        };
        match self.listings.iter().filter(fits).collect::<Vec<&Listing>>()[..] {
            [only] => Ok(only),
            [] => {
                Err(InputError::unknown("exercise", name, self.listings.iter().map(|listing| listing.name.as_str()))
                    .into())
            }
            [first, second, ..] => bail!("`{name}` could be {} or {}", first.folder.display(), second.folder.display()),
        }
    }

    /// The named exercises; with no names, the top-level ones, or the extras if there are only those.
    pub fn select(&self, names: &[String], all: bool) -> Result<Vec<&Listing>> {
        let named: Vec<&Listing> = names.iter().map(|name| self.find(name)).collect::<Result<_>>()?;
        let all = all || (names.is_empty() && self.listings.iter().all(|listing| listing.extra));
        let chosen = |listing: &&Listing| {
            all || named.iter().any(|other| other.folder == listing.folder) || (names.is_empty() && !listing.extra)
        };
        Ok(self.listings.iter().filter(chosen).collect())
    }

    /// The exercise that a shader file is for, and the stem of its proper name.
    pub fn owner(&self, name: &ShaderName) -> Option<(&Listing, &str)> {
        let all = self.listings.iter().flat_map(|one| one.file_stems.iter().map(move |stem| (one, stem.as_str())));
        // The longest wins, since an exercise may itself be called `toon-2`.
        all.filter(|(_, stem)| name.is_copy_of(stem)).max_by_key(|(_, stem)| stem.len())
    }

    pub fn load(&self, listing: &Listing) -> Result<Exercise> {
        let exercise = Exercise::load(&listing.folder, &self.root)?;
        let faults: Vec<String> = self.stray_aliases(&[&exercise]);
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(exercise)
    }

    pub fn load_selected(&self, names: &[String], all: bool) -> Result<Vec<Arc<Exercise>>> {
        self.select(names, all)?.into_iter().map(|listing| self.load(listing).map(Arc::new)).collect()
    }

    /// A message for each alias that stands for nothing in any exercise. Such an alias would fail right shaders.
    /// The other exercises are read only if `loaded` leaves one in doubt.
    pub fn stray_aliases(&self, loaded: &[&Exercise]) -> Vec<String> {
        // Loading an exercise reports a faulty `course.toml`.
        let mut aliases: BTreeMap<String, String> = Policy::load(&self.root).unwrap_or_default().aliases;
        let at_hand: Vec<&str> = loaded.iter().flat_map(|exercise| exercise.offered_names()).collect();
        aliases.retain(|_, target| !at_hand.iter().any(|name| Aliases::reaches(target, name)));
        let fault = |(alias, target): (&String, &String)| {
            let nearest: &str = self.inputs().misspelt(target)?;
            Some(format!(
                "{COURSE_FILE}: `{alias}` stands for `{target}`, which no exercise has. The nearest is `{nearest}`."
            ))
        };
        aliases.iter().filter_map(fault).collect()
    }

    pub fn inputs(&self) -> &CourseInputs {
        self.inputs.get_or_init(|| CourseInputs::gather(&self.root, self.listings.iter().map(|one| &*one.folder)))
    }

    pub fn after(&self, name: &str) -> Option<&Listing> {
        self.listings.iter().skip_while(|listing| listing.name != name).nth(1)
    }
}

fn list(folder: &Path, extra: bool) -> Vec<Listing> {
    let listings = files::list(folder).into_iter().filter_map(|path| {
        let name: String = path.file_name()?.to_str()?.to_owned();
        let numbered = name.strip_prefix("ex")?.starts_with(|c: char| c.is_ascii_digit());
        let manifest = path.join(MANIFEST);
        if !numbered || !files::is_file(&manifest) {
            return None;
        }
        let mut programs: Vec<String> = plan::programs_in(&files::read_text(&manifest).unwrap_or_default());
        programs.push(MAIN_PROGRAM.to_owned());
        let file_stems = programs.iter().map(|program| file_stem(stem_of(&name), program)).collect();
        Some(Listing { name, folder: path, extra, file_stems })
    });
    listings.collect()
}
