//! What the schema and `managedFields` say of one value of a live object: how it merges, and who owns it.

use std::collections::{BTreeSet, HashMap};

use crd2rs_schema::{ListType, Schema, keyword};
use serde_json::{Map, Value};

/// The provider's field manager, for one object.
#[derive(Clone, Copy)]
pub struct Manager<'a> {
    pub name: &'a str,
    /// Whether the object was imported. kubectl then gives way.
    pub is_heir: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// This manager, by an apply. What it then leaves out is removed.
    Applier,
    /// This manager, by a rewrite whose apply has not followed yet.
    Rewriter,
    Predecessor,
    Other,
}

impl Manager<'_> {
    pub fn is_kubectl(name: &str) -> bool {
        name == "kubectl" || name.starts_with("kubectl-")
    }

    /// Whether a conflict with the manager called `name` may be overridden.
    pub fn succeeds(self, name: &str) -> bool {
        // The server gives this name to whoever wrote an object that has no owners on record.
        name == self.name
            || (self.is_heir && (Self::is_kubectl(name) || name == "before-first-apply"))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub name: &'a str,
    pub role: Role,
    /// Its set of fields inside the value.
    fields: &'a Value,
}

impl<'a> Owner<'a> {
    fn parts(self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        (self.fields.as_object().into_iter().flatten()).filter(|(element, _)| *element != ".")
    }

    /// Whether it owns the value itself, and not only parts of it.
    pub fn owns_it(self) -> bool {
        self.fields.get(".").is_some() || self.parts().next().is_none()
    }

    pub fn is_us(self) -> bool {
        matches!(self.role, Role::Applier | Role::Rewriter)
    }
}

#[derive(Clone)]
pub struct Guide<'a> {
    pub schema: Schema<'a>,
    pub(super) owners: Vec<Owner<'a>>,
    pub(super) is_heir: bool,
    /// Whether it lies in an atomic value, whose owners are then its own.
    is_enclosed: bool,
}

impl<'a> Guide<'a> {
    pub fn new(schema: Schema<'a>, live: &'a Value, manager: Manager) -> Self {
        let owner = |entry: &'a Value| {
            let name = entry["manager"].as_str().unwrap_or_default();
            let role = match (name == manager.name, entry["operation"] == "Apply") {
                (true, _) if !entry["subresource"].is_null() => Role::Other,
                (true, true) => Role::Applier,
                (true, false) => Role::Rewriter,
                _ if manager.succeeds(name) => Role::Predecessor,
                _ => Role::Other,
            };
            Owner {
                name,
                role,
                fields: &entry["fieldsV1"],
            }
        };
        let entries = live["metadata"]["managedFields"]
            .as_array()
            .into_iter()
            .flatten();
        Self {
            owners: entries.map(owner).collect(),
            is_heir: manager.is_heir,
            ..Self::of_schema(schema)
        }
    }

    pub fn of_schema(schema: Schema<'a>) -> Self {
        Self {
            schema,
            owners: Vec::new(),
            is_heir: false,
            is_enclosed: false,
        }
    }

    pub fn is_ours(&self) -> bool {
        self.owners.iter().any(|owner| owner.is_us())
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.owners.iter().any(|owner| owner.role == role)
    }

    /// Whether the server is known to track the value's parts. Only then may some be left out of an apply.
    pub(super) fn has_parts(&self) -> bool {
        !self.is_enclosed
            && self
                .owners
                .iter()
                .any(|owner| owner.parts().next().is_some())
    }

    pub fn is_declared_atomic(&self) -> bool {
        self.schema.value()[keyword::MAP_TYPE] == "atomic"
    }

    /// For an object or a map.
    pub fn is_atomic(&self) -> bool {
        // A built-in kind's free-form value is atomic, and only its owners' records show that.
        let is_free_form =
            self.schema.preserves_unknown_fields() && self.schema.properties().next().is_none();
        self.is_enclosed
            || self.is_declared_atomic()
            || (is_free_form && !self.owners.is_empty() && !self.has_parts())
    }

    pub fn field(&self, key: &str) -> Self {
        let schema = self.schema.child(key);
        if self.is_atomic() {
            return self.enclosing(schema);
        }
        let element = format!("f:{key}");
        let inside = |owner: &Owner<'a>| {
            Some(Owner {
                fields: owner.fields.get(&element)?,
                ..*owner
            })
        };
        Self {
            schema: schema.unwrap_or_else(Schema::anything),
            owners: self.owners.iter().filter_map(inside).collect(),
            ..*self
        }
    }

    /// For each item of an atomic list.
    pub fn any_item(&self) -> Self {
        self.enclosing(self.schema.items())
    }

    fn enclosing(&self, schema: Option<Schema<'a>>) -> Self {
        Self {
            schema: schema.unwrap_or_else(Schema::anything),
            is_enclosed: true,
            ..self.clone()
        }
    }

    /// `None` for an atomic list. A built-in kind's schema gives no keys, so the owners' records do.
    pub fn items(&self) -> Option<Items<'a>> {
        if self.is_enclosed {
            return None;
        }
        let element = |owner: Owner<'a>, (name, fields): (&String, &'a Value)| {
            let (sort, text) = name.split_once(':')?;
            Some((
                sort == "k",
                text.parse::<Value>().ok()?,
                Owner { fields, ..owner },
            ))
        };
        let of_owner = |owner: &Owner<'a>| {
            Vec::from_iter(owner.parts().filter_map(|part| element(*owner, part)))
        };
        let elements = Vec::from_iter(self.owners.iter().flat_map(of_owner));
        let recorded = elements.iter().filter(|(has_keys, ..)| *has_keys);
        let recorded = BTreeSet::from_iter(
            recorded
                .filter_map(|(_, keys, _)| keys.as_object())
                .flat_map(Map::keys),
        );
        let declared = self.schema.list_type();
        let mut items = Items {
            is_ordered: matches!(declared, ListType::Atomic),
            keys: match declared {
                _ if !elements.is_empty() => recorded.into_iter().cloned().collect(),
                ListType::Map(keys) => keys,
                ListType::Set => Vec::new(),
                ListType::Atomic if self.owners.is_empty() => {
                    vec![
                        self.schema.value()["x-kubernetes-patch-merge-key"]
                            .as_str()?
                            .to_owned(),
                    ]
                }
                ListType::Atomic => return None,
            },
            unowned: Self {
                schema: self.schema.items().unwrap_or_else(Schema::anything),
                owners: Vec::new(),
                ..*self
            },
            owners: HashMap::new(),
        };
        for (_, item, owner) in elements {
            items
                .owners
                .entry(items.identity(&item))
                .or_default()
                .push(owner);
        }
        Some(items)
    }
}

/// The items of a set or a map list.
pub struct Items<'a> {
    /// A set has none.
    pub(super) keys: Vec<String>,
    /// Whether the order may matter, as that of a container's `env` does.
    pub is_ordered: bool,
    unowned: Guide<'a>,
    owners: HashMap<Vec<Value>, Vec<Owner<'a>>>,
}

impl<'a> Items<'a> {
    fn identity(&self, item: &Value) -> Vec<Value> {
        let key = |key: &String| {
            item.get(key)
                .or_else(|| self.unowned.schema.property(key)?.default())
        };
        match &self.keys[..] {
            [] => vec![item.clone()],
            keys => keys
                .iter()
                .map(|name| key(name).cloned().unwrap_or_default())
                .collect(),
        }
    }

    pub fn of(&self, item: &Value) -> Guide<'a> {
        Guide {
            owners: self
                .owners
                .get(&self.identity(item))
                .cloned()
                .unwrap_or_default(),
            ..self.unowned
        }
    }

    /// For each of `sought`, its place in `list`. A key with no known default may have any value there.
    pub fn places(&self, sought: &[Value], list: &[Value]) -> Vec<Option<usize>> {
        let identities = Vec::from_iter(list.iter().map(|item| self.identity(item)));
        let index: HashMap<_, _> = identities.iter().zip(0..).collect();
        let place = |item: &Value| {
            let own = self.identity(item);
            let fits = |other: &Vec<Value>| {
                own.iter()
                    .zip(other)
                    .all(|(own, other)| own.is_null() || own == other)
            };
            match index.get(&own) {
                _ if item.is_null() => None,
                None if own.contains(&Value::Null) => identities.iter().position(fits),
                place => place.copied(),
            }
        };
        sought.iter().map(place).collect()
    }
}
