//! `crd2rs remove`

use std::path::PathBuf;
use std::process::ExitCode;

use super::terminal::note;
use crate::settings::config;
use crate::{Error, vendoring};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crd2rs remove kettles")]
pub(super) struct Options {
    /// The source, as `crd2rs add` named it
    name: String,
    /// The settings that have the source
    #[arg(long, value_name = "FILE", default_value = config::FILE)]
    config: PathBuf,
}

pub(super) fn run(Options { name, config }: Options) -> Result<ExitCode, Error> {
    if let Some(folder) = vendoring::remove(&name, &config)? {
        note(format_args!(
            "note: {} stays, with the files that the source did not bring",
            folder.display()
        ));
    }
    note(format_args!("removed {name}"));
    Ok(ExitCode::SUCCESS)
}
