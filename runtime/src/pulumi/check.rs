//! Checks an object against its CRD before the engine sees it.

use crd2rs_schema::{FieldPath, Schema, Segment};
use serde_json::{Value, json};

use super::{Config, Error, property::Property};
use crate::glue::Definition;
use crate::validate::{Manner, Violation};

/// Returns the warnings. An object with an unknown part waits for the update. `may_be_newer` is for a
/// plain object, which may have been read with the fields of a newer CRD.
pub(super) fn against(
    definition: &Definition,
    name: &str,
    inputs: &Property,
    may_be_newer: bool,
    config: &Config,
) -> Result<Vec<String>, Error> {
    if inputs.has_unknown() {
        return Ok(Vec::new());
    }
    let (object, manner) = (
        inputs.to_json(),
        Manner {
            may_be_newer,
            ..Manner::default()
        },
    );
    let check =
        |object: &Value| match definition
            .validator()
            .answer_for(object, None::<&Value>, manner)
        {
            Ok(warnings) => Ok(warnings.to_vec()),
            Err(invalid) => Err(invalid.errors().to_vec()),
        };
    let metadata = &object["metadata"];
    let is_named = !(metadata["name"].is_null() && metadata["generateName"].is_null());
    let outcome = match is_named || !(metadata.is_null() || metadata.is_object()) {
        true => check(&object),
        false => check_unnamed(&check, object, name, config),
    };
    let describe = |violations: &[Violation]| -> Vec<_> {
        violations
            .iter()
            .map(|violation| describe(violation, inputs, definition.schema()))
            .collect()
    };
    match outcome {
        Ok(warnings) => Ok(describe(&warnings)),
        Err(errors) => Err(Error::new(describe(&errors).join("; "))),
    }
}

/// The warnings, or the errors.
type Outcome = Result<Vec<Violation>, Vec<Violation>>;

/// The engine names such an object after its resource, with or without a random suffix.
fn check_unnamed(
    check: &dyn Fn(&Value) -> Outcome,
    object: Value,
    name: &str,
    config: &Config,
) -> Outcome {
    let with = |key: &str, text: String| {
        let mut object = object.clone();
        object["metadata"][key] = json!(text);
        check(&object)
    };
    let suffixed = with("generateName", format!("{name}-"));
    let mut errors = match suffixed.or_else(|errors| with("name", name.to_owned()).or(Err(errors)))
    {
        Ok(warnings) => return Ok(warnings),
        Err(errors) => errors,
    };
    // A pattern in this setting can make any name.
    if config.has("pulumi:autonaming") {
        let names =
            ["name", "generateName"].map(|key| FieldPath::default().field("metadata").field(key));
        errors.retain(|error| !names.iter().any(|name| error.may_depend_on(name)));
    }
    if errors.is_empty() {
        Ok(Vec::new())
    } else {
        Err(errors)
    }
}

fn describe(violation: &Violation, inputs: &Property, schema: Schema) -> String {
    match touches_secret(inputs, violation.judged().segments()) {
        true => violation.without_values_or_keys(schema),
        false => violation.to_string(),
    }
}

fn touches_secret(value: &Property, steps: &[Segment]) -> bool {
    let child = match (value, steps.first()) {
        (Property::Object(fields), Some(Segment::Field(key) | Segment::Key(key))) => {
            fields.get(key)
        }
        (Property::Array(items), Some(Segment::Index(index))) => items.get(*index),
        _ => return value.has_secret(),
    };
    child.is_some_and(|child| touches_secret(child, &steps[1..]))
}
