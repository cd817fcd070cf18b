//! A wait for one of `status.conditions`. Like kubectl, it ignores capitals.

use serde_json::Value;

use super::path::Path;
use crate::prepared::PreparedKind;

pub(super) struct Condition {
    name: String,
    status: String,
}

impl Condition {
    pub fn new(name: String, status: Option<String>, kind: &PreparedKind) -> Result<Self, String> {
        let status = status.unwrap_or("True".to_owned());
        for (key, awaited) in [("type", &name), ("status", &status)] {
            let (_, schema) = Path::new(&format!("status.conditions[*].{key}"), kind).map_err(|_| {
                format!(
                    "can never end, because a {} has no status.conditions. For a condition elsewhere, use `fields` \
                     with a path such as status.parents[*].conditions[?(@.type==\"Accepted\")].status",
                    kind.kind()
                )
            })?;
            if !schema.allowed().is_empty()
                && !schema.allowed().iter().any(|allowed| is(allowed, awaited))
            {
                return Err(format!(
                    "can never end, because a condition's {key} is one of {}",
                    Value::from(schema.allowed())
                ));
            }
        }
        Ok(Self { name, status })
    }

    pub fn check(&self, live: &Value) -> Result<(), String> {
        let Self { name, status } = self;
        let mut conditions = live["status"]["conditions"]
            .as_array()
            .into_iter()
            .flatten();
        let found = conditions.find(|condition| is(&condition["type"], name));
        let found = found.ok_or_else(|| format!("it has no condition {name}"))?;
        let observed = [found, &live["status"]]
            .into_iter()
            .find_map(|part| part["observedGeneration"].as_i64());
        if observed.is_some_and(|observed| Some(observed) < live["metadata"]["generation"].as_i64())
        {
            return Err(format!(
                "its condition {name} is still that of an earlier generation"
            ));
        }
        if is(&found["status"], status) {
            return Ok(());
        }
        let details = ["status", "reason", "message"]
            .into_iter()
            .filter_map(|key| found[key].as_str());
        Err(format!(
            "its condition {name} is {}",
            Vec::from_iter(details).join(": ")
        ))
    }
}

fn is(value: &Value, text: &str) -> bool {
    value
        .as_str()
        .is_some_and(|own| own.eq_ignore_ascii_case(text))
}
