//! The workbench off screen, with a pointer to drive it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exercise::{Course, Exercise, MANIFEST, Setup};
use glam::Vec2;
use glium::Texture2d;
use glium::backend::Context;
use glium::texture::RawImage2d;
use glsl::{Sources, Stage};
use grade::{Backend, Judge, Output, bake};
use host::{Launch, Tuning, Worker};
use imgui::MouseButton;
use render::headless_context;
use scene::Picture;
use tempfile::TempDir;
use viewer::{Area, Assignment, CourseSource, Gui};

pub fn course() -> Course {
    Course::above(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn exercise(name: &str) -> Exercise {
    course().load(course().find(name).unwrap()).unwrap()
}

/// The solution of ex08-toon, with an edit of its fragment stage.
pub fn toon(find: &str, replace: &str) -> Sources {
    let mut sources = exercise("toon").solution().unwrap().sources.clone();
    assert!(sources.main()[Stage::Fragment].contains(find));
    sources.main_mut()[Stage::Fragment] = sources.main()[Stage::Fragment].replace(find, replace);
    sources
}

/// The exercise as students get it, in a folder of its own.
pub fn hand_out(name: &str, folder: &Path) -> Exercise {
    let full = Arc::new(exercise(name));
    let copy = folder.join(&full.name);
    bake(&Judge::new(full.clone()), &course(), &mut grading_worker(), &copy).unwrap();
    std::fs::copy(full.folder.join(MANIFEST), copy.join(MANIFEST)).unwrap();
    Exercise::load(&copy, folder).unwrap()
}

/// The first widget's text that starts so.
#[track_caller]
pub fn starting(desk: &Desk, start: &str) -> String {
    desk.text()
        .lines()
        .find(|line| line.starts_with(start))
        .unwrap_or_else(|| panic!("no `{start}` in:\n{}", desk.text()))
        .to_owned()
}

pub fn numbers(text: &str) -> Vec<f32> {
    text.split([' ', '(', ')', ',']).filter_map(|word| word.parse().ok()).collect()
}

pub fn grading_worker() -> Worker {
    Worker::new(Launch::this_program(Tuning::Grading).unwrap())
}

pub fn as_graded(exercise: &Exercise, sources: &Sources, setup: &Setup, size: [u32; 2]) -> Arc<Picture> {
    let frames = vec![Arc::new(exercise.frame(setup, size))];
    grading_worker()
        .draw_trusted("the shader", exercise.stem(), sources, frames, Output::Pictures)
        .unwrap()
        .pictures
        .remove(0)
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Desk {
    pub gui: Gui,
    pub exercise: Arc<Exercise>,
    screen: Texture2d,
    scale: f32,
    folder: TempDir,
}

impl Desk {
    pub fn toon(sources: &Sources) -> Self {
        Self::open(exercise("toon"), sources, 1.0, |_| {})
    }

    pub fn open(exercise: Exercise, sources: &Sources, scale: f32, adjust: impl FnOnce(&mut Assignment)) -> Self {
        thread_local!(static CONTEXT: &'static Rc<Context> = Box::leak(Box::new(headless_context().unwrap())));
        let (context, folder, exercise) =
            (CONTEXT.with(|context| *context), tempfile::tempdir().unwrap(), Arc::new(exercise));
        sources.write(folder.path(), exercise.stem()).unwrap();
        // Every exercise's shaders lie in the one folder.
        let shaders = folder.path().to_owned();
        let assign = move |exercise: Arc<Exercise>| Assignment {
            lesson: exercise.folder.join("README.md"),
            exercise,
            shaders: shaders.clone(),
            screenshots: shaders.join("screenshots"),
            case: None,
            pass: None,
            model: None,
            scene_file: None,
            next: None,
            launch: Launch::this_program(Tuning::Viewing).unwrap(),
        };
        let mut assignment = assign(exercise.clone());
        adjust(&mut assignment);
        let course_source = CourseSource {
            course: course().into(),
            assign: Arc::new(move |listing, _| Ok(assign(course().load(listing)?.into()))),
        };
        let mut gui = Gui::new(context, course_source, assignment, scale, || {}).unwrap();
        (gui.io().display_size, gui.io().display_framebuffer_scale) = ([1280.0, 720.0], [scale; 2]);
        let screen = Texture2d::empty(context, (1280.0 * scale) as u32, (720.0 * scale) as u32).unwrap();
        let mut desk = Self { gui, exercise, screen, scale, folder };
        wait_until("it is graded", || !desk.settle().gui.is_grading());
        desk.settle();
        desk
    }

    /// For the layout only: the texture that is drawn to keeps its size.
    pub fn resize(&mut self, size: [f32; 2]) -> &mut Self {
        self.gui.io().display_size = size;
        self.settle().settle()
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join(inside)
    }

    /// By rename, as many editors do.
    pub fn save(&self, sources: &Sources) {
        sources.write(self.folder.path(), self.exercise.stem()).unwrap();
    }

    pub fn frame(&mut self) {
        // So long that no two clicks are a double click.
        self.gui.io().delta_time = 0.2;
        self.gui.frame(&mut self.screen.as_surface()).unwrap();
    }

    /// Until the input has been taken and its picture is shown.
    pub fn settle(&mut self) -> &mut Self {
        (0..3).for_each(|_| self.frame());
        wait_until("it is drawn", || {
            self.frame();
            !self.gui.is_painting()
        });
        self.frame();
        self
    }

    pub fn text(&self) -> String {
        self.gui.widgets().iter().map(|widget| format!("{}\n", widget.text)).collect()
    }

    #[track_caller]
    pub fn shows(&self, parts: &[&str]) {
        parts.iter().for_each(|part| assert!(self.text().contains(part), "no `{part}` in:\n{}", self.text()));
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        wait_until(&format!("the panel shows `{text}`"), || {
            self.frame();
            self.text().contains(text)
        });
        self.settle()
    }

    #[track_caller]
    pub fn area(&self, text: &str) -> Area {
        let widget = self.gui.widgets().iter().find(|widget| widget.text == text);
        widget.unwrap_or_else(|| panic!("no `{text}` in:\n{}", self.text())).area
    }

    pub fn point(&mut self, at: Vec2) -> &mut Self {
        self.gui.io().add_mouse_pos_event(at.into());
        self.settle()
    }

    pub fn drag(&mut self, button: MouseButton, from: Vec2, by: Vec2) -> &mut Self {
        for (at, down) in [(from, true), (from + by, false)] {
            self.gui.io().add_mouse_pos_event(at.into());
            (0..2).for_each(|_| self.frame());
            self.gui.io().add_mouse_button_event(button, down);
            self.frame();
        }
        self.point(Vec2::ZERO)
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.click_along(text, 0.5)
    }

    /// At this share of the widget's width, as on a slider.
    #[track_caller]
    pub fn click_along(&mut self, text: &str, share: f32) -> &mut Self {
        self.drag(MouseButton::Left, self.area(text).at(Vec2::new(share, 0.5)), Vec2::ZERO)
    }

    /// What is on the screen where this widget is.
    #[track_caller]
    pub fn pixels(&self, text: &str) -> Picture {
        let (area, screen): (Area, RawImage2d<'_, u8>) = (self.area(text), self.screen.read());
        let [[left, top], [width, height]] =
            [area.min, area.size].map(|corner| (corner * self.scale).round().as_uvec2().to_array());
        let rows = screen.data.chunks(4 * screen.width as usize).rev().skip(top as usize).take(height as usize);
        let pixels = rows.flat_map(|row| row.chunks(4).skip(left as usize).take(width as usize));
        Picture::new([width, height], pixels.flat_map(|pixel| &pixel[..3]).copied().collect())
    }

    pub fn picture_saved(&self, number: u32) -> Picture {
        Picture::open(&self.path(&format!("screenshots/{}-{number}.png", self.exercise.name))).unwrap()
    }

    pub fn picture(&self) -> Picture {
        self.pixels("picture")
    }

    /// Whether the picture is what the grader draws from these shaders, to within one level.
    pub fn pictures(&self, widget: &str, sources: &Sources, setup: &Setup) -> bool {
        let shown = self.pixels(widget);
        let graded = as_graded(&self.exercise, sources, setup, shown.size());
        shown.rgb().iter().zip(graded.rgb()).filter(|(a, b)| a.abs_diff(**b) > 1).count() <= 12
    }

    /// The numbers on the line that starts so.
    #[track_caller]
    pub fn numbers(&self, start: &str) -> Vec<f32> {
        let text = self.text();
        let line = text
            .lines()
            .find_map(|line| line.strip_prefix(start))
            .unwrap_or_else(|| panic!("no `{start}` in:\n{text}"));
        line.split_whitespace().map(|word| word.parse().unwrap_or_else(|_| panic!("{line}"))).collect()
    }
}
