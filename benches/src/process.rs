//! Runs a program, and tells what it cost.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};
use wait4::Wait4;

/// The cost of a process and its children.
#[derive(Clone, Copy)]
pub struct Usage {
    /// CPU time, the kernel's included.
    pub seconds: f64,
    /// Seconds by the wall clock.
    pub wall: f64,
    /// The peak of the resident set.
    pub bytes: f64,
}

impl Usage {
    pub const ENDLESS: Usage = Usage { seconds: f64::INFINITY, wall: f64::INFINITY, bytes: f64::INFINITY };

    pub fn min(self, other: Usage) -> Usage {
        Usage {
            seconds: self.seconds.min(other.seconds),
            wall: self.wall.min(other.wall),
            bytes: self.bytes.min(other.bytes),
        }
    }
}

/// Runs a command, which must succeed.
pub fn finish(command: &mut Command) -> Result<Usage> {
    finish_within(command, None)
}

/// The same, with its standard output sent to a file.
pub fn finish_into(command: &mut Command, output: &Path) -> Result<Usage> {
    finish(command.stdout(File::create(output)?))
}

/// A command that outlasts `limit` seconds of CPU time is stopped, and costs `Usage::ENDLESS`.
pub fn finish_within(command: &mut Command, limit: Option<u64>) -> Result<Usage> {
    let start = Instant::now();
    let mut child = command.stdin(Stdio::null()).spawn().with_context(|| format!("starting {command:?}"))?;
    if limit.is_some() {
        prlimit(Some(Pid::from_child(&child)), Resource::Cpu, Rlimit { current: limit, maximum: limit })?;
    }
    let end = child.wait4()?;
    let seconds = (end.rusage.utime + end.rusage.stime).as_secs_f64();
    let is_killed = end.status.signal() == Some(Signal::KILL.as_raw());
    if is_killed && limit.is_some_and(|limit| seconds > 0.9 * limit as f64) {
        return Ok(Usage::ENDLESS);
    }
    ensure!(end.status.success(), "{command:?} ended with {}", end.status);
    Ok(Usage { seconds, wall: start.elapsed().as_secs_f64(), bytes: end.rusage.maxrss as f64 })
}

/// The least cost of each of `N` sides, which take turns.
pub fn best_of<const N: usize>(rounds: u32, mut run: impl FnMut(usize) -> Result<Usage>) -> Result<[Usage; N]> {
    let mut best = [Usage::ENDLESS; N];
    for _ in 0..rounds {
        for (side, best) in best.iter_mut().enumerate() {
            *best = best.min(run(side)?);
        }
    }
    Ok(best)
}

/// The least value of each key that a program has reported through `meter`.
#[derive(Default)]
pub struct Figures(HashMap<String, f64>);

impl Figures {
    /// Runs the program once more.
    pub fn take(&mut self, program: &Path, shape: &str, size: usize, folder: &Path) -> Result<()> {
        let report = folder.join("figures.txt");
        finish_into(Command::new(program).args([shape, &size.to_string()]).arg(folder), &report)?;
        for line in std::fs::read_to_string(report)?.lines() {
            let (key, value) = line.split_once(' ').with_context(|| format!("not a figure: {line}"))?;
            let value: f64 = value.parse()?;
            self.0.entry(key.into()).and_modify(|best| *best = best.min(value)).or_insert(value);
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied()
    }

    pub fn require(&self, key: &str) -> Result<f64> {
        self.get(key).with_context(|| format!("a side did not measure `{key}`"))
    }
}

pub fn lines(path: &Path) -> Result<impl Iterator<Item = String>> {
    let file = File::open(path).with_context(|| format!("opening {}", path.display()))?;
    Ok(BufReader::new(file).lines().map_while(Result::ok))
}

/// The numbers in a file that has one on each line.
pub fn numbers(path: &Path) -> Result<Vec<f64>> {
    lines(path)?.map(|line| Ok(line.trim().parse()?)).collect()
}

/// Fails unless two files have the same lines, blank ones aside.
pub fn require_same(first: &Path, second: &Path) -> Result<()> {
    let filled = |path| lines(path).map(|lines| lines.filter(|line| !line.is_empty()));
    ensure!(filled(first)?.eq(filled(second)?), "{} and {} differ", first.display(), second.display());
    Ok(())
}
