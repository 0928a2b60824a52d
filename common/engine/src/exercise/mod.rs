//! An exercise as data: its manifest, cases, starter and answer key. Nothing here touches OpenGL.

pub mod baked;
mod case;
mod course;
mod folder;
mod frame;
mod key;
mod policy;
mod probe;
mod regions;
mod rubric;
mod starters;
mod steps;
mod uniform;
mod value;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use case::{Case, Term};
pub use course::{Course, Listing};
pub use frame::{ATTRIBUTES, Draw, Frame, Setup};
pub use key::{Accepted, Answer, Evidence, Key, Mistake, Origin, Solution};
pub use policy::COURSE_FILE;
pub use regions::Marked;
pub use starters::Starters;
pub use steps::{StepName, Worked};
pub use uniform::{Supply, Uniform};
pub use value::{Kind, Value};

use crate::files::{TomlFile, Version1};
use crate::glsl::{Sources, Stage};
use crate::text::Fault;

pub const MANIFEST: &str = "exercise.toml";
pub const RUBRIC: &str = "solution/rubric.toml";
pub const SHARED_MISTAKES: &str = "mistakes.toml";
pub const LESSON: &str = "README.md";
pub const LESSON_PICTURE: &str = "goal.png";
/// The size at which cases are graded.
pub const CASE_SIZE: [u32; 2] = [256, 256];

pub struct Exercise {
    /// The folder's name: `ex08-toon`.
    pub name: String,
    pub folder: PathBuf,
    pub title: String,
    pub task: String,
    pub points: f64,
    /// What each mend leaves of the points.
    pub per_slip: f64,
    pub hints: Vec<String>,
    pub uniforms: Vec<Uniform>,
    /// The uniform whose colour the background takes.
    background: Option<String>,
    /// Where the light is, for an exercise that does not use `Light.Position`.
    probe: Option<probe::ProbeLight>,
    /// Public cases, then hidden ones. The first is the viewer's first view and the lesson's picture.
    pub cases: Vec<Case>,
    /// Derived from the solution or stored in a hand-out; never read from `shaders/`.
    pub starter: Sources,
    pub key: Key,
    /// Covers all that an instructor wrote and that a verdict depends on.
    pub rubric_hash: blake3::Hash,
    /// Covers what the cases give a shader.
    pub cases_hash: blake3::Hash,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "version")]
    _version: Version1,
    title: String,
    task: String,
    points: f64,
    #[serde(default)]
    hints: Vec<String>,
    background: Option<String>,
    probe: Option<probe::ProbeLight>,
    #[serde(default)]
    uniforms: Vec<uniform::UniformEntry>,
    cases: Vec<case::CaseEntry>,
}

impl Exercise {
    /// Shared mistakes and `course.toml` come from `course_root`.
    pub fn load(folder: &Path, course_root: &Path) -> Result<Self> {
        let name = folder.file_name().context("an exercise is a named folder")?.to_string_lossy().into_owned();
        let file = TomlFile::open(&folder.join(MANIFEST))?;
        let manifest: Manifest = file.parse()?;
        let uniforms = manifest.uniforms(folder).map_err(|error| file.place(error))?;
        let mut cases = case::resolve_all(&manifest.cases, false, &uniforms, folder, &file)?;

        let mut hasher = blake3::Hasher::new();
        hasher.update(file.text.as_bytes());
        let (key, starter) = if baked::index_path(folder).exists() && !folder.join(RUBRIC).exists() {
            baked::load(folder, &cases, &mut hasher)?
        } else {
            let rubric = rubric::Rubric::load(folder, stem_of(&name), course_root, &mut hasher)?;
            cases.extend(rubric.hidden_cases(&uniforms, folder)?);
            rubric.into_key_and_starter(Starters::read(folder, &mut hasher)?)?
        };
        let mut names: HashSet<String> = HashSet::new();
        if let Some(repeat) = cases.iter().find(|case| !names.insert(case.name.to_lowercase())) {
            return Err(file.place(Fault::repeat(&repeat.name, format!("two cases are named `{}`", repeat.name))));
        }
        let Manifest { title, task, points, hints, background, probe, .. } = manifest;
        let (folder, unknown) = (folder.to_owned(), blake3::Hash::from([0; 32]));
        let mut exercise = Self {
            name,
            folder,
            title,
            task,
            points,
            per_slip: policy::Policy::load(course_root, &mut hasher)?.credit.per_slip,
            hints,
            uniforms,
            background,
            probe,
            cases,
            starter,
            key,
            rubric_hash: unknown,
            cases_hash: unknown,
        };
        exercise.cases_hash = exercise.hash_of_cases()?;
        exercise.rubric_hash = hasher.update(exercise.cases_hash.as_bytes()).finalize();
        Ok(exercise)
    }

    /// Scene files, models and textures count by what they draw.
    fn hash_of_cases(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        for case in &self.cases {
            hasher.update(&postcard::to_stdvec(&self.frame(&case.setup, CASE_SIZE).without_paths())?);
        }
        Ok(hasher.finalize())
    }

    /// What the shader files are called: `toon`.
    pub fn stem(&self) -> &str {
        stem_of(&self.name)
    }

    pub fn case_named(&self, name: &str) -> Result<usize, Fault> {
        let found = self.cases.iter().position(|case| case.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Fault::unknown("case", name, self.cases.iter().map(|case| case.name.as_str())))
    }

    pub fn solution(&self) -> Result<&Solution> {
        let name = &self.name;
        self.key
            .solution
            .as_ref()
            .with_context(|| format!("{name} is a hand-out: it has pictures of the solution, but not its source"))
    }

    pub fn worked(&self) -> Result<Worked> {
        let solution = self.solution()?;
        let steps = Stage::BOTH.into_iter().flat_map(|stage| solution.marked(stage).steps.clone()).collect();
        Ok(Worked { solution: solution.sources.clone(), starter: self.starter.clone(), steps })
    }
}

impl Manifest {
    /// Checks the manifest's own values on the way.
    fn uniforms(&self, folder: &Path) -> Result<Vec<Uniform>> {
        ensure!(self.points.is_finite() && self.points > 0.0, Fault::new("points", "`points` must be more than 0"));
        ensure!(!self.cases.is_empty(), "an exercise needs at least one entry in `[[cases]]`");
        let mut uniforms: Vec<Uniform> = Vec::new();
        for (index, entry) in self.uniforms.iter().enumerate() {
            for uniform in entry.expand(folder).map_err(|fault| Fault::within(fault, "uniforms", index))? {
                let taken = frame::STANDARD_UNIFORMS.contains(&uniform.name.as_str())
                    || uniforms.iter().any(|u| u.name == uniform.name);
                let fault = Fault::new(&uniform.name, format!("the uniform `{}` is already on offer", uniform.name));
                ensure!(!taken, Fault::within(fault, "uniforms", index));
                uniforms.push(uniform);
            }
        }
        for name in self.background.iter().chain(self.probe.as_ref().map(|probe| &probe.uniform)) {
            let mut vectors = uniforms.iter().filter(|u| u.default.kind() == Kind::Vec3).map(|u| u.name.as_str());
            let unknown = Fault::unknown("vec3 uniform", name, vectors.clone());
            ensure!(vectors.any(|known| known == name), unknown);
        }
        Ok(uniforms)
    }
}

/// `toon` for `ex08-toon`.
pub fn stem_of(name: &str) -> &str {
    name.split_once('-').map_or(name, |(_, stem)| stem)
}
