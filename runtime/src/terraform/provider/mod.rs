//! Serves data sources to Terraform and OpenTofu over plugin protocol 6.

mod advertise;
mod calls;
mod convert;
mod cty;
mod diagnostics;
mod grpc;
mod messages;
mod plugin;
mod source;
mod tls;

use std::collections::BTreeMap;

use self::source::Source;
use super::DataSource;

/// A Terraform provider. A generated `provider/` package has one that serves every kind.
///
/// ```no_run
/// # fn serve(source: impl crd2rs_runtime::terraform::DataSource) -> std::process::ExitCode {
/// crd2rs_runtime::terraform::Provider::new().with(source).serve()
/// # }
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Provider {
    sources: BTreeMap<String, Source>,
    /// Why the provider cannot be used.
    conflicts: Vec<String>,
    strict: bool,
}

impl Provider {
    /// A provider with no data source.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a data source.
    pub fn with(self, source: impl DataSource) -> Self {
        self.add(source.type_name(), Source::new(source))
    }

    fn add(mut self, name: String, source: Source) -> Self {
        if let Some(other) = self
            .sources
            .get(&name)
            .filter(|other| other.title() != source.title())
        {
            let (first, second) = (other.title(), source.title());
            self.conflicts.push(format!(
                "{first} and {second} would both be `{name}`. Generate a provider for each."
            ));
        }
        self.sources.insert(name, source);
        self
    }

    /// Whether to declare every top-level attribute as dynamic. Terraform drops a misspelt key in
    /// a typed attribute before the provider sees it, but passes a dynamic one on whole.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }
}
