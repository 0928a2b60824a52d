//! The scene on show, and where it came from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use exercise::{Exercise, Setup, Value};
use scene::{Camera, MeshSource};

use crate::state::assignment::Assignment;

pub(crate) struct SceneState {
    pub exercise: Arc<Exercise>,
    pub setup: Setup,
    /// Values for the uniforms that the student added, once they have touched the widget.
    pub own_values: BTreeMap<String, Value>,
    /// A named scene, or `None` for the student's file.
    pub scene_name: Option<String>,
    pub scene_file: Option<PathBuf>,
    pub model: Option<MeshSource>,
    /// The case that was loaded last.
    pub case: usize,
    /// The pass whose output is shown.
    pub pass: usize,
    /// The camera as the scene or the case has it.
    home: Camera,
}

impl SceneState {
    pub(crate) fn new(assignment: &Assignment) -> Result<Self> {
        let Assignment { exercise, case, pass, scene_file, model, .. } = assignment.clone();
        let case = case.unwrap_or(0);
        let setup = exercise.cases[case].setup.clone();
        let scene_name = Some(exercise.cases[case].scene_name.clone());
        let home = setup.scene.camera;
        let pass = pass.unwrap_or(exercise.passes.len() - 1);
        let mut scene_state =
            Self { exercise, setup, own_values: BTreeMap::new(), scene_name, scene_file, model, case, pass, home };
        scene_state.load_scene_file()?;
        if let Some(model) = &scene_state.model {
            scene_state.setup.scene.set_mesh(model);
        }
        Ok(scene_state)
    }

    /// Whether nothing has changed since the case was loaded.
    pub(crate) fn is_at_case(&self) -> bool {
        self.setup == self.exercise.cases[self.case].setup
    }

    /// The case on show, if it is just as the grader draws it: the student's own uniforms are untouched too.
    pub(crate) fn exact_case(&self) -> Option<usize> {
        (self.is_at_case() && self.own_values.is_empty()).then_some(self.case)
    }

    pub(crate) fn is_at_last_pass(&self) -> bool {
        self.pass + 1 == self.exercise.passes.len()
    }

    pub(crate) fn moves(&self) -> bool {
        self.exercise.moves(&self.setup.scene)
    }

    pub(crate) fn load_case(&mut self, index: usize) {
        let case = &self.exercise.cases[index];
        self.setup = case.setup.clone();
        self.scene_name = Some(case.scene_name.clone());
        self.case = index;
        self.home = self.setup.scene.camera;
    }

    pub(crate) fn load_scene(&mut self, name: &str, cloud_count: u32) -> Result<()> {
        self.replace(self.exercise.setup_named(name, cloud_count)?, Some(name.to_owned()));
        Ok(())
    }

    pub(crate) fn load_scene_file(&mut self) -> Result<()> {
        if let Some(path) = &self.scene_file {
            self.replace(self.exercise.setup_from_file(path)?, None);
        }
        Ok(())
    }

    pub(crate) fn reset_camera(&mut self) {
        self.setup.scene.camera = self.home;
    }

    /// The controls keep their values. So does the camera, when the same scene is loaded again with the same one.
    fn replace(&mut self, mut setup: Setup, scene_name: Option<String>) {
        let home = setup.scene.camera;
        if (&scene_name, home) == (&self.scene_name, self.home) {
            setup.scene.camera = self.setup.scene.camera;
        }
        setup.values = std::mem::take(&mut self.setup.values);
        self.setup = setup;
        self.scene_name = scene_name;
        self.home = home;
    }
}
