//! The attributes that say what a resource waits for.

mod condition;
mod field;
mod path;
mod rollout;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crd2rs_schema::spelling::suggestion;
use serde_json::Value;

use self::condition::Condition;
use self::field::Field;
use super::settings::time_limit;
use crate::deploy::Unmet;
use crate::prepared::PreparedKind;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::convert::Conversion;
use crate::terraform::provider::messages::{Attribute, AttributePath, Diagnostic};

pub(super) const WAIT_FOR: &str = "wait_for";
pub(super) const DESTROY_TIMEOUT: &str = "destroy_timeout";

const KEYS: [&str; 5] = ["condition", "fields", "rollout", "status", "timeout"];
const PATIENCE: Duration = Duration::from_secs(300);

/// `wait_for` is dynamic, so that a misspelt key is not dropped.
pub(super) fn attributes() -> [Attribute; 2] {
    let wait_for = "What an apply waits for: { condition = \"Ready\" }, { fields = { \"status.phase\" = \"Bound\" } } or { rollout = true }. Its timeout is \"5m\" by default.";
    [
        Attribute::optional(WAIT_FOR, "dynamic", wait_for),
        Attribute::optional(
            DESTROY_TIMEOUT,
            "string",
            "How long to wait for the object's finalizers. By default it is \"5m\".",
        ),
    ]
}

pub(super) fn destroy_timeout(block: &Block) -> Result<Duration, Diagnostic> {
    Ok(time_limit(block.get(DESTROY_TIMEOUT), DESTROY_TIMEOUT)?.unwrap_or(PATIENCE))
}

/// All of its parts have to hold at once.
pub(super) struct Awaited {
    condition: Option<Condition>,
    fields: Vec<Field>,
    has_rollout: bool,
    pub timeout: Duration,
}

impl Awaited {
    /// `None` if there is nothing to wait for, or if that is not yet known. A wait that could never end is an error.
    pub fn read(
        block: &Block,
        kind: &PreparedKind,
        manifest: &Value,
    ) -> Result<Option<Self>, Diagnostic> {
        let value = block.value(WAIT_FOR);
        let wait = value
            .is_known()
            .then(|| Conversion::free_form(value))
            .filter(|wait| !wait.is_null());
        wait.map(|wait| Self::new(&wait, kind, manifest))
            .transpose()
    }

    fn new(wait: &Value, kind: &PreparedKind, manifest: &Value) -> Result<Self, Diagnostic> {
        let mut keys = wait
            .as_object()
            .ok_or_else(|| invalid("must be an object such as { condition = \"Ready\" }"))?
            .keys();
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            return Err(invalid(format!(
                "has no attribute {key:?}{}",
                suggestion(key, KEYS)
            )));
        }
        let text = |key: &str| match &wait[key] {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.clone())),
            Value::Bool(holds) if key == "status" => Ok(Some(holds.to_string())),
            _ => Err(invalid(format!("{key} must be a string"))),
        };
        if !(wait["fields"].is_null() || wait["fields"].is_object()) {
            return Err(invalid(
                "fields must be a map such as { \"status.phase\" = \"Bound\" }",
            ));
        }
        let has_rollout = match &wait["rollout"] {
            Value::Null => false,
            // A conditional between two waits turns a bool into text.
            flag => path::text(flag)
                .and_then(|flag| flag.parse().ok())
                .ok_or_else(|| invalid("rollout must be true or false"))?,
        };
        if has_rollout {
            rollout::check_possible(kind, manifest).map_err(invalid)?;
        }
        let condition = match (text("condition")?, text("status")?) {
            (Some(name), status) => Some(Condition::new(name, status, kind).map_err(invalid)?),
            (None, None) if !(wait["fields"].is_null() && wait["rollout"].is_null()) => None,
            (None, None) => return Err(invalid("needs a condition, fields or a rollout")),
            (None, Some(_)) => return Err(invalid("status needs a condition")),
        };
        let fields = wait["fields"].as_object().into_iter().flatten();
        let fields = fields.map(|(path, value)| {
            Field::new(path, value, kind)
                .map_err(|cause| invalid(format!("fields[{path:?}] {cause}")))
        });
        let timeout = text("timeout")?.map_or(rmpv::Value::Nil, Into::into);
        Ok(Self {
            condition,
            fields: fields.collect::<Result<_, _>>()?,
            has_rollout,
            timeout: time_limit(&timeout, WAIT_FOR)?.unwrap_or(PATIENCE),
        })
    }

    /// Fails with what the object still lacks.
    pub fn check(&self, live: &Value) -> Result<(), Unmet> {
        if self.has_rollout {
            rollout::check(live)?;
        }
        self.condition
            .iter()
            .try_for_each(|condition| condition.check(live))
            .map_err(Unmet::SoFar)?;
        self.fields
            .iter()
            .try_for_each(|field| field.check(live))
            .map_err(Unmet::SoFar)
    }
}

fn invalid(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic {
        attribute: Some(AttributePath::of(WAIT_FOR)),
        ..Diagnostic::error("Invalid wait", format!("{WAIT_FOR}: {cause}"))
    }
}
