//! The part of kubectl's JSONPath that leads to a field: names, `[0]`, `[*]`, `["a.b"]` and `[?(@.type=="Ready")]`.

use std::sync::LazyLock;

use crd2rs_schema::spelling::suggestion;
use crd2rs_schema::{RESOURCE_FIELDS, Schema, terraform as names};
use regex::Regex;
use serde_json::Value;

use crate::prepared::PreparedKind;

static STEP: LazyLock<Regex> = LazyLock::new(|| {
    let step = r#"(?x) ^(?:
        \.? (?<name> (?: \\. | [^.\[\]\\] )+ )
      | \[ (?<index> [0-9]{1,9} | \* ) \]
      | \[ ["'] (?<key> [^"']* ) ["'] \]
      | \[\?\( @ (?<subject> (?: \. [^.=!<>\s]+ )+ ) \s* == \s* (?<text> "[^"]*" | '[^']*' | [^)\s]+ ) \s* \)\]
    )"#;
    Regex::new(step).expect("it is a regular expression")
});

/// Its names are those of the manifest.
pub(super) struct Path(Vec<Step>);

enum Step {
    Field(String),
    Index(usize),
    Every,
    /// The items that have this text at this path.
    Where(Path, String),
}

#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    /// Null if the path ends early.
    pub value: &'a Value,
    /// The innermost `observedGeneration` on the way.
    pub observed: Option<i64>,
}

impl Path {
    /// With the schema at its end. A name may be a field's or its attribute's.
    pub fn new<'a>(text: &str, kind: &'a PreparedKind) -> Result<(Self, Schema<'a>), String> {
        let bare = text
            .strip_prefix('{')
            .and_then(|text| text.strip_suffix('}'))
            .unwrap_or(text);
        let root = if kind.crd().keeps_unknown_fields() {
            Schema::anything()
        } else {
            kind.schema()
        };
        Self::read(bare.trim_start_matches('$'), root, true)
    }

    fn read<'a>(
        mut rest: &str,
        mut schema: Schema<'a>,
        is_root: bool,
    ) -> Result<(Self, Schema<'a>), String> {
        let mut steps = Vec::new();
        while !rest.is_empty() || steps.is_empty() {
            let found = STEP
                .captures(rest)
                .ok_or("is not a path such as status.conditions[?(@.type==\"Ready\")].status")?;
            let part = |name| found.name(name).map(|part| part.as_str());
            let name = part("key")
                .map(str::to_owned)
                .or_else(|| Some(part("name")?.replace("\\.", ".")));
            let step;
            (step, schema) = match (name, part("subject").zip(part("text"))) {
                (Some(name), _) => field(name, schema, is_root && steps.is_empty())?,
                (None, Some((subject, text))) => {
                    let (subject, _) = Self::read(subject, items(schema)?, false)?;
                    (
                        Step::Where(subject, text.trim_matches(['"', '\'']).to_owned()),
                        items(schema)?,
                    )
                }
                (None, None) => (
                    part("index")
                        .and_then(|index| index.parse().ok())
                        .map_or(Step::Every, Step::Index),
                    items(schema)?,
                ),
            };
            steps.push(step);
            rest = &rest[found[0].len()..];
        }
        Ok((Self(steps), schema))
    }

    pub fn starts_with(&self, name: &str) -> bool {
        matches!(self.0.first(), Some(Step::Field(first)) if first == name)
    }

    /// It finds at least one value.
    pub fn follow<'a>(&self, value: &'a Value) -> Vec<Found<'a>> {
        let start = vec![Found {
            value,
            observed: None,
        }];
        self.0.iter().fold(start, |found, step| {
            let inside = |Found { value, observed }: Found<'a>| {
                let observed = value["observedGeneration"].as_i64().or(observed);
                step.take(value)
                    .into_iter()
                    .map(move |value| Found { value, observed })
            };
            found.into_iter().flat_map(inside).collect()
        })
    }
}

impl Step {
    fn take<'a>(&self, holder: &'a Value) -> Vec<&'a Value> {
        let items = holder.as_array().into_iter().flatten();
        let taken = match self {
            Self::Field(name) => vec![&holder[name]],
            Self::Index(index) => vec![&holder[index]],
            Self::Every => items.collect(),
            Self::Where(subject, awaited) => items
                .filter(|item| text(subject.follow(item)[0].value).as_ref() == Some(awaited))
                .collect(),
        };
        if taken.is_empty() {
            vec![&Value::Null]
        } else {
            taken
        }
    }
}

/// A single value, as kubectl prints it.
pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

fn field(name: String, holder: Schema, is_root: bool) -> Result<(Step, Schema), String> {
    if (is_root || holder.is_embedded_resource()) && RESOURCE_FIELDS.contains(&&*name) {
        return Ok((Step::Field(name), Schema::anything()));
    }
    let declared = holder.properties().find(|(wire, _)| *wire == name);
    match declared.or_else(|| {
        holder
            .properties()
            .find(|(wire, _)| names::nested(wire) == name)
    }) {
        Some((wire, schema)) => Ok((Step::Field(wire.to_owned()), schema)),
        None => match holder.undeclared().or_else(|| untyped(holder)) {
            Some(schema) => Ok((Step::Field(name), schema)),
            None => {
                let advice = suggestion(&name, holder.properties().map(|(wire, _)| wire));
                Err(format!(
                    "can never hold, because the schema has no field {name:?} there{advice}"
                ))
            }
        },
    }
}

fn items(list: Schema) -> Result<Schema, &'static str> {
    list.items()
        .or_else(|| untyped(list))
        .ok_or("can never hold, because it takes an item of what is not a list")
}

/// The schema of any part of a value that has no type.
fn untyped(holder: Schema) -> Option<Schema> {
    (holder.ty().is_none() && holder.properties().next().is_none()).then(Schema::anything)
}
