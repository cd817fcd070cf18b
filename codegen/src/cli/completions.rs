//! `crd2rs completions`

use std::process::ExitCode;

use super::terminal::print;

pub(super) fn run(shell: clap_complete::Shell, mut command: clap::Command) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "crd2rs", &mut script);
    print(script)
}
