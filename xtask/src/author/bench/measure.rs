//! The wall time of a command, and the peak memory of it and its workers together.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub(super) struct Measured {
    pub time: Duration,
    /// 0 on a system without `/proc`.
    peak_kib: u64,
}

impl Measured {
    pub(super) fn memory(&self) -> String {
        match self.peak_kib {
            0 => "memory is not measured on this system".to_owned(),
            kib => format!("peak memory {} MB, workers included", kib * 1024 / 1_000_000),
        }
    }
}

pub(super) fn measure(command: &mut Command) -> Result<Measured> {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let (id, (running, ended)) = (child.id(), mpsc::channel::<()>());
    let sampler = std::thread::spawn(move || {
        let ticks = std::iter::repeat_with(|| ended.recv_timeout(Duration::from_millis(100)));
        ticks.take_while(|tick| *tick == Err(RecvTimeoutError::Timeout)).map(|_| family_kib(id)).max().unwrap_or(0)
    });
    let output = child.wait_with_output()?;
    let time = start.elapsed();
    drop(running);
    ensure!(output.status.success(), "the grader failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(Measured { time, peak_kib: sampler.join().unwrap_or(0) })
}

/// The resident memory of a process and its children. Shared libraries count once in each.
fn family_kib(parent: u32) -> u64 {
    let statuses = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| fs::read_to_string(entry.path().join("status")).ok());
    let resident = statuses.filter_map(|status| {
        let field = |name: &str| {
            status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse::<u64>().ok())
        };
        [field("Pid:")?, field("PPid:")?].contains(&u64::from(parent)).then(|| field("VmRSS:"))?
    });
    resident.sum()
}
