//! The attributes that say what a resource waits for.

use std::time::Duration;

use serde_json::Value;

use super::settings::time_limit;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::cty::Cty;
use crate::terraform::provider::messages::{Attribute, AttributePath, Diagnostic};
use crate::validate::suggestion;

pub(super) const WAIT_FOR: &str = "wait_for";
pub(super) const DESTROY_TIMEOUT: &str = "destroy_timeout";

const KEYS: [&str; 3] = ["condition", "status", "timeout"];
const PATIENCE: Duration = Duration::from_secs(300);

/// `wait_for` is dynamic, so that a misspelt key is not dropped.
pub(super) fn attributes() -> [Attribute; 2] {
    let wait_for = "What an apply waits for, such as { condition = \"Ready\", status = \"True\", timeout = \"5m\" }. The last two are the defaults.";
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

pub(super) struct Awaited {
    condition: String,
    status: String,
    pub timeout: Duration,
}

impl Awaited {
    /// `None` if there is nothing to wait for, or if that is not yet known.
    pub fn read(block: &Block) -> Result<Option<Self>, Diagnostic> {
        let invalid = |cause: String| Diagnostic {
            attribute: Some(AttributePath::of(WAIT_FOR)),
            ..Diagnostic::error("Invalid wait", format!("{WAIT_FOR}: {cause}"))
        };
        let entries = match Cty::new(block.get(WAIT_FOR), &Value::Null) {
            Some(Cty::Null | Cty::Unknown) => return Ok(None),
            Some(Cty::Mapping(entries)) => entries,
            _ => {
                return Err(invalid(
                    "must be an object such as { condition = \"Ready\" }".to_owned(),
                ));
            }
        };
        let mut texts = [None, None, None];
        for (key, value) in entries {
            let unknown = || {
                invalid(format!(
                    "has no attribute {key:?}{}",
                    suggestion(&key, KEYS.into_iter())
                ))
            };
            texts[KEYS
                .iter()
                .position(|known| *known == key)
                .ok_or_else(unknown)?] = match value {
                Cty::Unknown => return Ok(None),
                Cty::Null => None,
                Cty::String(text) => Some(text),
                Cty::Bool(holds) if key == "status" => Some(holds.to_string()),
                _ => return Err(invalid(format!("{key} must be a string"))),
            };
        }
        let [condition, status, timeout] = texts;
        Ok(Some(Self {
            condition: condition.ok_or_else(|| invalid("condition is required".to_owned()))?,
            status: status.unwrap_or("True".to_owned()),
            timeout: time_limit(&timeout.map_or(rmpv::Value::Nil, Into::into), WAIT_FOR)?
                .unwrap_or(PATIENCE),
        }))
    }

    /// Fails with what the object still lacks. Like kubectl, it ignores capitals.
    pub fn check(&self, live: &Value) -> Result<(), String> {
        let is = |value: &Value, text: &str| {
            value
                .as_str()
                .is_some_and(|own| own.eq_ignore_ascii_case(text))
        };
        let mut conditions = live["status"]["conditions"]
            .as_array()
            .into_iter()
            .flatten();
        let found = conditions.find(|condition| is(&condition["type"], &self.condition));
        let found = found.ok_or_else(|| format!("it has no condition {}", self.condition))?;
        let observed = [found, &live["status"]]
            .into_iter()
            .find_map(|part| part["observedGeneration"].as_i64());
        if observed.is_some_and(|observed| Some(observed) < live["metadata"]["generation"].as_i64())
        {
            return Err(format!(
                "its condition {} is still that of an earlier generation",
                self.condition
            ));
        }
        if is(&found["status"], &self.status) {
            return Ok(());
        }
        let details = ["status", "reason", "message"]
            .into_iter()
            .filter_map(|key| found[key].as_str());
        Err(format!(
            "its condition {} is {}",
            self.condition,
            Vec::from_iter(details).join(": ")
        ))
    }
}
