//! Compares the validator's answers with those that a real API server gave.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use crd2rs_runtime::validate::Validator;
use crd2rs_schema::{CrdView, VersionView};
use serde_json::Value;

use super::report::Report;
use crate::project::{KindId, Project};

/// The share of all verdicts that must agree. No accepted object may be refused.
pub const AGREEMENT: f64 = 0.998;

pub fn check(project: &Project, report: &mut Report) -> Result<()> {
    let verdicts = project.verdicts()?;
    if verdicts.is_empty() {
        return Ok(());
    }
    let mut validators = BTreeMap::new();
    for (crd, kinds) in project.definitions()? {
        for kind in kinds {
            let (_, version) = kind.api_version.split_once('/').context("no group")?;
            let entry = CrdView::new(&crd).version(version);
            let drops_status = entry.is_some_and(VersionView::has_status_subresource);
            let validator = Validator::new(&crd, version)?;
            validators.insert(kind, (validator, drops_status));
        }
    }
    for verdict in verdicts {
        let label = &verdict.label;
        let (validator, drops_status) = validators
            .get(&KindId::of(&verdict.object))
            .with_context(|| format!("{label}: no CRD"))?;
        let ours = validator.validate(&verdict.object);
        report.verdicts.count(ours.is_ok() == verdict.accepted);
        match ours {
            Err(invalid) if verdict.accepted => report
                .failures
                .push(format!("{label}: wrongly refused: {invalid}")),
            Ok(_) if !verdict.accepted => report
                .notes
                .push(format!("{label}: passed, but the server refused it")),
            Ok(warnings) => report.notes.extend(
                warnings
                    .iter()
                    .map(|warning| format!("{label}: warning: {warning}")),
            ),
            Err(_) => {}
        }
        if let Some(stored) = verdict.stored {
            let is_same = same(
                &as_created(validator, verdict.object, *drops_status),
                &stored,
            );
            report.defaults.count(is_same);
            if !is_same {
                report.failures.push(format!(
                    "{label}: its defaults differ from the stored object"
                ));
            }
        }
    }
    Ok(())
}

/// The object as a create returns it, without the metadata that `stored` leaves out.
fn as_created(validator: &Validator, mut object: Value, drops_status: bool) -> Value {
    if let Some(fields) = object.as_object_mut().filter(|_| drops_status) {
        fields.remove("status");
    }
    validator.apply_defaults(&mut object);
    if let Some(fields) = object.as_object_mut() {
        fields.remove("metadata");
    }
    object
}

/// Equality with numbers compared by value.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Number(a), Value::Number(b)) => super::compare::same_number(a, b),
        _ => a == b,
    }
}
