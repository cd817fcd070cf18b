//! The flags that decide which types there are, which `gen` and `names` share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::spinner::Spinner;
use super::terminal::note;
use crate::report::Report;
use crate::settings::config::FILE as CONFIG;
use crate::settings::{Exclusions, Settings};
use crate::source::discover;
use crate::{Error, Generator, cluster};

#[derive(clap::Args)]
pub(super) struct Project {
    /// CRDs, XRDs, ConstraintTemplates or OpenAPI documents: files, folders to search for them, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Read these kinds, CRDs or groups, or else all, from the current kubeconfig's cluster
    #[arg(long, value_name = "NAME", num_args = 0..=1, value_delimiter = ',')]
    from_cluster: Option<Vec<String>>,
    /// Take only these API groups
    #[arg(long = "group", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<String>,
    /// Take only these kinds
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Take only these versions, such as v1
    #[arg(long = "api-version", value_name = "VERSION", value_delimiter = ',')]
    versions: Vec<String>,
    /// Generate Kubernetes' own types too, instead of taking them from k8s-openapi
    #[arg(long)]
    no_reuse: bool,
    /// Make `format: int32` an i32, although a server may hold larger numbers there
    #[arg(long)]
    int32: bool,
    /// The release of k8s-openapi that the project uses, from 0.25 on [default: 0.29]
    #[arg(long, value_name = "RELEASE")]
    k8s_openapi: Option<String>,
    /// The one Kubernetes that the program builds for, such as 1.34; every type that fits it is reused
    #[arg(long, value_name = "VERSION")]
    kubernetes: Option<String>,
    /// The oldest Kubernetes to support, such as 1.35; a later one lets more types be reused
    #[arg(long, value_name = "VERSION")]
    oldest_kubernetes: Option<String>,
    /// Read settings from this file; flags add to it or win over it [default: crd2rs.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Keep names in this file when CRDs change [default: crd2rs.lock beside the settings]
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
}

impl Project {
    fn has_inputs(&self) -> bool {
        !self.inputs.is_empty() || self.from_cluster.is_some()
    }

    /// Whether the inputs lead to the project's own files, however they are spelt.
    fn names_the_inputs_of(&self, project: &Settings) -> bool {
        let files = |inputs: &[PathBuf]| {
            let found = discover::files(inputs, &Exclusions::default(), &mut Report::default());
            BTreeSet::from_iter(
                found
                    .into_iter()
                    .map(|file| file.path.canonicalize().unwrap_or(file.path)),
            )
        };
        self.from_cluster.is_none()
            && project.has_inputs()
            && files(&self.inputs) == files(&project.all_inputs())
    }

    /// The settings of the file, with these flags over them. `out` is where the run is to write.
    pub fn generator(self, out: Option<&Path>) -> Result<Generator, Error> {
        let mut generator = configured(&self, out)?;
        if self.has_inputs() && !self.names_the_inputs_of(&generator.settings) {
            generator.settings.inputs = self.inputs;
            generator.settings.sources.clear();
        }
        let fetched = self
            .from_cluster
            .as_deref()
            .map(|names| cluster::texts(names, &Spinner::default()));
        generator
            .settings
            .texts
            .extend(fetched.transpose()?.into_iter().flatten());
        Ok(generator
            .each(self.exclude, Generator::exclude)
            .each(self.lock, Generator::lock)
            .each(self.groups, Generator::group)
            .each(self.kinds, Generator::kind)
            .each(self.versions, Generator::version)
            .each(self.k8s_openapi, Generator::k8s_openapi)
            .each(self.kubernetes, Generator::kubernetes)
            .each(self.oldest_kubernetes, Generator::oldest_kubernetes)
            .each(self.no_reuse.then_some(false), Generator::reuse)
            .each(self.int32.then_some(true), Generator::int32))
    }
}

pub(super) trait Each: Sized {
    /// Calls `set` for each value of a flag, so a flag that is not given leaves the file's setting.
    fn each<T>(self, values: impl IntoIterator<Item = T>, set: fn(Self, T) -> Self) -> Self {
        values.into_iter().fold(self, set)
    }
}

impl Each for Generator {}

fn configured(options: &Project, out: Option<&Path>) -> Result<Generator, Error> {
    if let Some(file) = &options.config {
        return Generator::from_config(file);
    }
    if !Path::new(CONFIG).exists() {
        return Ok(Generator::new());
    }
    // With other inputs this is another job, which must not overwrite the file's output.
    let found = Generator::from_config(CONFIG)?;
    if found.settings.has_inputs()
        && options.has_inputs()
        && !options.names_the_inputs_of(&found.settings)
    {
        let is_its_output = |(a, b)| same_file::is_same_file(a, b).unwrap_or(false);
        if options.lock.is_none()
            && out
                .zip(found.settings.out.as_deref())
                .is_some_and(is_its_output)
        {
            return Err(Error::usage(format!(
                "{CONFIG} has other inputs for this `--out`, and without its lock the types there could be renamed; add `--config {CONFIG}`"
            )));
        }
        note(format_args!(
            "note: {CONFIG} has inputs of its own and is not used; `--config {CONFIG}` uses it"
        ));
        return Ok(Generator::new());
    }
    Ok(found)
}
