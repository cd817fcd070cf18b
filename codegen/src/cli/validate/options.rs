//! The flags of `validate`, joined with the table `[validate]` of `crd2rs.toml`.

use std::path::PathBuf;

use clap::ValueEnum;
use crd2rs_runtime::validate::Kubernetes;

use super::reports::Format;
use crate::Error;
use crate::checker::Ignored;
use crate::settings::{Given, config};
use crate::source::copies;
use crate::text::is_stdin;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  crd2rs validate --render --base origin/main
  crd2rs validate --kubernetes 1.34 --crds crds/ --strict .
  helm template --include-crds chart/ | crd2rs validate --kubernetes 1.34 -
  crd2rs validate --from-cluster --old main/apps/ --format github apps/")]
pub(in crate::cli) struct Options {
    /// A file or folder of CRDs, a catalogue of JSON Schemas, or - for standard input [default: the inputs of crd2rs.toml]
    #[arg(long, value_name = "INPUT")]
    pub crds: Vec<PathBuf>,
    /// Check built-in kinds too, and answer as this version does, from 1.33 to 1.37
    #[arg(long, value_name = "VERSION")]
    pub kubernetes: Option<Kubernetes>,
    /// Take the schemas and the version from the current kubeconfig's cluster
    #[arg(long)]
    pub from_cluster: bool,
    /// Refuse an unknown kind, a repeated key or object, and what server-side apply or a create refuses
    #[arg(long)]
    pub strict: bool,
    /// Check what Kustomize, Flux and Helm make of the files
    #[arg(long)]
    pub render: bool,
    /// Check each object as an update of what the repository had where this branch left REVISION
    #[arg(long, value_name = "REVISION", conflicts_with = "old")]
    pub base: Option<String>,
    /// Check each manifest as an update of the object with its name in this file or folder
    #[arg(long, value_name = "MANIFEST")]
    pub old: Vec<PathBuf>,
    /// Leave out the files and folders whose path ends like this, such as '*-preview.yaml'
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Leave out these kinds, such as Secret or cert-manager.io/Certificate
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub skip: Vec<String>,
    /// Take a value that holds ${VAR} or the like as unknown
    #[arg(long)]
    pub placeholders: bool,
    /// Name each YAML and JSON file that was found and not checked
    #[arg(long)]
    pub list_unchecked: bool,
    /// How to print the verdicts [default: text]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Read the table [validate] of this file; flags add to it or win over it [default: crd2rs.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// YAML or JSON files, folders to search for them, or - for standard input
    #[arg(value_name = "MANIFEST", default_value = ".")]
    pub manifests: Vec<PathBuf>,
}

/// What leaves files and findings out.
pub(super) struct Filters {
    pub of_all: Vec<Given<String>>,
    /// The project's own `exclude`, if its inputs are the CRDs.
    pub of_crds: Vec<Given<String>>,
    /// The copies of the sources that take only some of what is published.
    pub partial_copies: Vec<PathBuf>,
    /// Every source's copy, by its canonical path.
    pub copies: Vec<PathBuf>,
    pub ignored: Ignored,
}

impl Options {
    pub(super) fn complete(&mut self) -> Result<Filters, Error> {
        let mut settings = config::named_or_default(self.config.as_deref())?;
        let (inputs, table) = (
            settings.all_inputs(),
            std::mem::take(&mut settings.validate),
        );
        let partial = settings
            .sources
            .iter()
            .map(|source| &source.value)
            .filter(|source| source.is_partial());
        let mut filters = Filters {
            of_all: table.exclude,
            of_crds: Vec::new(),
            copies: settings
                .sources
                .iter()
                .flat_map(|source| source.value.folder(settings.base()).canonicalize())
                .collect(),
            ignored: Ignored::new(&table.ignore)?,
            partial_copies: partial
                .map(|source| source.folder(settings.base()))
                .collect(),
        };
        filters
            .of_all
            .extend(self.exclude.drain(..).map(Given::new));

        self.crds.extend(table.crds);
        // A flag for the old side wins over both keys.
        if self.base.is_none() {
            self.base = table.base.filter(|_| self.old.is_empty());
            self.old
                .extend(table.old.into_iter().filter(|_| self.base.is_none()));
        }
        self.render |= table.render;
        self.skip.extend(table.skip);
        self.from_cluster |= table.from_cluster;
        self.strict |= table.strict;
        self.list_unchecked |= table.list_unchecked;
        self.placeholders |= table.placeholders;
        self.kubernetes = self.kubernetes.or(parsed(table.kubernetes, str::parse)?);
        self.format = self.format.or(parsed(table.format, format)?);
        if self.crds.is_empty() && !self.from_cluster {
            self.crds
                .extend(inputs.into_iter().filter(|input| !is_stdin(input)));
            copies::refuse_edits(&settings)?;
            filters.of_crds = settings.exclude;
        }

        let lists = [&self.crds, &self.old, &self.manifests];
        if lists
            .iter()
            .filter(|list| list.iter().any(|input| is_stdin(input)))
            .count()
            > 1
        {
            return Err(Error::usage(
                "standard input can hold only one of the CRDs, the old objects and the manifests; put the others in files",
            ));
        }
        Ok(filters)
    }
}

fn parsed<T>(
    given: Option<Given<String>>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Error> {
    let parse = |given: Given<String>| parse(&given.value).map_err(|cause| given.refusal(cause));
    given.map(parse).transpose()
}

fn format(name: &str) -> Result<Format, String> {
    Format::from_str(name, false).map_err(|_| {
        let names = Format::value_variants()
            .iter()
            .filter_map(Format::to_possible_value);
        let names: Vec<_> = names.map(|name| name.get_name().to_owned()).collect();
        format!("{name:?} is not a format; use one of {}", names.join(", "))
    })
}
