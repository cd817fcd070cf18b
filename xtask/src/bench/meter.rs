//! Measures the time and memory of a command and all that it starts.
//!
//! On Linux a child's peak memory starts at its parent's, and the benchmark holds a lot of
//! schemas. So a fresh, small xtask process starts each command.

use std::ffi::OsString;
use std::ops::AddAssign;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub wall_seconds: f64,
    /// User and system time of the whole process tree.
    pub cpu_seconds: f64,
    /// The largest resident size of any one process.
    pub peak_megabytes: f64,
}

impl Usage {
    /// The best of each figure, since other work on the machine only ever adds to them.
    pub fn best(self, other: Self) -> Self {
        Self {
            wall_seconds: self.wall_seconds.min(other.wall_seconds),
            cpu_seconds: self.cpu_seconds.min(other.cpu_seconds),
            peak_megabytes: self.peak_megabytes.min(other.peak_megabytes),
        }
    }

    /// Measures at least once.
    pub fn best_of(runs: usize, mut measure: impl FnMut() -> Result<Self>) -> Result<Self> {
        (1..runs).try_fold(measure()?, |best, _| Ok(best.best(measure()?)))
    }
}

/// The least CPU seconds of each of `N` sides. They take turns, so that a busy spell hits all.
pub fn best_in_turns<const N: usize>(
    rounds: usize,
    measure: impl Fn(usize) -> Result<Usage>,
) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for side in (0..N).cycle().take(N * rounds) {
        best[side] = best[side].min(measure(side)?.cpu_seconds);
    }
    Ok(best)
}

/// One command after the other.
impl AddAssign for Usage {
    fn add_assign(&mut self, next: Self) {
        self.wall_seconds += next.wall_seconds;
        self.cpu_seconds += next.cpu_seconds;
        self.peak_megabytes = self.peak_megabytes.max(next.peak_megabytes);
    }
}

pub struct Meter {
    /// Looked up once, since Linux stops telling it when xtask is rebuilt during a run.
    xtask: PathBuf,
}

impl Meter {
    pub fn new() -> Result<Self> {
        let xtask = std::env::current_exe()?;
        Ok(Self { xtask })
    }

    /// Runs the command. Its failure is no error, and shows in the output's status.
    pub fn run(&self, command: &Command) -> Result<(Output, Usage)> {
        let record = tempfile::NamedTempFile::new()?;
        let mut outer = Command::new(&self.xtask);
        outer.arg("measure").arg(record.path()).arg("--");
        outer.arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => outer.env(name, value),
                None => outer.env_remove(name),
            };
        }
        if let Some(dir) = command.get_current_dir() {
            outer.current_dir(dir);
        }
        let output = outer.output().context("cannot run xtask")?;
        let [wall_seconds, cpu_seconds, peak_megabytes] = serde_json::from_reader(record)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        let usage = Usage {
            wall_seconds,
            cpu_seconds,
            peak_megabytes,
        };
        Ok((output, usage))
    }
}

/// The small process's side of [`Meter::run`].
#[derive(clap::Args)]
pub struct Measure {
    record: PathBuf,
    program: PathBuf,
    args: Vec<OsString>,
}

impl Measure {
    pub fn run(&self) -> Result<()> {
        let program = self.program.display();
        let start = Instant::now();
        let child = Command::new(&self.program).args(&self.args).spawn();
        let ended = child
            .with_context(|| format!("cannot run {program}"))?
            .wait4()?;
        let figures = [
            start.elapsed().as_secs_f64(),
            (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            ended.rusage.maxrss as f64 / 1e6,
        ];
        fs_err::write(&self.record, serde_json::to_string(&figures)?)?;
        ensure!(ended.status.success(), "{program}: {}", ended.status);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage([wall_seconds, cpu_seconds, peak_megabytes]: [f64; 3]) -> Usage {
        Usage {
            wall_seconds,
            cpu_seconds,
            peak_megabytes,
        }
    }

    #[test]
    fn times_add_up_and_peaks_do_not() {
        let mut total = usage([1.0, 2.0, 300.0]);
        total += usage([4.0, 8.0, 200.0]);
        assert_eq!(total, usage([5.0, 10.0, 300.0]));
    }

    #[test]
    fn each_figure_is_the_best_of_its_runs() {
        let mut runs = [[3.0, 1.0, 9.0], [2.0, 5.0, 7.0], [0.0; 3]].into_iter();
        let best = Usage::best_of(2, || Ok(usage(runs.next().unwrap())));
        assert_eq!(best.unwrap(), usage([2.0, 1.0, 7.0]));
    }
}
