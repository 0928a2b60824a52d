//! The worker process's own side: OpenGL on the main thread, one job at a time.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::Result;

use super::protocol::{self, Drawn, GREETING, Hello, Job, Output, Reply, WORKER_ARGUMENT};
use crate::glsl::Sources;
use crate::render::{Program, Renderer, headless_context};

const KEPT_PROGRAMS: usize = 48;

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
    let (jobs, inbox) = mpsc::channel::<Job>();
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
    let Ok(mut renderer) = renderer else { return Ok(()) };

    let mut kept: VecDeque<(Sources, Program)> = VecDeque::new();
    for job in inbox {
        let known = kept.iter().position(|(sources, _)| *sources == job.sources).and_then(|index| kept.remove(index));
        let reply = match known.map_or_else(|| renderer.compile(&job.sources), |(_, program)| Ok(program)) {
            Err(faults) => Reply::Refused(faults),
            Ok(program) => {
                let reply = run(&mut renderer, &program, &job, &mut out);
                if job.keep {
                    kept.push_front((job.sources, program));
                    kept.truncate(KEPT_PROGRAMS);
                }
                reply.unwrap_or_else(|error| Reply::Broken(format!("{error:#}")))
            }
        };
        protocol::send(&mut out, &reply)?;
    }
    Ok(())
}

fn run(renderer: &mut Renderer, program: &Program, job: &Job, out: &mut impl Write) -> Result<Reply> {
    let faults = job.frames.first().map(|frame| program.type_faults(frame, &job.sources)).unwrap_or_default();
    if !faults.is_empty() {
        return Ok(Reply::Refused(faults));
    }
    let mut drawn = Drawn { uniforms: program.uniforms.clone(), ..Drawn::default() };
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
