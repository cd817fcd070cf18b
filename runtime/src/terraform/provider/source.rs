//! One data source, whatever its type: checks a configuration, and renders it.

use std::fmt;
use std::sync::OnceLock;

use serde_json::Value;

use super::convert::Conversion;
use super::cty::Cty;
use super::diagnostics;
use super::messages::{Diagnostic, ERROR, WARNING};
use crate::glue::Definition;
use crate::terraform::{DataSource, Schema, derive};
use crate::validate::Violation;

type Render = dyn Fn(Value) -> Result<String, String> + Send + Sync;

pub(super) struct Source {
    definition: &'static Definition,
    schema: OnceLock<Schema>,
    render: Box<Render>,
}

pub(super) struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    /// Set if it is wholly known and has no error.
    pub manifest: Option<Value>,
}

impl Source {
    pub fn new<S: DataSource>(source: S) -> Self {
        let definition = source._definition();
        let render = move |manifest| {
            let data: S::Data =
                serde_json::from_value(manifest).map_err(|error| error.to_string())?;
            source.render(&data).map_err(|error| error.to_string())
        };
        Self {
            definition,
            schema: OnceLock::new(),
            render: Box::new(render),
        }
    }

    pub fn title(&self) -> String {
        format!(
            "{} of {}",
            self.definition.kind(),
            self.definition.api_version()
        )
    }

    pub fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| derive::schema(self.definition))
    }

    pub fn error(&self, detail: impl ToString) -> Diagnostic {
        Diagnostic::error(&format!("Invalid {}", self.definition.kind()), detail)
    }

    pub fn check(&self, config: Cty) -> Checked {
        let Conversion {
            mut manifest,
            mistakes,
            gaps,
            ..
        } = Conversion::new(self.schema(), config);
        manifest.insert("apiVersion".into(), self.definition.api_version().into());
        manifest.insert("kind".into(), self.definition.kind().into());
        let manifest = Value::Object(manifest);

        let verdict = self.definition.validator().validate(&manifest);
        let (errors, warnings) = match &verdict {
            Ok(warnings) => (&[][..], &warnings[..]),
            Err(invalid) => (invalid.errors(), &[][..]),
        };
        let is_certain = |error: &&Violation| !gaps.iter().any(|gap| error.may_depend_on(gap));
        let mistakes = mistakes.iter().map(|(path, message)| (path, &**message));
        let errors = errors
            .iter()
            .filter(is_certain)
            .map(|error| (error.path().exact(), error.message()));
        let errors = mistakes
            .chain(errors)
            .map(|(path, message)| diagnostics::at(self.schema(), path, message, self.error("")));
        let warnings = warnings.iter().filter(|_| gaps.is_empty()).map(|warning| {
            let base = Diagnostic {
                severity: WARNING,
                ..Diagnostic::error("Rule not checked", "")
            };
            diagnostics::at(
                self.schema(),
                warning.path().exact(),
                warning.message(),
                base,
            )
        });
        let diagnostics: Vec<_> = errors.chain(warnings).collect();
        let is_whole = gaps.is_empty()
            && diagnostics
                .iter()
                .all(|diagnostic| diagnostic.severity != ERROR);
        Checked {
            diagnostics,
            manifest: is_whole.then_some(manifest),
        }
    }

    /// Goes through the generated `XManifestData`.
    pub fn render(&self, manifest: Value) -> Result<String, Diagnostic> {
        (self.render)(manifest).map_err(|cause| self.error(cause))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title())
    }
}
