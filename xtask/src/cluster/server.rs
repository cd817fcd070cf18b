//! A server process that does not outlive its owner.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail};

const LOG_LINES_SHOWN: usize = 15;

pub struct Server {
    name: &'static str,
    process: Child,
    log: PathBuf,
}

impl Server {
    /// Starts the program in `dir`, with its output in a log file there.
    pub fn start(name: &'static str, command: &mut Command, dir: &Path) -> Result<Self> {
        let log = dir.join(format!("{name}.log"));
        let output = fs_err::File::create(&log)?.into_file();

        command
            .current_dir(dir)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        end_with_this_thread(command);
        let process = command
            .spawn()
            .with_context(|| format!("cannot start {name}"))?;
        Ok(Self { name, process, log })
    }

    pub fn ensure_running(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) => bail!("{} stopped ({status}):\n{}", self.name, self.log_end()?),
            None => Ok(()),
        }
    }

    pub fn log_end(&self) -> Result<String> {
        let log = fs_err::read(&self.log)?;
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<_> = log.lines().collect();
        Ok(lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Its data is thrown away, so there is no need to wait for a clean shutdown.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// `Drop` does not run when xtask is killed by a signal, so the kernel has to step in.
#[cfg(target_os = "linux")]
#[expect(
    unsafe_code,
    reason = "only `pre_exec` runs code between fork and exec"
)]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};

    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// Elsewhere, Ctrl-C still reaches the whole process group.
#[cfg(not(target_os = "linux"))]
fn end_with_this_thread(_: &mut Command) {}
