//! The viewer's state, kept in step with the files on disk and the two background threads.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use engine::exercise::CASE_SIZE;
use engine::files;
use engine::glsl::Sources;
use engine::grade::Verdict;
use notify::{PollWatcher, RecursiveMode, Watcher};

use crate::Assignment;
use crate::canvas::{Comparison, Mode};
use crate::examiner::{self, Examiner};
use crate::mailbox::Wake;
use crate::overlay::Overlays;
use crate::painter::{self, Order, Painter, Painting, View};
use crate::stage::Stage;

/// While the scene moves, pictures that would take longer are drawn smaller and stretched.
const MOVING_PICTURE_SECONDS: f32 = 0.025;

pub(crate) struct Workbench {
    pub assignment: Assignment,
    pub stage: Stage,
    pub sources: Arc<Sources>,
    pub verdict: Option<Verdict>,
    pub painting: Option<Painting>,
    /// The comparison as it was chosen; see [`Self::mode`].
    pub comparison: Comparison,
    pub overlays: Overlays,
    pub hints_open: usize,
    /// When the scene's time was last moved on, while it plays.
    pub playing: Option<Instant>,
    pub problems: Problems,
    /// What the last action did, such as where a screenshot went.
    pub notice: String,
    painter: Painter,
    examiner: Examiner,
    ordered: Option<Order>,
    seconds_a_pixel: f32,
    scene_text: Option<String>,
    files_changed: Arc<AtomicBool>,
    _watcher: PollWatcher,
}

/// What has gone wrong outside the shader's own code. Each is cleared when it is mended.
#[derive(Default)]
pub(crate) struct Problems {
    pub reading: Option<String>,
    pub scene: Option<String>,
    pub drawing: Option<String>,
    pub grading: Option<String>,
}

impl Workbench {
    pub(crate) fn new(assignment: Assignment, wake: Wake) -> Result<Self> {
        let files_changed = Arc::new(AtomicBool::new(false));
        let watcher = watch(&assignment, files_changed.clone(), wake.clone())?;
        let sources = Arc::new(assignment.read_sources()?);
        let mut examiner = examiner::spawn(&assignment, wake.clone());
        examiner.send(sources.clone());
        Ok(Self {
            stage: Stage::new(&assignment)?,
            sources,
            verdict: None,
            painting: None,
            comparison: Comparison::default(),
            overlays: Overlays::default(),
            hints_open: 0,
            playing: None,
            problems: Problems::default(),
            notice: String::new(),
            painter: painter::spawn(&assignment, wake),
            examiner,
            ordered: None,
            seconds_a_pixel: 0.0,
            scene_text: assignment.scene_file.as_deref().and_then(|path| files::read_text(path).ok()),
            files_changed,
            _watcher: watcher,
            assignment,
        })
    }

    /// Takes in saved files, finished work and the passing of time.
    pub(crate) fn update(&mut self) {
        if self.files_changed.swap(false, Ordering::Relaxed) {
            self.reload_shaders();
            self.reload_scene();
        }
        if let Some(verdict) = self.examiner.receive() {
            self.verdict = noted(verdict, &mut self.problems.grading);
            self.verdict.iter().for_each(|verdict| self.assignment.print(verdict));
        }
        if let Some(painting) = self.painter.receive().and_then(|painting| noted(painting, &mut self.problems.drawing))
        {
            self.seconds_a_pixel = painting.pictures.seconds_a_pixel.unwrap_or(self.seconds_a_pixel);
            self.painting = Some(painting);
        }
        if let Some(since) = &mut self.playing {
            self.stage.setup.scene.time += std::mem::replace(since, Instant::now()).elapsed().as_secs_f32();
        }
    }

    /// Asks for the pictures that fill a pane of `size` pixels. `pointer` is in shares of the pane.
    pub(crate) fn order(&mut self, size: [u32; 2], pointer: Option<[f32; 2]>, is_moving: bool) {
        let baked_case = self.baked_case();
        let seconds = self.seconds_a_pixel * (size[0] * size[1]) as f32;
        // In steps, since a new size costs the worker a new target.
        let shrink = if is_moving {
            (2.0 * (seconds / MOVING_PICTURE_SECONDS).sqrt()).ceil().clamp(2.0, 12.0) / 2.0
        } else {
            1.0
        };
        let size =
            if baked_case.is_some() { CASE_SIZE } else { size.map(|length| ((length as f32 / shrink) as u32).max(1)) };
        let view = View {
            sources: self.sources.clone(),
            setup: self.stage.setup.clone(),
            own_values: self.stage.own_values.clone(),
            size,
            mode: self.mode(),
            baked_case,
        };
        let probe =
            pointer.map(|shares| [0, 1].map(|axis| ((shares[axis] * size[axis] as f32) as u32).min(size[axis] - 1)));
        let order = Order { view, probe };
        match self.ordered.replace(order.clone()) {
            Some(last) if last == order => {}
            Some(last) if last.view.sources != self.sources => self.painter.interrupt_with(order),
            _ => self.painter.send(order),
        }
    }

    /// A hand-out has the goal only in the public cases, and shows the student's picture alone elsewhere.
    pub(crate) fn mode(&self) -> Mode {
        if self.is_hand_out() && !self.stage.is_at_case() { Mode::Mine } else { self.comparison.mode }
    }

    pub(crate) fn choose_mode(&mut self, mode: Mode) {
        self.comparison.mode = mode;
        if self.mode() != mode {
            self.load_case(self.stage.case);
        }
    }

    pub(crate) fn load_case(&mut self, case: usize) {
        self.stage.load_case(case);
        self.playing = None;
        self.stage.own_values.clear();
    }

    pub(crate) fn toggle_playing(&mut self) {
        self.playing = self.playing.is_none().then(Instant::now);
    }

    pub(crate) fn is_hand_out(&self) -> bool {
        self.assignment.exercise.key.solution.is_none()
    }

    pub(crate) fn baked_case(&self) -> Option<usize> {
        (self.is_hand_out() && self.mode() != Mode::Mine).then_some(self.stage.case)
    }

    pub(crate) fn is_painting(&self) -> bool {
        self.painter.is_busy()
    }

    pub(crate) fn is_grading(&self) -> bool {
        self.examiner.is_busy()
    }

    fn reload_shaders(&mut self) {
        let read = noted(self.assignment.read_sources(), &mut self.problems.reading);
        if let Some(sources) = read.filter(|sources| *sources != *self.sources) {
            self.sources = Arc::new(sources);
            self.examiner.interrupt_with(self.sources.clone());
        }
    }

    fn reload_scene(&mut self) {
        let text = self.stage.scene_file.as_deref().and_then(|path| files::read_text(path).ok());
        if text != self.scene_text {
            self.scene_text = text;
            noted(self.stage.load_scene_file(), &mut self.problems.scene);
            self.problems.scene.iter().for_each(|problem| eprintln!("error: {problem}"));
        }
    }
}

/// The value, or else the error's words in `problem`.
pub(crate) fn noted<T>(result: Result<T>, problem: &mut Option<String>) -> Option<T> {
    *problem = result.as_ref().err().map(|error: &Error| engine::text::printable(&format!("{error:#}")));
    result.ok()
}

/// Polls the files' contents, which also works where editors save by rename, where a mount sends
/// no events, and where two saves fall within one tick of its clock.
fn watch(assignment: &Assignment, changed: Arc<AtomicBool>, wake: Wake) -> Result<PollWatcher> {
    let on_change = move |_| {
        // An editor may have emptied or moved the file, and be about to write it.
        std::thread::sleep(Duration::from_millis(25));
        changed.store(true, Ordering::Relaxed);
        wake();
    };
    let config = notify::Config::default().with_poll_interval(Duration::from_millis(100)).with_compare_contents(true);
    let mut watcher = PollWatcher::new(on_change, config)?;
    let mut paths: Vec<PathBuf> =
        assignment.exercise.shader_files(&assignment.shaders)?.into_iter().map(|(_, path)| path).collect();
    // A missing stage may yet appear.
    if paths.len() < 2 {
        paths = vec![assignment.shaders.clone()];
    }
    paths.iter().chain(&assignment.scene_file).try_for_each(|path| watcher.watch(path, RecursiveMode::NonRecursive))?;
    Ok(watcher)
}
