//! The worker process's own side: OpenGL on the main thread, one job at a time.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use anyhow::Result;

use super::protocol::{self, Drawn, GREETING, Hello, Job, Output, Reply, Request, WORKER_ARGUMENT};
use crate::glsl::{Shader, Sources};
use crate::mend::{self, Formula, FormulaSource, Inspected};
use crate::render::{Program, Renderer, headless_context};

const KEPT_PROGRAMS: usize = 48;
/// The evaluator recurses, to a depth that it limits.
const EXAMINER_STACK_BYTES: usize = 32 << 20;

struct Server {
    renderer: Renderer,
    kept: VecDeque<(Sources, Program)>,
    /// The shader that was seen last is the one that is examined or inspected next.
    last_shader: Option<(Sources, Arc<Shader>)>,
    formula: Option<(blake3::Hash, Option<Formula>)>,
}

/// Call this first in `main`. In a worker it never returns.
pub fn serve_if_worker() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == WORKER_ARGUMENT) {
        // The only error is a closed pipe, and then there is nobody to tell.
        let _ = serve();
        exit_now();
    }
}

/// Call this before handling many pictures: glibc otherwise hands each one's memory back to the system, and
/// faults it in again.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_TRIM_THRESHOLD, 256 << 20), (libc::M_MMAP_THRESHOLD, 32 << 20)] {
        // SAFETY: the call takes no pointer, and both settings only steer where later blocks come from.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

fn serve() -> io::Result<()> {
    keep_freed_memory();
    let (jobs, inbox) = mpsc::channel::<Request>();
    // The pipe closes however the parent ends, so no worker outlives it, not even inside an endless loop.
    std::thread::spawn(move || {
        while let Ok(job) = protocol::receive(&mut io::stdin().lock()) {
            let _ = jobs.send(job);
        }
        exit_now();
    });

    let renderer = headless_context().map(Renderer::new);
    limit_memory();
    let hello: Hello = renderer.as_ref().map(Renderer::name).map_err(|error| format!("{error:#}"));
    let mut out = unbuffered_stdout()?;
    out.write_all(GREETING)?;
    protocol::send(&mut out, &hello)?;
    let Ok(renderer) = renderer else { return Ok(()) };

    let mut server = Server { renderer, kept: VecDeque::new(), last_shader: None, formula: None };
    for request in inbox {
        let reply = match request {
            Request::Draw(job) => server.draw(job, &mut out),
            Request::Examine(inquiry) => {
                server.evaluate(&inquiry.sources, Some(&inquiry.formula), |shader, formula| {
                    let both = shader.zip(formula);
                    Ok(Reply::Examined(
                        both.map(|(shader, formula)| mend::examine(formula, shader, &inquiry)).unwrap_or_default(),
                    ))
                })
            }
            Request::Inspect(asked) => server.evaluate(&asked.sources, asked.formula.as_ref(), |shader, formula| {
                Ok(Reply::Inspected(
                    shader.map_or(Ok(Inspected::NotFollowed), |shader| mend::inspect(shader, &asked, formula))?,
                ))
            }),
        };
        protocol::send(&mut out, &reply.unwrap_or_else(|error| Reply::Broken(format!("{error:#}"))))?;
    }
    Ok(())
}

/// Their errors are those in which the shader has no part.
impl Server {
    fn draw(&mut self, job: Job, out: &mut impl Write) -> Result<Reply> {
        let known =
            self.kept.iter().position(|(sources, _)| *sources == job.sources).and_then(|index| self.kept.remove(index));
        let program = match known.map_or_else(|| self.renderer.compile(&job.sources), |(_, program)| Ok(program)) {
            Ok(program) => program,
            Err(refusal) => return Ok(Reply::Refused(refusal)),
        };
        job.frames.iter().try_for_each(|frame| self.renderer.upload(frame))?;
        let reply =
            run(&mut self.renderer, &program, &job, out).unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
        if job.keep {
            self.kept.push_front((job.sources, program));
            self.kept.truncate(KEPT_PROGRAMS);
        } else {
            self.last_shader = Some((job.sources, program.shader));
        }
        Ok(reply)
    }

    /// Gives `work` the parsed shader and the formula, where there are any.
    fn evaluate(
        &mut self,
        sources: &Sources,
        source: Option<&FormulaSource>,
        work: impl FnOnce(Option<&Shader>, Option<&Formula>) -> Result<Reply> + Send,
    ) -> Result<Reply> {
        let (last_shader, kept_formula) = (&mut self.last_shader, &mut self.formula);
        let work = || -> Result<Reply> {
            if let Some(source) =
                source.filter(|source| kept_formula.as_ref().is_none_or(|(hash, _)| *hash != source.hash))
            {
                *kept_formula = Some((source.hash, source.formula()?));
            }
            if last_shader.as_ref().is_none_or(|(known, _)| known != sources) {
                *last_shader = Shader::new(sources).ok().map(|shader| (sources.clone(), Arc::new(shader)));
            }
            let formula = kept_formula.as_ref().and_then(|(_, formula)| formula.as_ref()).filter(|_| source.is_some());
            work(last_shader.as_ref().map(|(_, shader)| &**shader), formula)
        };
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(EXAMINER_STACK_BYTES).spawn_scoped(scope, work)?;
            thread.join().unwrap_or_else(|_| Ok(Reply::Failed("the examination panicked".to_owned())))
        })
    }
}

fn run(renderer: &mut Renderer, program: &Program, job: &Job, out: &mut impl Write) -> Result<Reply> {
    let faults = job.frames.first().map(|frame| program.type_faults(frame)).unwrap_or_default();
    if !faults.is_empty() {
        return Ok(Reply::Refused(faults.into()));
    }
    let unwritten_outputs = program.shader.unwritten_outputs();
    let mut drawn = Drawn { uniforms: program.uniforms.clone(), unwritten_outputs, ..Drawn::default() };
    for (index, frame) in job.frames.iter().enumerate() {
        let start = Instant::now();
        match job.output {
            Output::Pictures => protocol::send(out, &Reply::Picture(renderer.picture(program, frame)?))?,
            Output::Floats => drawn.floats.push(renderer.floats(program, frame, None)?),
            Output::Probe(pixel) => drawn.floats.push(renderer.floats(program, frame, Some(pixel))?),
            Output::Discard => drop(renderer.picture(program, frame)?),
        }
        if index > 0 {
            drawn.slowest_frame = drawn.slowest_frame.max(start.elapsed());
        }
    }
    Ok(Reply::Done(drawn))
}

/// Rust's own standard output searches every write for a line end.
#[cfg(unix)]
fn unbuffered_stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    Ok(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
fn unbuffered_stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

/// Lets a shader take 1 GiB beyond what the driver has taken to start, which grows with the core count.
#[cfg(target_os = "linux")]
fn limit_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.lines().find_map(|line| line.strip_prefix("VmData:")?.trim().strip_suffix(" kB"));
    let in_use: libc::rlim_t = field.and_then(|kib| kib.parse::<libc::rlim_t>().ok()).unwrap_or(0) * 1024;
    for (resource, bytes) in [(libc::RLIMIT_DATA, in_use + (1 << 30)), (libc::RLIMIT_CORE, 0)] {
        // SAFETY: the call only reads the struct. If it fails, a lower limit is in force already.
        unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes }) };
    }
}

#[cfg(not(target_os = "linux"))]
fn limit_memory() {}

/// Skips the driver's exit handlers, which would wait for a shader that is still running.
fn exit_now() -> ! {
    #[cfg(unix)]
    // SAFETY: `_exit` takes no pointer and may be called from any thread at any time.
    unsafe {
        libc::_exit(0)
    }
    #[cfg(not(unix))]
    std::process::exit(0)
}
