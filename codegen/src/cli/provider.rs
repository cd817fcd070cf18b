//! `crd2rs provider`

use std::process::ExitCode;

use super::spinner::Spinner;
use super::terminal::{note, print};
use crate::Error;
use crate::provider::install::{self, ADDRESS};
use crate::settings::Settings;
use crate::source::Crd;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'inputs = [\"crds\"]' > crd2rs.toml
  crd2rs provider && terraform init")]
pub(super) struct Options {}

pub(super) fn run(Options {}: Options) -> Result<ExitCode, Error> {
    let file = install::here(&Spinner::default())?;
    let example = match crate::provider::load() {
        Ok((settings, crds)) => {
            for warning in crate::provider::keep_names(&settings, &crds)? {
                note(format_args!("warning: {warning}"));
            }
            crds.iter().find_map(|crd| example(crd, &settings))
        }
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
Then run `terraform init` or `tofu init` in this folder. When a CRD changes, neither command needs repeating.
With `-chdir`, only `init` does not find the provider. Give it `-plugin-dir=terraform.d/plugins` if there is no other provider.
",
        file.display(),
        example.unwrap_or_default()
    )))
}

/// It is a comment, so that nobody applies it by mistake.
fn example(crd: &Crd, settings: &Settings) -> Option<String> {
    let version = crd.versions_in(&settings.selection).next()?;
    let name = crd2rs_schema::terraform::resource(crd.head().group(), crd.kind(), version.name());
    let namespace = if crd.head().is_namespaced() {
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
