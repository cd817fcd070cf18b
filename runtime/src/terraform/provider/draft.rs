//! A configuration on its way to a manifest: converted, and then checked.

use crd2rs_schema::{FieldPath, Schema as Node};
use serde_json::Value;

use super::convert::{Conversion, Spelling};
use super::cty::Cty;
use super::kind::ServedKind;
use super::messages::{Diagnostic, WARNING};
use super::{built_in, diagnostics};
use crate::terraform::Schema;
use crate::validate::{HIDDEN, Request, Violation};

#[derive(Clone)]
pub(super) struct Draft<'a> {
    kind: &'a ServedKind,
    schema: &'a Schema,
    spelling: Spelling,
    /// It lacks what is unknown, and what could not be converted.
    pub manifest: Value,
    pub gaps: Vec<FieldPath>,
    mistakes: Vec<(FieldPath, String)>,
}

pub(super) struct Findings {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Whether each error is only that a built-in kind lacks a field, which a stored object may have.
    #[cfg(feature = "terraform-resources")]
    pub is_only_incomplete: bool,
    /// A warning for each change to a built-in kind that needs a new object.
    #[cfg(feature = "terraform-resources")]
    pub immutable: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    pub fn new(kind: &'a ServedKind, schema: &'a Schema, config: Cty, spelling: Spelling) -> Self {
        let Conversion {
            mut manifest,
            mut mistakes,
            gaps,
            ..
        } = Conversion::new(schema, config, spelling);
        let mut require = |key: &str, message: &str| {
            let path = FieldPath::default().field("metadata").field(key);
            if manifest["metadata"][key].as_str().is_none_or(str::is_empty)
                && !gaps.iter().any(|gap| path.is_within(gap))
            {
                mistakes.push((path, message.to_owned()));
            }
        };
        if manifest.contains_key("metadata") && kind.is_namespaced() {
            require("namespace", "is required, because the kind is namespaced");
        }
        if manifest
            .get("metadata")
            .is_some_and(|metadata| metadata.get("generateName").is_some())
        {
            require(
                "name",
                "is required, because server-side apply cannot generate one",
            );
        }
        manifest.insert("apiVersion".into(), kind.api_version().into());
        manifest.insert("kind".into(), kind.kind().into());
        let mut draft = Self {
            kind,
            schema,
            spelling,
            manifest: manifest.into(),
            gaps,
            mistakes,
        };
        // Its nulls have not been taken for unset attributes, and one that is never sent must not drift.
        if spelling != Spelling::Attributes {
            draft.manifest = draft.tidied();
        }
        draft
    }

    pub fn error(&self, path: &FieldPath, message: &str) -> Diagnostic {
        let base = Diagnostic::error(&format!("Invalid {}", self.kind.kind()), "");
        diagnostics::at(self.schema, self.spelling, path, message, base)
    }

    /// What could not be converted.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        self.mistakes
            .iter()
            .map(|(path, message)| self.error(path, message))
            .collect()
    }

    /// As a create, or as an update of `old`. A check that needs an unknown value is left for later.
    pub fn check(&self, old: Option<&Value>) -> Findings {
        let request = old
            .cloned()
            .into_iter()
            .fold(Request::new(self.manifest.clone()), Request::replacing);
        // A refresh puts this text in the place of a value that it may not show.
        let verdict = self
            .kind
            .validator()
            .answer(request.with_placeholders(|text| text == HIDDEN));
        let (errors, warnings) = match &verdict {
            Ok(warnings) => (&[][..], &warnings[..]),
            Err(invalid) => (invalid.errors(), &[][..]),
        };
        // The CLIs do not tell a provider which values are sensitive.
        let describe = |violation: &Violation| {
            self.error(
                violation.path().exact(),
                &violation.message_without_values(),
            )
        };
        let is_certain = |error: &&Violation| !self.gaps.iter().any(|gap| error.may_depend_on(gap));
        let warning = |warning| Diagnostic {
            severity: WARNING,
            summary: "Rule not checked".to_owned(),
            ..describe(warning)
        };
        let errors = Vec::from_iter(errors.iter().filter(is_certain));
        let (mut more, _immutable) = self.built_in_errors(old);
        more.retain(|error| errors.iter().all(|known| known.path() != error.path()));
        let mut all = self.mistakes();
        all.extend(errors.into_iter().chain(&more).map(describe));
        Findings {
            #[cfg(feature = "terraform-resources")]
            is_only_incomplete: all.len()
                == more
                    .iter()
                    .filter(|error| error.reason() == crate::validate::Reason::Required)
                    .count(),
            #[cfg(feature = "terraform-resources")]
            immutable: _immutable
                .iter()
                .map(|change| needs_replacing(describe(change)))
                .collect(),
            errors: all,
            warnings: warnings
                .iter()
                .filter(|_| self.gaps.is_empty())
                .map(warning)
                .collect(),
        }
    }

    /// The errors that `old` does not have too, and then those that only an update has.
    fn built_in_errors(&self, old: Option<&Value>) -> (Vec<Violation>, Vec<Violation>) {
        if !self.kind.crd().is_built_in() {
            return Default::default();
        }
        let manifest = self.tidied();
        let kubernetes = self.kind.kubernetes;
        let mut errors = built_in::errors(&manifest, &self.gaps, None, kubernetes);
        let Some(old) = old else {
            return (errors, Vec::new());
        };
        let (mut changes, known) = (
            built_in::errors(&manifest, &self.gaps, Some(old), kubernetes),
            built_in::errors(old, &[], None, kubernetes),
        );
        changes.retain(|change| {
            !errors.contains(change) && change.path().exact().fields().next() != Some("metadata")
        });
        errors.retain(|error| !known.contains(error));
        (errors, changes)
    }

    /// The manifest as it is sent.
    pub fn tidied(&self) -> Value {
        let mut manifest = self.manifest.clone();
        tidy(&mut manifest, self.kind.schema());
        if let Some(Value::Object(metadata)) = manifest.get_mut("metadata") {
            metadata
                .values_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|map| map.retain(|_, value| !value.is_null()));
        }
        manifest
    }

    /// The manifest, if it is wholly known and has no error.
    pub fn finish(self, errors: Vec<Diagnostic>) -> Result<Value, Vec<Diagnostic>> {
        match self.gaps.first() {
            _ if !errors.is_empty() => Err(errors),
            Some(gap) => Err(vec![self.error(gap, "is still unknown")]),
            None => Ok(self.tidied()),
        }
    }
}

/// As an error it would also stop `-replace`, which plans an update first.
#[cfg(feature = "terraform-resources")]
fn needs_replacing(change: Diagnostic) -> Diagnostic {
    Diagnostic {
        severity: WARNING,
        summary: "The server will refuse this update".to_owned(),
        detail: format!(
            "{}. To replace the object, plan with `-replace`, or set `replace_on_immutable = true`.",
            change.detail
        ),
        ..change
    }
}

/// As the generated types do, it drops the nulls that the server would, and writes quantities as text.
fn tidy(value: &mut Value, schema: Node) {
    match value {
        Value::Number(number) if schema.is_quantity() => *value = number.to_string().into(),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| tidy(item, schema.items().unwrap_or_else(Node::anything))),
        Value::Object(fields) => fields.retain(|key, field| {
            let Some(schema) = schema.property(key).or(schema.values()) else {
                return true;
            };
            tidy(field, schema);
            !field.is_null() || schema.is_nullable()
        }),
        _ => {}
    }
}
