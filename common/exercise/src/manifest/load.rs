//! Reads an exercise from its folder.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base::files::{TomlFile, Version};
use base::text::Fault;
use scene::LightCamera;
use scene::texture::Storage;
use serde::Deserialize;

use super::{case, plan, probe, uniform};
use crate::frame::setup;
use crate::key::{Given, baked, rubric};
use crate::{
    ATTRIBUTES, Aliases, Case, Exercise, Kind, MANIFEST, PassPlan, Policy, RUBRIC, Starters, Tolerance, Uniform,
    stem_of,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    version: Version<2>,
    title: String,
    task: String,
    points: f64,
    #[serde(default)]
    hints: Vec<String>,
    background: Option<String>,
    probe: Option<probe::ProbeLight>,
    #[serde(default)]
    uniforms: Vec<uniform::UniformEntry>,
    #[serde(default)]
    passes: Vec<plan::PassEntry>,
    #[serde(default)]
    light_camera: LightCamera,
    #[serde(default)]
    tolerance: Tolerance,
    cases: Vec<case::CaseEntry>,
}

impl Exercise {
    /// Shared mistakes and `course.toml` come from `course_root`.
    pub fn load(folder: &Path, course_root: &Path) -> Result<Self> {
        let exercise = Self::load_despite_misfits(folder, course_root)?;
        if let Some(solution) = exercise.key.solution().filter(|solution| !solution.misfits.is_empty()) {
            let causes: Vec<&str> = solution.misfits.iter().map(|(_, cause)| cause.as_str()).collect();
            bail!(
                "{} takes shared entries that do not fit:\n{}\nTo leave them out, give it this line:\n{}",
                folder.join(RUBRIC).display(),
                causes.join("\n"),
                solution.except_line(solution.misfits.iter().map(|(id, _)| id))
            );
        }
        Ok(exercise)
    }

    /// Leaves out the shared entries whose edits do not apply, so that `check` can go on to the others.
    pub fn load_despite_misfits(folder: &Path, course_root: &Path) -> Result<Self> {
        let name = folder.file_name().context("an exercise is a named folder")?.to_string_lossy().into_owned();
        let file = TomlFile::open(&folder.join(MANIFEST))?;
        let (manifest, policy): (Manifest, Policy) = (file.parse()?, Policy::load(course_root)?);
        let mut hasher = blake3::Hasher::new();
        hasher.update(file.text.as_bytes()).update(policy.text.as_bytes());
        let is_hand_out: bool = baked::index_path(folder).exists() && !folder.join(RUBRIC).exists();
        let index = if is_hand_out { Some(baked::read_index(folder, &mut hasher)?) } else { None };
        let storage: Storage = match (manifest.version.0, index.as_ref().map(|index| index.version.0)) {
            (1, Some(1)) => Storage::Opaque8,
            (1, _) => Storage::Rgba8,
            _ => Storage::Rgba16,
        };

        let uniforms = manifest.uniforms(&policy, folder, storage).map_err(|error| file.place(error))?;
        let passes = plan::resolve_all(&manifest.passes, &uniforms).map_err(|error| file.place(error))?;
        let programs: BTreeSet<&str> = passes.iter().map(|pass| pass.program.as_str()).collect();
        let programs: Vec<&str> = programs.into_iter().collect();
        let mut cases = case::resolve_all(&manifest.cases, false, &uniforms, folder, &file)?;
        let (key, Given { starter, work }) = if let Some(index) = index {
            baked::into_key(index, folder, &cases, &programs)?
        } else {
            let rubric = rubric::Rubric::load(folder, stem_of(&name), &programs, course_root, &mut hasher)?;
            cases.extend(rubric.hidden_cases(&uniforms, folder)?);
            rubric.into_key(Starters::read(folder, &mut hasher)?)?
        };
        let mut names: HashSet<String> = HashSet::new();
        if let Some(repeat) = cases.iter().find(|case| !names.insert(case.name.to_lowercase())) {
            return Err(file.place(Fault::repeat(&repeat.name, format!("two cases are named `{}`", repeat.name))));
        }
        check_named_objects(&passes, &cases).map_err(|error| file.place(error))?;
        let Manifest { title, task, points, hints, background, probe, light_camera, tolerance, .. } = manifest;
        let (folder, unknown) = (folder.to_owned(), blake3::Hash::from([0; 32]));
        let mut exercise = Self {
            name,
            folder,
            title,
            task,
            points,
            per_slip: policy.credit.per_slip,
            hints,
            aliases: Arc::new(Aliases::new(&policy.aliases, &offered_names(&uniforms))),
            uniforms,
            passes,
            light_camera,
            tolerance,
            background,
            probe,
            cases,
            starter,
            work,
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
            hasher.update(&postcard::to_stdvec(&self.frame(&case.setup, case.size).without_paths())?);
        }
        Ok(hasher.finalize())
    }

    /// Its attributes and uniforms, without their aliases.
    pub(crate) fn offered_names(&self) -> Vec<&str> {
        offered_names(&self.uniforms)
    }
}

impl Manifest {
    /// Checks the manifest's own values on the way.
    fn uniforms(&self, policy: &Policy, folder: &Path, storage: Storage) -> Result<Vec<Uniform>> {
        ensure!(self.points.is_finite() && self.points > 0.0, Fault::new("points", "`points` must be more than 0"));
        ensure!(!self.cases.is_empty(), "an exercise needs at least one entry in `[[cases]]`");
        let is_ball = self.light_camera.radius.is_finite() && self.light_camera.radius > 0.0;
        ensure!(is_ball, Fault::new("radius", "`radius` must be more than 0"));
        self.tolerance.check()?;
        let mut uniforms = uniform::expand_all(&self.uniforms, &setup::STANDARD_UNIFORMS, folder, storage)?;
        for shared in &policy.uniforms {
            if uniforms.iter().all(|own| own.name != shared.name) {
                uniforms.push(shared.clone());
            }
        }
        let names = |kind: Kind| uniforms.iter().filter(move |u| u.default.kind() == kind).map(|u| u.name.as_str());
        if let Some(name) = &self.background {
            let known: Vec<&str> = names(Kind::Vec3).chain(names(Kind::SamplerCube)).collect();
            ensure!(known.contains(&name.as_str()), Fault::unknown("vec3 or samplerCube uniform", name, known));
        }
        if let Some(probe) = &self.probe {
            let unknown = Fault::unknown("vec3 uniform", &probe.uniform, names(Kind::Vec3));
            ensure!(names(Kind::Vec3).any(|known| known == probe.uniform), unknown);
        }
        Ok(uniforms)
    }
}

fn offered_names(uniforms: &[Uniform]) -> Vec<&str> {
    let standard = ATTRIBUTES.map(|(name, _)| name).into_iter().chain(setup::STANDARD_UNIFORMS);
    standard.chain(uniforms.iter().map(|uniform| uniform.name.as_str())).collect()
}

/// A misspelt name would leave its object out without a word.
fn check_named_objects(passes: &[PassPlan], cases: &[Case]) -> Result<()> {
    let nodes = cases.iter().filter(|case| !case.hidden).flat_map(|case| &case.setup.scene.nodes);
    let known: Vec<&str> = nodes.map(|node| node.name.as_str()).collect();
    for pass in passes {
        let plan::Objects::Named(names) = &pass.objects else { continue };
        if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
            bail!(Fault { key: None, ..Fault::unknown("node", name, known) });
        }
    }
    Ok(())
}
