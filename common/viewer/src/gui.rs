//! The whole workbench on any surface: a window's, or a test's texture.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use base::files;
use exercise::baked;
use glium::Surface;
use glium::backend::Context;
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, SamplerWrapFunction};
use imgui_glium_renderer::{Renderer, Texture};

use crate::compositor::{Compositor, Presentation};
use crate::figures::Figures;
use crate::jobs::background::Wake;
use crate::panel::{self, CANVAS_TEXTURE, Divider, Fonts, Widget};
use crate::state::assignment::Assignment;
use crate::state::course::{CourseSource, CourseState};
use crate::state::workbench::{Workbench, value_or_problem};

pub struct Gui {
    imgui: imgui::Context,
    renderer: Renderer,
    fonts: Fonts,
    canvas: Compositor,
    figures: Figures,
    divider: Divider,
    course_state: CourseState,
    bench: Workbench,
    wake: Wake,
    widgets: Vec<Widget>,
}

impl Gui {
    /// `wake` is called, from another thread, when a frame would show something new.
    pub fn new(
        context: &Rc<Context>,
        course_source: CourseSource,
        assignment: Assignment,
        scale: f32,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let wake: Wake = Arc::new(wake);
        let course_state = CourseState::new(course_source, &assignment, wake.clone());
        let bench = Workbench::new(assignment, wake.clone())?;
        let mut imgui = imgui::Context::create();
        imgui.set_ini_filename(None);
        panel::apply_style(imgui.style_mut());
        let fonts = Fonts::load(&mut imgui, scale);
        let renderer = Renderer::new(&mut imgui, context)?;
        let canvas = Compositor::new(context)?;
        let figures = Figures::new(context);
        let divider = Divider::default();
        Ok(Self { imgui, renderer, fonts, canvas, figures, divider, course_state, bench, wake, widgets: Vec::new() })
    }

    pub fn io(&mut self) -> &mut imgui::Io {
        self.imgui.io_mut()
    }

    pub(crate) fn imgui(&mut self) -> &mut imgui::Context {
        &mut self.imgui
    }

    pub(crate) fn rescale(&mut self, scale: f32) -> Result<()> {
        self.fonts = Fonts::load(&mut self.imgui, scale);
        Ok(self.renderer.reload_font_texture(&mut self.imgui)?)
    }

    /// Takes the input since the last frame, and draws.
    pub fn frame(&mut self, surface: &mut impl Surface) -> Result<()> {
        let bench = &mut self.bench;
        bench.update();
        self.course_state.update();
        if let Some(verdict) = &bench.verdict {
            self.course_state.record(&bench.assignment.exercise.name, verdict.clone());
        }
        let scale: f32 = self.imgui.io().display_framebuffer_scale[0];
        self.figures.update(bench.lesson.as_ref(), scale, self.renderer.textures());
        let ui = self.imgui.new_frame();
        let outcome = panel::show(ui, self.fonts, &self.figures, &mut self.divider, &mut self.course_state, bench);
        self.widgets = outcome.widgets;
        if let Some(painting) = &bench.painting {
            // A new mode shows only when its pictures have come.
            let presentation = Presentation { mode: painting.pictures.view.mode, ..bench.presentation };
            self.canvas.show(&bench.assignment.exercise, &painting.pictures, presentation, bench.overlays)?;
        }
        if outcome.screenshot {
            self.bench.notice = self.save_screenshot().unwrap_or_else(|error| format!("{error:#}"));
        }

        if let Some(listing) = outcome.opened {
            self.open(listing);
        }

        // Nearest, so that what the window shows is what the worker drew. A sharp baked picture fits no pane exactly.
        let is_fitted =
            self.bench.painting.as_ref().is_some_and(|painting| painting.pictures.view.size == baked::SHARP_SIZE);
        let sampler = SamplerBehavior {
            minify_filter: if is_fitted { MinifySamplerFilter::Linear } else { MinifySamplerFilter::Nearest },
            magnify_filter: if is_fitted { MagnifySamplerFilter::Linear } else { MagnifySamplerFilter::Nearest },
            wrap_function: [SamplerWrapFunction::Clamp; 3].into(),
            ..SamplerBehavior::default()
        };
        self.renderer.textures().replace(CANVAS_TEXTURE, Texture { texture: self.canvas.texture.clone(), sampler });
        // Clearing is far cheaper than drawing a background. With the sRGB flag the colour is written as it is.
        surface.clear(None, Some(panel::BACKGROUND.into()), true, None, None);
        let draw_data = self.imgui.render();
        // imgui aborts on a frame with no draw lists.
        if draw_data.draw_lists_count() > 0 {
            self.renderer.render(surface, draw_data)?;
        }
        Ok(())
    }

    /// Everything that the last frame showed, by its text.
    pub fn widgets(&self) -> &[Widget] {
        &self.widgets
    }

    pub fn is_painting(&self) -> bool {
        self.bench.is_painting()
    }

    pub fn is_grading(&self) -> bool {
        self.bench.is_grading()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.bench.playing.is_some()
    }

    pub(crate) fn title(&self) -> String {
        let verdict =
            self.bench.verdict.iter().map(|verdict| format!(": {}, {}", verdict.status.name(), verdict.score()));
        self.bench.assignment.exercise.name.clone() + &verdict.collect::<String>()
    }

    /// The exercise that is open stays if the other does not load.
    fn open(&mut self, listing: usize) {
        let bench =
            self.course_state.open(listing).and_then(|assignment| Workbench::new(assignment, self.wake.clone()));
        if let Some(mut bench) = value_or_problem(bench, &mut self.course_state.problem) {
            bench.presentation = self.bench.presentation;
            bench.overlays = self.bench.overlays;
            if self.bench.lesson.is_some() {
                bench.toggle_lesson();
            }
            self.bench = bench;
        }
    }

    fn save_screenshot(&self) -> Result<String> {
        let Assignment { screenshots, exercise, .. } = &self.bench.assignment;
        let path = files::first_free(|count| screenshots.join(format!("{}-{count}.png", exercise.name)));
        files::write(&path, self.canvas.picture().small_png())?;
        Ok(format!("Saved {}", path.display()))
    }
}
