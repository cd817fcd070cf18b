//! `crd2rs names`

use std::process::ExitCode;

use super::project::Project;
use super::spinner::Spinner;
use super::terminal::{note, print};
use crate::report::Report;
use crate::{Error, listing};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs names | grep parentRefs
  crd2rs names --kopium > src/kopium.rs
  crd2rs names crds/ --kopium --module crate::crds > src/kopium.rs")]
pub(super) struct Options {
    #[command(flatten)]
    project: Project,
    /// Print a Rust module that gives the types the names that kopium gives them
    #[arg(long)]
    kopium: bool,
    /// Where that module finds the generated code [default: the settings' crate or folder, or else `crate`]
    #[arg(long, value_name = "RUST_PATH", requires = "kopium", value_parser = rust_path)]
    module: Option<String>,
}

fn rust_path(text: &str) -> Result<String, &'static str> {
    let path = syn::parse::Parser::parse_str(syn::Path::parse_mod_style, text);
    let steps = path.map_err(|_| "it must be the path of a module, such as crate::crds")?;
    let steps = steps.segments.iter().map(|step| step.ident.to_string());
    Ok(Vec::from_iter(steps).join("::"))
}

pub(super) fn run(options: Options) -> Result<ExitCode, Error> {
    let generator = options.project.generator(None)?;
    let (spinner, mut report) = (Spinner::new("reading"), Report::default());
    let (crds, model) = generator.model(&mut report)?;
    let default_root = || listing::default_root(&generator.settings);
    let text = match options.kopium {
        true => listing::kopium_module(&model, &crds, &options.module.unwrap_or_else(default_root)),
        false => listing::text(&model, &crds),
    };
    drop(spinner);
    for warning in report.into_warnings() {
        note(format_args!("warning: {warning}"));
    }
    Ok(print(text))
}
