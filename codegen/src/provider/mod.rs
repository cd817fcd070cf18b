//! The binary's life as a Terraform provider.

pub(crate) mod install;
mod upgrade;

use std::path::Path;
use std::process::ExitCode;

use crd2rs_runtime::terraform::Provider;
use crd2rs_runtime::validate::Kubernetes;
use crd2rs_schema::terraform;

use crate::output::LockUpdate;
use crate::report::Report;
use crate::settings::lock::{Lock, LockFile, kind_key};
use crate::settings::{Exclusions, Settings, config};
use crate::source::{self, Crd, Version};
use crate::text::is_stdin;
use crate::{Diagnostic, Error, lower};

/// The CLIs start a plugin with this variable, and with no argument.
pub(crate) fn is_started_as_one() -> bool {
    std::env::var_os("TF_PLUGIN_MAGIC_COOKIE").is_some() && std::env::args_os().len() == 1
}

pub(crate) fn serve() -> ExitCode {
    let provider = Provider::new()
        .resources(true)
        .with_comparison(upgrade::breaks);
    let provider =
        match load().and_then(|(settings, crds)| Ok((locked(&settings)?, settings, crds))) {
            Ok((lock, settings, crds)) => {
                let provider = provider.strict(settings.terraform.strict != Some(false));
                let mut lock = lock.unwrap_or_default();
                let kubernetes = settings.terraform.kubernetes.iter();
                let provider = kubernetes.fold(provider, |provider, version| {
                    provider.with_built_in_kinds(&version.value)
                });
                crds.into_iter().fold(provider, |provider, crd| {
                    add(provider, crd, &settings, &mut lock)
                })
            }
            Err(error) => error
                .diagnostics()
                .iter()
                .fold(provider, Provider::with_error),
        };
    provider.serve()
}

fn add(provider: Provider, crd: Crd, settings: &Settings, lock: &mut Lock) -> Provider {
    let versions = Vec::from_iter(crd.versions_in(&settings.selection));
    let locked = |version: &&Version| {
        let name = terraform::data_source(crd.head().group(), crd.kind(), version.name());
        Some((name, lock.terraform.remove(&key(&crd, version))?))
    };
    let locked = Vec::from_iter(versions.iter().filter_map(locked));
    let versions = Vec::from_iter(versions.iter().map(|version| version.name().to_owned()));
    let provider = provider.with_crd(crd.into_definition(), versions);
    locked
        .into_iter()
        .fold(provider, |provider, (name, entry)| {
            provider.with_kept_names(&name, move |schema, is_deep| {
                lower::kept_attributes(schema, &entry, is_deep)
            })
        })
}

/// Records the attributes' names in the lock. It gives the warning about a lock that could not be written.
pub(crate) fn keep_names(settings: &Settings, crds: &[Crd]) -> Result<Vec<Diagnostic>, Error> {
    let (before, mut entries) = (locked(settings)?, Lock::default());
    for crd in crds {
        for version in crd.versions_in(&settings.selection) {
            let key = key(crd, version);
            let locked = before.as_ref().and_then(|lock| lock.terraform.get(&key));
            entries
                .terraform
                .insert(key, lower::attributes(version.schema(), locked).entry);
        }
    }
    let file = settings
        .lock
        .clone()
        .expect("a file of settings has a lock");
    LockUpdate {
        file,
        before,
        entries,
    }
    .save()
}

fn locked(settings: &Settings) -> Result<Option<Lock>, Error> {
    Ok(settings
        .lock
        .as_ref()
        .map(LockFile::read)
        .transpose()?
        .flatten())
}

fn key(crd: &Crd, version: &Version) -> String {
    kind_key(crd.group(), version.name(), crd.kind())
}

/// The project in the current folder, which is the one that Terraform works in.
pub(crate) fn load() -> Result<(Settings, Vec<Crd>), Error> {
    let advice = "it names the CRDs to serve, as in `inputs = [\"crds\"]`, or the built-in kinds, as in `terraform.kubernetes = \"1.34\"`";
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
    if let Some(version) = &settings.terraform.kubernetes {
        version
            .value
            .parse::<Kubernetes>()
            .map_err(|cause| version.refusal(cause))?;
        if inputs.is_empty() {
            return Ok((settings, Vec::new()));
        }
    }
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
