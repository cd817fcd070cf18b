//! `crd2rs update`

use std::path::PathBuf;
use std::process::ExitCode;

use super::diff::Format;
use super::spinner::Spinner;
use super::terminal::{kinds, note, print};
use crate::Error;
use crate::settings::config;
use crate::vendoring::{self, Wanted};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs update kettles --to v1.3.0
  crd2rs update --format markdown > changes.md")]
pub(super) struct Options {
    /// The source to copy again [default: each whose copy is not at the version in the settings]
    name: Option<String>,
    /// The version to copy [default: the one in the settings]
    #[arg(long, value_name = "VERSION", requires = "name")]
    to: Option<String>,
    /// Leave out the changes to Rust code, as is done anyway in a project with no Rust
    #[arg(long)]
    no_rust: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The settings that have the source
    #[arg(long, value_name = "FILE", default_value = config::FILE)]
    config: PathBuf,
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let wanted = Wanted {
        name: options.name.as_deref(),
        version: options.to.as_deref(),
        leaves_out_rust: options.no_rust,
    };
    let mut all = vendoring::update(wanted, &options.config, &Spinner::default())?;
    for warning in all.iter().flat_map(|updated| &updated.warnings) {
        note(format_args!("warning: {warning}"));
    }
    let mut findings = Vec::from_iter(
        all.iter_mut()
            .flat_map(|updated| std::mem::take(&mut updated.findings)),
    );
    findings.sort_by_key(|finding| finding.level);
    let printed = print(options.format.text(&findings));
    for updated in &all {
        let step = |word, version: &str| {
            if version.is_empty() {
                String::new()
            } else {
                format!(" {word} {version}")
            }
        };
        let (from, to) = (
            step(
                "from",
                updated.earlier_version.as_deref().unwrap_or_default(),
            ),
            step("to", &updated.source.version),
        );
        note(format_args!(
            "updated {}{from}{to}, with {}; for Rust types, run `crd2rs gen`",
            updated.source.name,
            kinds(updated.kinds)
        ));
    }
    if all.is_empty() {
        note("each copy has the version that the settings name");
    }
    Ok(printed)
}
