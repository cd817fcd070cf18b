//! A configuration on its way to a manifest: converted, and then checked.

use crd2rs_schema::{FieldPath, Form, Known, Schema as Node};
use serde_json::Value;

use super::convert::Conversion;
use super::cty::Cty;
use super::kind::Kind;
use super::messages::{Diagnostic, WARNING};
use super::{diagnostics, hiding};
use crate::terraform::Schema;
use crate::validate::{Request, Violation};

pub(super) struct Draft<'a> {
    kind: &'a Kind,
    schema: &'a Schema,
    /// It lacks what is unknown, and what could not be converted.
    pub manifest: Value,
    pub gaps: Vec<FieldPath>,
    mistakes: Vec<(FieldPath, String)>,
}

pub(super) struct Findings {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    pub fn new(kind: &'a Kind, schema: &'a Schema, config: Cty) -> Self {
        let Conversion {
            mut manifest,
            mut mistakes,
            gaps,
            ..
        } = Conversion::new(schema, config);
        if manifest.get("metadata").is_some_and(|metadata| {
            kind.is_namespaced() && metadata["namespace"].as_str().is_none_or(str::is_empty)
        }) {
            let namespace = FieldPath::parse("metadata.namespace");
            if !gaps.iter().any(|gap| namespace.is_within(gap)) {
                mistakes.push((
                    namespace,
                    "is required, because the kind is namespaced".to_owned(),
                ));
            }
        }
        manifest.insert("apiVersion".into(), kind.api_version().into());
        manifest.insert("kind".into(), kind.name.as_str().into());
        Self {
            kind,
            schema,
            manifest: manifest.into(),
            gaps,
            mistakes,
        }
    }

    pub fn error(&self, path: &FieldPath, message: &str) -> Diagnostic {
        let base = Diagnostic::error(&format!("Invalid {}", self.kind.name), "");
        diagnostics::at(self.schema, path, message, base)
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
        let verdict = self.kind.validator().answer(request);
        let (errors, warnings) = match &verdict {
            Ok(warnings) => (&[][..], &warnings[..]),
            Err(invalid) => (invalid.errors(), &[][..]),
        };
        let describe = |violation: &Violation| {
            self.error(
                violation.path().exact(),
                &hiding::of_violation(violation, &self.manifest, old),
            )
        };
        let is_certain = |error: &&Violation| !self.gaps.iter().any(|gap| error.may_depend_on(gap));
        let warning = |warning| Diagnostic {
            severity: WARNING,
            summary: "Rule not checked".to_owned(),
            ..describe(warning)
        };
        Findings {
            errors: self
                .mistakes()
                .into_iter()
                .chain(errors.iter().filter(is_certain).map(describe))
                .collect(),
            warnings: warnings
                .iter()
                .filter(|_| self.gaps.is_empty())
                .map(warning)
                .collect(),
        }
    }

    /// The manifest, if it is wholly known and has no error.
    pub fn finish(mut self, errors: Vec<Diagnostic>) -> Result<Value, Vec<Diagnostic>> {
        if !errors.is_empty() {
            return Err(errors);
        }
        if let Some(gap) = self.gaps.first() {
            return Err(vec![self.error(gap, "is still unknown")]);
        }
        tidy(&mut self.manifest, self.kind.root());
        if let Some(Value::Object(metadata)) = self.manifest.get_mut("metadata") {
            metadata
                .values_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|map| map.retain(|_, value| !value.is_null()));
        }
        Ok(self.manifest)
    }
}

pub(super) fn is_quantity(schema: Node) -> bool {
    schema.known() == Some(Known::Quantity) || matches!(schema.form(), Form::Quantity)
}

/// As the generated types do, it drops the nulls that the server would, and writes quantities as text.
fn tidy(value: &mut Value, schema: Node) {
    match value {
        Value::Number(number) if is_quantity(schema) => *value = number.to_string().into(),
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
