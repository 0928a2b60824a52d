//! The state of the Source tab: which stage it shows, and the values at the probed pixel.

use std::sync::Arc;

use anyhow::Result;
use engine::glsl::{Sources, Stage};
use engine::mend::ValueName;

use crate::assignment::Assignment;
use crate::mailbox::Wake;
use crate::tracer::{self, Tracer, Tracing};
use crate::view::Pictures;

pub(crate) struct SourceTab {
    pub is_open: bool,
    /// Something outside the tab has asked for it.
    pub is_called_for: bool,
    pub stage: Stage,
    /// The line to bring into view in the next frame.
    pub scroll_to: Option<usize>,
    /// The pixel that is traced while the pointer is elsewhere, in shares of the picture.
    pub pin: [f32; 2],
    pub pictured: Option<ValueName>,
    /// With the shaders that it is of.
    tracing: Option<(Arc<Sources>, Tracing)>,
    asked: Option<(Arc<Pictures>, [u32; 2])>,
    tracer: Tracer,
}

impl SourceTab {
    /// It starts on the stage that the student has to fill in.
    pub(crate) fn new(assignment: &Assignment, sources: &Sources, wake: Wake) -> Self {
        let has_work = |stage: Stage| assignment.exercise.starter[stage].contains("TODO");
        let stage = if has_work(Stage::Vertex) && !has_work(Stage::Fragment) { Stage::Vertex } else { Stage::Fragment };
        Self {
            is_open: false,
            is_called_for: false,
            stage,
            scroll_to: line_of_main(&sources[stage]),
            pin: [0.5, 0.5],
            pictured: None,
            tracing: None,
            asked: None,
            tracer: tracer::spawn(assignment, wake),
        }
    }

    pub(crate) fn show(&mut self, stage: Stage, line: Option<usize>, sources: &Sources) {
        (self.stage, self.scroll_to) = (stage, line.or_else(|| line_of_main(&sources[stage])));
    }

    /// Nothing is traced while the tab is closed.
    pub(crate) fn ask(&mut self, pictures: &Arc<Pictures>, pointer: Option<[f32; 2]>) {
        let pixel = pictures.view.pixel_at(pointer.unwrap_or(self.pin));
        let is_asked = self.asked.as_ref().is_some_and(|(known, at)| Arc::ptr_eq(known, pictures) && *at == pixel);
        if self.is_open && !is_asked && pictures.problem.is_none() {
            let is_other_shader =
                self.asked.as_ref().is_some_and(|(known, _)| known.view.sources != pictures.view.sources);
            let request = self.asked.insert((pictures.clone(), pixel)).clone();
            if is_other_shader { self.tracer.interrupt_with(request) } else { self.tracer.send(request) }
        }
    }

    pub(crate) fn update(&mut self) -> Result<()> {
        if let (Some(tracing), Some((pictures, _))) = (self.tracer.receive(), &self.asked) {
            self.tracing = Some((pictures.view.sources.clone(), tracing?));
        }
        Ok(())
    }

    /// `None` until these very shaders have been traced, since other ones have other lines.
    pub(crate) fn tracing_of(&self, sources: &Arc<Sources>) -> Option<&Tracing> {
        self.tracing.as_ref().filter(|(traced, _)| traced == sources).map(|(_, tracing)| tracing)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.tracer.is_busy()
    }
}

fn line_of_main(text: &str) -> Option<usize> {
    text.lines().position(|line| line.contains("void main")).map(|index| index + 1)
}
