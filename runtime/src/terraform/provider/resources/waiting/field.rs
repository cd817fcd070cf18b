//! A wait for a field's value.

use crd2rs_schema::Type;
use regex::Regex;
use serde_json::Value;

use super::path::{self, Path};
use crate::prepared::PreparedKind;

pub(super) struct Field {
    written: String,
    path: Path,
    goal: Goal,
}

enum Goal {
    /// Any value that is not empty.
    Present,
    Text(String),
    Pattern(Regex),
}

impl Field {
    /// No error has the awaited value, which may be sensitive.
    pub fn new(written: &str, value: &Value, kind: &PreparedKind) -> Result<Self, String> {
        let (path, schema) = Path::new(written, kind)?;
        let goal = match path::text(value).ok_or("must be a string, a number or a bool")? {
            text if text == "*" => Goal::Present,
            text if text.starts_with('^') => Goal::Pattern(
                Regex::new(&text).map_err(|_| "starts with ^, and is not a regular expression")?,
            ),
            text => Goal::Text(text),
        };
        let obstacle = match (&goal, schema.ty()) {
            (Goal::Present, _) => None,
            (_, Some(Type::Array | Type::Object)) => {
                Some("is not a single value; \"*\" waits until it is set".to_owned())
            }
            (Goal::Text(text), Some(Type::Boolean)) if text.parse::<bool>().is_err() => {
                Some("is true or false".to_owned())
            }
            (Goal::Text(text), Some(Type::Integer)) if text.parse::<i64>().is_err() => {
                Some("is a whole number".to_owned())
            }
            (Goal::Text(text), Some(Type::Number)) if text.parse::<f64>().is_err() => {
                Some("is a number".to_owned())
            }
            _ if !schema.allowed().is_empty()
                && !schema
                    .allowed()
                    .iter()
                    .any(|allowed| goal.is_met_by(allowed)) =>
            {
                Some(format!("is one of {}", Value::from(schema.allowed())))
            }
            _ => None,
        };
        match obstacle {
            Some(obstacle) => Err(format!("can never hold, because the field {obstacle}")),
            None => Ok(Self {
                written: written.to_owned(),
                path,
                goal,
            }),
        }
    }

    /// Where the path leads to several values, each must hold.
    pub fn check(&self, live: &Value) -> Result<(), String> {
        let Self {
            written,
            path,
            goal,
        } = self;
        let is_status = path.starts_with("status");
        for found in path.follow(live) {
            if is_status
                && found.observed.is_some_and(|observed| {
                    Some(observed) < live["metadata"]["generation"].as_i64()
                })
            {
                return Err(format!(
                    "its {written} is still that of an earlier generation"
                ));
            }
            if !goal.is_met_by(found.value) {
                return Err(match path::text(found.value) {
                    Some(text) if is_status && !text.is_empty() => {
                        format!("its {written} is {text}{}", goal.hint_for(&text))
                    }
                    Some(text) if !text.is_empty() => format!("its {written} has another value"),
                    _ => format!("its {written} is not set"),
                });
            }
        }
        Ok(())
    }
}

impl Goal {
    /// hashicorp/kubernetes takes every awaited value for a regular expression.
    fn hint_for(&self, found: &str) -> &'static str {
        match self {
            Self::Text(text) if Regex::new(text).is_ok_and(|pattern| pattern.is_match(found)) => {
                ", which is not the awaited text; a regular expression has to start with ^"
            }
            _ => "",
        }
    }

    fn is_met_by(&self, value: &Value) -> bool {
        match self {
            Self::Present => {
                !(value.is_null() || value == "" || super::super::edit::is_empty_holder(value))
            }
            Self::Text(text) => {
                path::text(value).as_ref() == Some(text)
                    || (value.is_f64() && value.as_f64() == text.parse().ok())
            }
            Self::Pattern(pattern) => path::text(value).is_some_and(|text| pattern.is_match(&text)),
        }
    }
}

#[test]
fn a_pattern_without_its_mark_gets_a_hint() {
    let hint = |awaited: &str| Goal::Text(awaited.to_owned()).hint_for("Running");
    assert!(hint("Run.*").ends_with("start with ^"));
    assert_eq!(hint("Bound"), "");
}
