//! The pictures of the goal, the starter or a mistake: each drawn at most once, and only when needed.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::exercise::{Frame, Origin, Tolerance};
use crate::glsl::Sources;
use crate::render::{ActiveUniform, PackedPicture, Picture};
use crate::worker::{Drawn, Failure, Job, Output, Worker};

/// References are trusted, and their time is not the student's.
const LIMIT: Duration = Duration::from_secs(300);

pub struct Reference {
    /// For errors: "the solution of ex08-toon".
    what: String,
    stem: String,
    origin: Origin,
    frames: Arc<[Arc<Frame>]>,
    pictures: Vec<OnceLock<Kept>>,
    is_packed: bool,
    uniforms: OnceLock<Vec<ActiveUniform>>,
    drawing: Mutex<()>,
}

enum Kept {
    Whole(Arc<Picture>),
    Packed(PackedPicture),
}

impl Reference {
    pub(super) fn new(what: String, stem: &str, origin: Origin, frames: Arc<[Arc<Frame>]>) -> Self {
        let pictures = frames.iter().map(|_| OnceLock::new()).collect();
        Self {
            what,
            stem: stem.to_owned(),
            origin,
            frames,
            pictures,
            is_packed: false,
            uniforms: OnceLock::new(),
            drawing: Mutex::default(),
        }
    }

    /// For the mistakes, whose pictures would otherwise be most of the grader's memory.
    pub(super) fn packed(self) -> Self {
        Self { is_packed: true, ..self }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(super) fn is_drawn(&self, case: usize) -> bool {
        self.pictures[case].get().is_some()
    }

    /// Whether these cases pass the local check against `pictures`, which are by case.
    pub(super) fn agrees(
        &self,
        worker: &mut Worker,
        cases: &[usize],
        pictures: &[Arc<Picture>],
        tolerance: Tolerance,
    ) -> Result<bool> {
        self.draw(worker, cases)?;
        Ok(cases.iter().all(|&case| match self.kept(case) {
            Kept::Packed(packed) if packed.hash == pictures[case].hash() => true,
            kept => tolerance.agree(&kept.picture(), &pictures[case]),
        }))
    }

    /// The uniforms that the shader has, once any case has been drawn from it.
    pub(super) fn uniforms(&self) -> &[ActiveUniform] {
        self.uniforms.get().map_or(&[], Vec::as_slice)
    }

    pub fn all(&self, worker: &mut Worker) -> Result<Vec<Arc<Picture>>> {
        self.some(worker, &(0..self.frames.len()).collect::<Vec<usize>>())
    }

    pub fn some(&self, worker: &mut Worker, cases: &[usize]) -> Result<Vec<Arc<Picture>>> {
        self.draw(worker, cases)?;
        Ok(cases.iter().map(|&case| self.kept(case).picture()).collect())
    }

    fn kept(&self, case: usize) -> &Kept {
        self.pictures[case].get().expect("it is drawn first")
    }

    fn draw(&self, worker: &mut Worker, cases: &[usize]) -> Result<()> {
        let missing = || cases.iter().copied().filter(|&case| !self.is_drawn(case)).collect::<Vec<usize>>();
        if !missing().is_empty() {
            // Another thread may be drawing the very same pictures.
            let _turn = self.drawing.lock().expect("drawing does not panic");
            let missing = missing();
            for (&case, picture) in missing.iter().zip(self.fetch(worker, &missing)?) {
                let kept =
                    if self.is_packed { Kept::Packed(PackedPicture::new(&picture)) } else { Kept::Whole(picture) };
                self.pictures[case].get_or_init(|| kept);
            }
        }
        Ok(())
    }

    fn fetch(&self, worker: &mut Worker, cases: &[usize]) -> Result<Vec<Arc<Picture>>> {
        match &self.origin {
            _ if cases.is_empty() => Ok(Vec::new()),
            Origin::Pictures { paths, .. } => {
                let open = |&case: &usize| {
                    let picture = Picture::open(&paths[case])?;
                    ensure!(
                        picture.size() == self.frames[case].size(),
                        "{} is not the picture that was baked",
                        paths[case].display()
                    );
                    Ok(Arc::new(picture))
                };
                cases.iter().map(open).collect()
            }
            Origin::Shader(sources) => {
                let frames = cases.iter().map(|&case| self.frames[case].clone()).collect();
                let drawn = worker.draw_trusted(&self.what, &self.stem, sources, frames, Output::Pictures)?;
                self.uniforms.get_or_init(|| drawn.uniforms);
                Ok(drawn.pictures)
            }
        }
    }
}

impl Kept {
    fn picture(&self) -> Arc<Picture> {
        match self {
            Self::Whole(picture) => picture.clone(),
            Self::Packed(packed) => Arc::new(packed.unpacked()),
        }
    }
}

impl Worker {
    /// Draws one of the instructor's shaders, for which any failure is an error.
    pub fn draw_trusted(
        &mut self,
        what: &str,
        stem: &str,
        sources: &Sources,
        frames: Vec<Arc<Frame>>,
        output: Output,
    ) -> Result<Drawn> {
        let job = Job::kept(sources, frames, output);
        let mut crashes: u32 = 0;
        loop {
            match self.run(&job, LIMIT)? {
                Ok(drawn) => return Ok(drawn),
                // The system may have killed the worker for reasons of its own.
                Err(Failure::Crash(_)) if crashes < 3 => crashes += 1,
                Err(Failure::Crash(how)) => bail!("{what} crashes the driver ({how})"),
                Err(Failure::Refused(refusal)) => {
                    bail!("{what} does not compile:\n{}", refusal.describe(stem, sources))
                }
                Err(Failure::Timeout) => bail!("{what} takes over {} s to draw", LIMIT.as_secs()),
                Err(Failure::Cancelled) => bail!("drawing {what} was cancelled"),
            }
        }
    }
}
