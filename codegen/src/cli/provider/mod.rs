//! `crd2rs provider`, and the binary's life as a Terraform provider.

mod install;

use std::path::Path;
use std::process::ExitCode;

use crd2rs_runtime::terraform::Provider;

use self::install::ADDRESS;
use super::terminal::{note, print};
use crate::report::Report;
use crate::settings::{Exclusions, Settings, config};
use crate::source::{self, Crd};
use crate::text::is_stdin;
use crate::{Diagnostic, Error};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'inputs = [\"crds\"]' > crd2rs.toml
  crd2rs provider && terraform init")]
pub(super) struct Options {}

/// The CLIs start a plugin with this variable, and with no argument.
pub(super) fn is_started_as_one() -> bool {
    std::env::var_os("TF_PLUGIN_MAGIC_COOKIE").is_some() && std::env::args_os().len() == 1
}

pub(super) fn serve() -> ExitCode {
    let provider = Provider::new().resources(true);
    let provider = match load() {
        Ok((settings, crds)) => crds.into_iter().fold(
            provider.strict(settings.terraform.strict != Some(false)),
            |provider, crd| {
                let versions = crd
                    .versions_in(&settings.selection)
                    .map(|version| version.name().to_owned());
                let versions: Vec<_> = versions.collect();
                provider.with_crd(crd.into_definition(), versions)
            },
        ),
        Err(error) => error
            .diagnostics()
            .iter()
            .fold(provider, Provider::with_error),
    };
    provider.serve()
}

/// The project in the current folder, which is the one that Terraform works in.
fn load() -> Result<(Settings, Vec<Crd>), Error> {
    let advice =
        "it names the CRDs to serve, as in `inputs = [\"crds\"]`, and `crd2rs add` makes one too";
    let file = Path::new(config::FILE);
    if !file.exists() {
        return Err(Diagnostic::in_file(
            file,
            format!("there is no such file in the working folder; {advice}"),
        )
        .into());
    }
    let settings = config::read(file)?;
    let inputs = settings.all_inputs();
    if inputs.is_empty() || inputs.iter().any(|input| is_stdin(input)) {
        return Err(
            Diagnostic::in_file(file, format!("has no file or folder as input; {advice}")).into(),
        );
    }
    source::copies::refuse_edits(&settings)?;
    let exclusions = Exclusions::new(settings.exclude.clone())?;
    let crds = source::crds(
        &inputs,
        &[],
        &settings.selection,
        &exclusions,
        &mut Report::default(),
    )?;
    Ok((settings, crds))
}

pub(super) fn run(Options {}: Options) -> Result<ExitCode, Error> {
    let file = install::here()?;
    let example = match load() {
        Ok((settings, crds)) => crds.iter().find_map(|crd| example(crd, &settings)),
        Err(error) => {
            error
                .diagnostics()
                .iter()
                .for_each(|problem| note(format_args!("warning: {problem}")));
            None
        }
    };
    Ok(print(format!(
        "\
Installed the provider as {}. Each module that uses it needs this block:

terraform {{
  required_providers {{
    # In a new checkout, run `crd2rs provider` before `init`.
    k8s = {{ source = \"{ADDRESS}\" }}
  }}
}}
{}
Then run `terraform init` or `tofu init`. When a CRD changes, neither command needs repeating.
",
        file.display(),
        example.unwrap_or_default()
    )))
}

/// It is a comment, so that nobody applies it by mistake.
fn example(crd: &Crd, settings: &Settings) -> Option<String> {
    let version = crd.versions_in(&settings.selection).next()?;
    let name = crd2rs_schema::terraform::resource(crd.wire_group(), crd.kind(), version.name());
    let namespace = if crd.is_namespaced() {
        ", namespace = \"default\""
    } else {
        ""
    };
    Some(format!(
        "
# Each version of each kind is a resource, such as:
# resource \"{name}\" \"example\" {{
#   metadata = {{ name = \"example\"{namespace} }}
# }}
"
    ))
}
