//! Walks an old and a new schema side by side.

use std::collections::HashSet;
use std::sync::LazyLock;

use crd2rs_schema::{FieldPath, RESOURCE_FIELDS, Schema, Segment, Type, keyword};
use serde_json::{Value, json};

use super::change::{Change, Probe};
use super::finding::Level::{Breaking, Notice, Safe};
use super::finding::{Level, quoted, shown};
use super::keywords;

/// What an open object holds in a field that it does not declare.
static ANYTHING: LazyLock<Value> =
    LazyLock::new(|| json!({keyword::PRESERVE_UNKNOWN_FIELDS: true, "nullable": true}));
/// What a resource has in its own fields, and in `metadata`'s, where its schema is silent.
static TEXT: LazyLock<Value> = LazyLock::new(|| json!({"type": "string"}));
static METADATA: LazyLock<Value> = LazyLock::new(|| json!({"type": "object"}));

pub(super) fn compare<'a>(old: Schema<'a>, new: Schema<'a>) -> Vec<Change<'a>> {
    let mut walk = Walk {
        path: FieldPath::default(),
        changes: Vec::new(),
        is_watched: false,
        is_metadata: false,
    };
    if old.value() != new.value() {
        walk.node(old, new);
    }
    walk.changes
}

struct Walk<'a> {
    path: FieldPath,
    changes: Vec<Change<'a>>,
    /// Whether a keyword of an outer node judges the value as a whole, so that a default or a kept
    /// null may upset it.
    is_watched: bool,
    is_metadata: bool,
}

fn undeclared(schema: Schema<'_>) -> Option<Schema<'_>> {
    schema
        .values()
        .or_else(|| schema.is_open().then(|| Schema::new(&ANYTHING)))
}

fn watches(schema: Schema) -> bool {
    !schema.rules().is_empty()
        || !schema.allowed().is_empty()
        || schema.property_count().max.is_some()
        || keywords::COMBINATORS
            .iter()
            .any(|name| !schema.value()[name].is_null())
        || schema.list_type() != Default::default()
}

impl<'a> Walk<'a> {
    fn add(&mut self, level: Level, name: &'static str, message: String, probe: Probe<'a>) {
        self.changes.push(Change {
            path: self.path.clone(),
            name,
            level,
            message,
            probe,
        });
    }

    fn within(&mut self, step: Segment, visit: impl FnOnce(&mut Self)) {
        let outer = (self.is_watched, self.is_metadata);
        self.path.push(step);
        visit(self);
        self.path.pop();
        (self.is_watched, self.is_metadata) = outer;
    }

    fn node(&mut self, old: Schema<'a>, new: Schema<'a>) {
        let is_watched = self.is_watched || watches(new);
        let is_comparable = self.path.is_root() || self.ty(old, new, is_watched);
        if !is_comparable {
            return;
        }
        for (level, name, message, probe) in keywords::compare(old, new, self.is_watched) {
            self.add(level, name, message, probe);
        }
        self.is_watched = is_watched;
        if matches!(old.ty(), None | Some(Type::Object)) {
            self.fields(old, new);
            self.rest(old, new);
        }
        if let Some(new) = new
            .items()
            .filter(|_| matches!(old.ty(), None | Some(Type::Array)))
        {
            let old = old.items().unwrap_or(Schema::new(&ANYTHING));
            self.within(Segment::Items, |walk| walk.element("an item", old, new));
        }
    }

    /// Whether the rest of the nodes is worth comparing.
    fn ty(&mut self, old: Schema<'a>, new: Schema<'a>, is_watched: bool) -> bool {
        let name = |schema: Schema| match schema.ty() {
            Some(Type::IntOrString) => "integer or string".to_owned(),
            Some(_) => schema.value()["type"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            None => "any".to_owned(),
        };
        let message = format!("the type goes from {} to {}", name(old), name(new));
        match (old.ty(), new.ty()) {
            (from, to) if from == to => true,
            (Some(Type::Integer), Some(Type::Number))
            | (Some(Type::Integer | Type::String), Some(Type::IntOrString))
            | (_, None) => {
                // A rule sees the value as another type.
                let probe = Probe::Keywords {
                    old,
                    new,
                    keywords: keywords::TYPE.to_vec(),
                };
                self.add(
                    if is_watched { Notice } else { Safe },
                    "type-widened",
                    message,
                    probe,
                );
                true
            }
            _ => {
                let all = [old, new]
                    .into_iter()
                    .flat_map(|schema| schema.value().as_object().into_iter().flatten());
                let keywords = all.map(|(keyword, _)| keyword.as_str()).collect();
                self.add(
                    Breaking,
                    "type-changed",
                    message,
                    Probe::Keywords { old, new, keywords },
                );
                false
            }
        }
    }

    fn fields(&mut self, old: Schema<'a>, new: Schema<'a>) {
        let is_root = self.path.is_root();
        let is_metadata = std::mem::take(&mut self.is_metadata);
        let is_own = |schema: Schema, name: &str| {
            (is_root || schema.is_embedded_resource()) && RESOURCE_FIELDS.contains(&name)
        };
        // The server knows these fields whether or not they are declared.
        let implied = |schema: Schema, name: &str| match name {
            "metadata" if is_own(schema, name) => Some(Schema::new(&METADATA)),
            "name" | "generateName" if is_metadata => Some(Schema::new(&TEXT)),
            _ if is_metadata => Some(Schema::new(&ANYTHING)),
            _ => is_own(schema, name).then(|| Schema::new(&TEXT)),
        };
        let [demanded_before, demanded] = [old, new].map(Schema::demanded);
        let [required_before, required] =
            [old, new].map(|schema| HashSet::<_>::from_iter(schema.required()));
        let declared = [old, new]
            .into_iter()
            .flat_map(Schema::properties)
            .map(|(name, _)| name);
        let mut seen = HashSet::new();
        for name in declared
            .chain(new.required())
            .chain(old.required())
            .filter(|name| seen.insert(*name))
        {
            let [before, after] =
                [old, new].map(|schema| schema.property(name).or_else(|| implied(schema, name)));
            let field = quoted(name);
            self.within(Segment::Field(name.to_owned()), |walk| {
                walk.is_metadata = name == "metadata" && is_own(new, name);
                walk.field(
                    &field,
                    [before, after],
                    [old, new].map(undeclared),
                    required.contains(name),
                );
                if is_root && RESOURCE_FIELDS.contains(&name) {
                    // Every object has them.
                } else if demanded.contains(name) && !demanded_before.contains(name) {
                    walk.add(
                        Breaking,
                        "required-added",
                        format!("{field} is now required"),
                        Probe::Absent,
                    );
                } else if required.contains(name) && !required_before.contains(name) {
                    walk.add(
                        Safe,
                        "required-added",
                        format!("{field} is now required, but has a default"),
                        Probe::None,
                    );
                } else if required_before.contains(name)
                    && !required.contains(name)
                    && after.is_some()
                {
                    walk.add(
                        Safe,
                        "required-removed",
                        format!("{field} is no longer required"),
                        Probe::None,
                    );
                }
            });
        }
    }

    /// `others` are the schemas of the undeclared fields beside it.
    fn field(
        &mut self,
        field: &str,
        schemas: [Option<Schema<'a>>; 2],
        others: [Option<Schema<'a>>; 2],
        is_required: bool,
    ) {
        match (schemas, others) {
            ([Some(old), Some(new)], _) => {
                let may_refuse = self.is_watched || is_required;
                let probe = if may_refuse {
                    Probe::Defaulted(new)
                } else {
                    Probe::None
                };
                self.default(field, old, new, probe);
                self.node(old, new);
            }
            ([Some(old), None], [_, None]) => {
                let message = format!(
                    "{field} is gone: strict clients are refused, and stored values are pruned"
                );
                self.add(Breaking, "field-removed", message, Probe::Present(old));
            }
            ([Some(old), None], [_, Some(new)]) => {
                self.add(
                    Notice,
                    "field-undeclared",
                    format!("{field} is no longer declared, but its value is kept"),
                    Probe::None,
                );
                if new.value() != &*ANYTHING {
                    self.node(old, new);
                }
            }
            ([None, Some(new)], [old, _]) => {
                let default = new
                    .default()
                    .map(|value| format!(", with the default {}", shown(value)));
                let (level, probe) = match default.is_some() && self.is_watched {
                    true => (Notice, Probe::Defaulted(new)),
                    false => (Safe, Probe::None),
                };
                self.add(
                    level,
                    "field-added",
                    format!("{field} is new{}", default.unwrap_or_default()),
                    probe,
                );
                // An open object may have had the field all along.
                old.into_iter().for_each(|old| self.node(old, new));
            }
            ([None, None], _) => {}
        }
    }

    /// A list's item or a map's value. Its default stands in for a null.
    fn element(&mut self, what: &str, old: Schema<'a>, new: Schema<'a>) {
        self.default(what, old, new, Probe::Null(new));
        self.node(old, new);
    }

    fn default(&mut self, field: &str, old: Schema, new: Schema, probe: Probe<'a>) {
        let (name, message) = match (old.default(), new.default()) {
            (Some(from), Some(to)) if !keywords::is_same(from, to) => (
                "default-changed",
                format!(
                    "the default of {field} goes from {} to {}",
                    shown(from),
                    shown(to)
                ),
            ),
            (None, Some(to)) => (
                "default-added",
                format!("{field} now has the default {}", shown(to)),
            ),
            (Some(from), None) => (
                "default-removed",
                format!("{field} no longer has the default {}", shown(from)),
            ),
            _ => return,
        };
        self.add(Notice, name, message, probe);
    }

    fn rest(&mut self, old: Schema<'a>, new: Schema<'a>) {
        match [old, new].map(undeclared) {
            [Some(before), Some(after)] if !std::ptr::eq(before.value(), after.value()) => {
                self.within(Segment::Values, |walk| {
                    walk.element("a value", before, after)
                });
            }
            [Some(_), None] => {
                let message = "undeclared fields are no longer kept: strict clients are refused, and stored ones are pruned";
                let keywords = vec!["additionalProperties", keyword::PRESERVE_UNKNOWN_FIELDS];
                self.add(
                    Breaking,
                    "unknown-fields-pruned",
                    message.to_owned(),
                    Probe::Keywords { old, new, keywords },
                );
            }
            [None, Some(_)] => self.add(
                Safe,
                "unknown-fields-kept",
                "undeclared fields are now kept".to_owned(),
                Probe::None,
            ),
            _ => {}
        }
    }
}
