//! Has a worker draw the student's picture and the goal, and read the pixel under the pointer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use engine::exercise::{Exercise, Frame, Origin, Setup, Value, baked};
use engine::glsl::Sources;
use engine::grade::Judge;
use engine::render::{ActiveUniform, FloatPicture, Picture};
use engine::scene::Hit;
use engine::worker::{Drawn, Failure, Job, Output, Worker};
use glam::Vec3;

use crate::Assignment;
use crate::canvas::Mode;
use crate::mailbox::{Mailbox, Wake};

/// A shader that takes longer for one picture is given up, so that the last good one can be shown again.
const LIMIT: Duration = Duration::from_secs(10);

pub(crate) type Painter = Mailbox<Order, Result<Painting>>;

#[derive(Clone, PartialEq)]
pub(crate) struct Order {
    pub view: View,
    /// In the picture's own pixels, from the top left.
    pub probe: Option<[u32; 2]>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct View {
    pub sources: Arc<Sources>,
    pub setup: Setup,
    /// Values for the uniforms that the student added.
    pub own_values: BTreeMap<String, Value>,
    pub size: [u32; 2],
    pub mode: Mode,
    /// In a hand-out: the case whose baked pictures stand in for the solution.
    pub baked_case: Option<usize>,
}

pub(crate) struct Painting {
    pub pictures: Arc<Pictures>,
    pub probe: Option<Probe>,
}

pub(crate) struct Pictures {
    pub view: View,
    /// Drawn by the last shader that worked; the bare background if none has.
    pub mine: Arc<Picture>,
    pub goal: Option<Arc<Picture>>,
    pub uniforms: Vec<ActiveUniform>,
    /// Why the saved shader is not the one that is shown.
    pub problem: Option<String>,
    /// What drawing cost, unless it included compiling.
    pub seconds_a_pixel: Option<f32>,
}

pub(crate) struct Probe {
    pub pixel: [u32; 2],
    pub mine: Option<Vec3>,
    pub goal: Option<Vec3>,
    pub hit: Option<Hit>,
}

struct Studio {
    judge: Judge,
    worker: Worker,
    good: Option<Compiled>,
    failed: Option<(Arc<Sources>, String)>,
    last: Option<Arc<Pictures>>,
    baked_floats: Option<(usize, FloatPicture)>,
}

#[derive(Clone)]
struct Compiled {
    sources: Arc<Sources>,
    uniforms: Vec<ActiveUniform>,
}

pub(crate) fn spawn(assignment: &Assignment, wake: Wake) -> Painter {
    let (judge, worker) = (Judge::new(assignment.exercise.clone()), Worker::new(assignment.launch.clone()));
    let mut studio = Studio { judge, worker, good: None, failed: None, last: None, baked_floats: None };
    Mailbox::spawn(studio.worker.cancel.clone(), wake, move |order: Order| studio.fill(order))
}

impl Studio {
    fn fill(&mut self, Order { view, probe }: Order) -> Result<Painting> {
        let frame = Arc::new(self.exercise().frame(&view.setup, view.size));
        let pictures = match self.last.clone().filter(|last| last.view == view) {
            Some(unchanged) => unchanged,
            None => Arc::new(self.paint(view, &frame)?),
        };
        self.last = Some(pictures.clone());
        let probe = probe.map(|pixel| self.probe(&pictures.view, &frame, pixel)).transpose()?;
        Ok(Painting { pictures, probe })
    }

    fn paint(&mut self, view: View, frame: &Arc<Frame>) -> Result<Pictures> {
        let start = Instant::now();
        let is_warm =
            self.last.as_ref().is_some_and(|last| last.view.sources == view.sources && last.view.mode == view.mode);
        let mine = self.paint_mine(&view, frame)?;
        let goal = match view.baked_case {
            _ if view.mode == Mode::Mine => None,
            Some(case) => self.judge.goal.some(&mut self.worker, &[case])?.pop(),
            None => self.draw_goal(frame, Output::Pictures)?.pictures.pop(),
        };
        let pixels = view.size[0] * view.size[1];
        let background =
            || frame.background.to_array().map(|channel| (channel * 255.0).round() as u8).repeat(pixels as usize);
        Ok(Pictures {
            mine: mine.unwrap_or_else(|| Arc::new(Picture::new(view.size, background()))),
            goal,
            uniforms: self.good.as_ref().map(|good| good.uniforms.clone()).unwrap_or_default(),
            problem: self.failed.as_ref().map(|(_, message)| message.clone()),
            seconds_a_pixel: is_warm.then(|| start.elapsed().as_secs_f32() / pixels as f32),
            view,
        })
    }

    /// With the saved shader or, failing that, with the last good one.
    fn paint_mine(&mut self, view: &View, frame: &Frame) -> Result<Option<Arc<Picture>>> {
        self.failed.take_if(|(sources, _)| *sources != view.sources);
        if self.failed.is_none() {
            match self.try_saved(view, frame)? {
                Ok(mut drawn) => return Ok(drawn.pictures.pop()),
                Err(failure) => {
                    let message = self.judge.failed_to_draw(&view.sources, failure, LIMIT)?.message;
                    self.failed = Some((view.sources.clone(), message));
                    self.good.take_if(|good| good.sources == view.sources);
                }
            }
        }
        Ok(self.draw_last_good(view, frame, Output::Pictures)?.pictures.pop())
    }

    fn try_saved(&mut self, view: &View, frame: &Frame) -> Result<Result<Drawn, Failure>> {
        let shader = match self.good.clone().filter(|good| good.sources == view.sources) {
            Some(known) => known,
            // Compiled first, to learn the types of the student's own uniforms.
            None => match self.worker.run(&job(&view.sources, Vec::new(), Output::Pictures), LIMIT)? {
                Ok(drawn) => Compiled { sources: view.sources.clone(), uniforms: drawn.uniforms },
                failed => return Ok(failed),
            },
        };
        let drawn = self.worker.run(&shader.job(view, frame, Output::Pictures), LIMIT)?;
        if drawn.is_ok() {
            self.good = Some(shader);
        }
        Ok(drawn)
    }

    /// Draws nothing if there is none, or if it fails this time.
    fn draw_last_good(&mut self, view: &View, frame: &Frame, output: Output) -> Result<Drawn> {
        let Some(good) = &self.good else { return Ok(Drawn::default()) };
        match self.worker.run(&good.job(view, frame, output), LIMIT)? {
            Err(Failure::Cancelled) => bail!("drawing was cancelled"),
            drawn => Ok(drawn.unwrap_or_default()),
        }
    }

    /// Draws nothing in a hand-out.
    fn draw_goal(&mut self, frame: &Arc<Frame>, output: Output) -> Result<Drawn> {
        let exercise = &*self.judge.exercise;
        let Origin::Shader(sources) = &exercise.key.goal else { return Ok(Drawn::default()) };
        self.worker.draw_trusted("the solution", exercise.stem(), sources, vec![frame.clone()], output)
    }

    fn probe(&mut self, view: &View, frame: &Arc<Frame>, pixel: [u32; 2]) -> Result<Probe> {
        let read = |drawn: Drawn| drawn.floats.first().map(|floats| floats.pixels[0]);
        let goal = match view.baked_case {
            Some(case) => Some(self.baked_floats(case)?.pixel(pixel)),
            None => read(self.draw_goal(frame, Output::Probe(pixel))?),
        };
        let mine = read(self.draw_last_good(view, frame, Output::Probe(pixel))?);
        Ok(Probe { pixel, mine, goal, hit: view.setup.scene.pick(view.size, pixel) })
    }

    fn baked_floats(&mut self, case: usize) -> Result<&FloatPicture> {
        let known = self.baked_floats.take().filter(|(kept, _)| *kept == case).map(|(_, floats)| floats);
        let floats =
            known.map_or_else(|| FloatPicture::open(&baked::floats_path(&self.exercise().folder, case)), Ok)?;
        Ok(&self.baked_floats.insert((case, floats)).1)
    }

    fn exercise(&self) -> &Exercise {
        &self.judge.exercise
    }
}

impl Compiled {
    fn job(&self, view: &View, frame: &Frame, output: Output) -> Job {
        let mut frame = frame.clone();
        let offered: Vec<String> = frame.offered().into_keys().map(String::from).collect();
        // A uniform that has been set stays set in the worker, so one that is untouched is set to its initial value.
        for uniform in self.uniforms.iter().filter(|uniform| !offered.contains(&uniform.name)) {
            let touched = view.own_values.get(&uniform.name).filter(|value| Some(value.kind()) == uniform.kind);
            frame
                .uniforms
                .extend(touched.cloned().or(uniform.initial_value()).map(|value| (uniform.name.clone(), value)));
        }
        job(&self.sources, vec![Arc::new(frame)], output)
    }
}

fn job(sources: &Sources, frames: Vec<Arc<Frame>>, output: Output) -> Job {
    Job { sources: sources.clone(), frames, output, keep: true }
}
