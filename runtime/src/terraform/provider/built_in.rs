//! The checks that Kubernetes' own kinds have beyond their schemas.

use crd2rs_schema::{FieldPath, Segment};
use serde_json::Value;

use crate::validate::{BuiltInKind, HIDDEN, Kubernetes, Reason, Request, Violation};

/// Why a server would refuse `manifest`, which lacks the values at `gaps`. Where the cluster's version is not
/// known, a field has to be wrong in the newest one too. Only the schema says which fields there are.
pub(super) fn errors(
    manifest: &Value,
    gaps: &[FieldPath],
    old: Option<&Value>,
    kubernetes: Option<Kubernetes>,
) -> Vec<Violation> {
    if gaps.iter().any(FieldPath::is_root) {
        return Vec::new();
    }
    let mut object = manifest.clone();
    gaps.iter()
        .for_each(|gap| fill(&mut object, gap.segments()));
    let request = old
        .cloned()
        .into_iter()
        .fold(Request::new(object), Request::replacing);
    let request = request.with_placeholders(|text| text == HIDDEN);
    let text = |key: &str| manifest[key].as_str().unwrap_or_default();
    let in_version = |kubernetes| {
        let kind = BuiltInKind::find(text("apiVersion"), text("kind"), kubernetes).ok()??;
        let errors = kind
            .answer(request.clone())
            .err()
            .map(|invalid| invalid.errors().to_vec());
        let (unknown, mut errors): (Vec<_>, Vec<_>) = errors
            .into_iter()
            .flatten()
            .partition(|error| error.reason() == Reason::UnknownField);
        errors.retain(|error| {
            !unknown
                .iter()
                .any(|field| error.may_depend_on(field.path().exact()))
        });
        Some(errors)
    };
    match in_version(kubernetes.unwrap_or_default()) {
        Some(errors) if errors.is_empty() || kubernetes.is_some() => errors,
        Some(mut errors) => {
            if let Some(newest) = in_version(Kubernetes::NEWEST) {
                errors.retain(|error| newest.iter().any(|other| other.path() == error.path()));
            }
            errors
        }
        None => in_version(Kubernetes::NEWEST).unwrap_or_default(),
    }
}

fn fill(value: &mut Value, path: &[Segment]) {
    let inner = match (value, path.first()) {
        (Value::Object(fields), Some(Segment::Field(key) | Segment::Key(key))) => {
            Some(fields.entry(key).or_insert(Value::Null))
        }
        (Value::Array(items), Some(Segment::Index(index))) => items.get_mut(*index),
        _ => None,
    };
    match (inner, path) {
        (Some(inner), [_]) => *inner = HIDDEN.into(),
        (Some(inner), [_, rest @ ..]) => fill(inner, rest),
        _ => {}
    }
}
