//! What is asked to be drawn, and the pictures that come of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::exercise::{Exercise, Frame, Setup, Value};
use engine::glsl::Sources;
use engine::mend::ValueName;
use engine::render::{ActiveUniform, Picture};

use crate::value_picture::Legend;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Mine,
    Goal,
    SideBySide,
    Wipe,
    Difference,
}

#[derive(Clone, PartialEq)]
pub(crate) struct View {
    pub sources: Arc<Sources>,
    pub setup: Setup,
    /// Values for the uniforms that the student added, once they have touched the widget.
    pub own_values: BTreeMap<String, Value>,
    pub size: [u32; 2],
    pub mode: Mode,
    /// In a hand-out: the case whose baked pictures stand in for the solution.
    pub baked_case: Option<usize>,
    /// A value of the shader to show in place of its colour.
    pub pictured: Option<ValueName>,
}

pub(crate) struct Pictures {
    pub view: View,
    /// Drawn by the last shader that worked; the bare background if none has.
    pub mine: Arc<Picture>,
    pub goal: Option<Arc<Picture>>,
    /// If `mine` shows the pictured value.
    pub legend: Option<Legend>,
    pub uniforms: Vec<ActiveUniform>,
    /// Why the saved shader is not the one that is shown.
    pub problem: Option<String>,
    /// What drawing cost, unless it included compiling.
    pub seconds_a_pixel: Option<f32>,
}

impl Mode {
    pub(crate) const ALL: [(&str, Self); 5] = [
        ("Mine", Self::Mine),
        ("Goal", Self::Goal),
        ("Side by side", Self::SideBySide),
        ("Wipe", Self::Wipe),
        ("Difference", Self::Difference),
    ];

    pub(crate) fn panes(self) -> u32 {
        if self == Self::SideBySide { 2 } else { 1 }
    }
}

impl View {
    /// For a shader with these uniforms.
    pub(crate) fn frame(&self, exercise: &Exercise, uniforms: &[ActiveUniform]) -> Arc<Frame> {
        let mut frame = exercise.frame(&self.setup, self.size);
        let offered: Vec<String> = frame.offered().into_keys().map(String::from).collect();
        // A uniform that has been set stays set in the worker, so one that is untouched is set to its initial value.
        for uniform in uniforms.iter().filter(|uniform| !offered.contains(&uniform.name)) {
            let touched = self.own_values.get(&uniform.name).filter(|value| Some(value.kind()) == uniform.kind);
            if let Some(value) = touched.cloned().or(uniform.initial_value()) {
                frame.uniforms.insert(uniform.name.clone(), value);
            }
        }
        Arc::new(frame)
    }

    /// The pixel at these shares of the width and the height.
    pub(crate) fn pixel_at(&self, shares: [f32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| ((shares[axis] * self.size[axis] as f32) as u32).min(self.size[axis] - 1))
    }
}
