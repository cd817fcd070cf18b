//! Keeps each Terraform attribute with its field, when a CRD gains another that asks for the same name.

use std::collections::{BTreeMap, HashSet};

use crd2rs_schema::{RESOURCE_FIELDS, Schema, Type, terraform};
use heck::ToLowerCamelCase;

use crate::model::KeptAttributes;
use crate::settings::lock::{AttributesEntry, field_key};

pub(crate) struct Attributes {
    pub entry: AttributesEntry,
    pub kept: KeptAttributes,
}

/// With no `locked` entry, the names are those that the schema alone gives.
pub(crate) fn attributes(root: Schema, locked: Option<&AttributesEntry>) -> Attributes {
    walk(root, locked, locked.cloned().unwrap_or_default(), true)
}

/// Only the names that differ from the schema's own. Unless it `is_deep`, it looks only at the top level.
#[cfg(feature = "cli")]
pub(crate) fn kept_attributes(
    root: Schema,
    locked: &AttributesEntry,
    is_deep: bool,
) -> KeptAttributes {
    walk(root, Some(locked), AttributesEntry::default(), is_deep).kept
}

fn walk(
    root: Schema,
    locked: Option<&AttributesEntry>,
    entry: AttributesEntry,
    is_deep: bool,
) -> Attributes {
    let mut walk = Walk {
        locked,
        is_deep,
        found: Attributes {
            entry,
            kept: Vec::new(),
        },
        path: Vec::new(),
    };
    let fields = terraform::top_level_attributes(root);
    walk.object(root, &fields, "", terraform::top_level);
    if let Some(status) = root.property("status") {
        walk.field("status", status, "");
    }
    walk.found
}

struct Walk<'a> {
    locked: Option<&'a AttributesEntry>,
    is_deep: bool,
    found: Attributes,
    path: Vec<&'a str>,
}

impl<'a> Walk<'a> {
    fn field(&mut self, wire: &'a str, mut schema: Schema<'a>, parent: &str) {
        if !self.is_deep {
            return;
        }
        while let Some(element) = schema.items().or(schema.values()) {
            schema = element;
        }
        let mut wires = Vec::from_iter(schema.properties().map(|(wire, _)| wire));
        if schema.ty() != Some(Type::Object) || wires.is_empty() {
            return;
        }
        if schema.is_embedded_resource() && !schema.is_open() {
            wires.extend(
                RESOURCE_FIELDS
                    .iter()
                    .filter(|wire| schema.property(wire).is_none()),
            );
        }
        let fields = Vec::from_iter(
            wires
                .iter()
                .copied()
                .zip(terraform::nested_attributes(&wires)),
        );
        self.path.push(wire);
        self.object(
            schema,
            &fields,
            &field_key(parent, Some(wire)),
            terraform::nested,
        );
        self.path.pop();
    }

    /// `fields` have the names that the schema alone gives them, and `ask` gives the one that a field wants.
    fn object(
        &mut self,
        schema: Schema<'a>,
        fields: &[(&'a str, String)],
        key: &str,
        ask: fn(&str) -> String,
    ) {
        let asked = Vec::from_iter(fields.iter().map(|(wire, _)| ask(wire)));
        let mut bids = BTreeMap::<&str, usize>::new();
        asked
            .iter()
            .for_each(|name| *bids.entry(name).or_default() += 1);
        for (((wire, first_name), asked), name) in fields
            .iter()
            .zip(&asked)
            .zip(self.names(fields, &asked, key))
        {
            let entry = &mut self.found.entry;
            if name != *asked || bids[&**asked] > 1 || !is_plain(wire, asked) {
                entry
                    .names
                    .entry(key.to_owned())
                    .or_default()
                    .insert((*wire).to_owned(), name.clone());
            } else if asked.contains('_') {
                entry.fields.insert((*wire).to_owned());
            }
            if name != *first_name {
                self.found.kept.push((
                    self.path
                        .iter()
                        .chain([wire])
                        .map(|&wire| wire.to_owned())
                        .collect(),
                    name,
                ));
            }
            if let Some(property) = schema.property(wire) {
                self.field(wire, property, key);
            }
        }
    }

    fn names(&self, fields: &[(&str, String)], asked: &[String], key: &str) -> Vec<String> {
        let Some(locked) = self.locked else {
            return fields.iter().map(|(_, name)| name.clone()).collect();
        };
        let recorded = locked.names.get(key);
        let (mut names, mut taken) = (vec![None; fields.len()], HashSet::new());
        let mut grant = |taken: &mut HashSet<String>, claim: &dyn Fn(usize) -> Option<String>| {
            for (index, name) in names
                .iter_mut()
                .enumerate()
                .filter(|(_, name)| name.is_none())
            {
                *name = claim(index).filter(|name| taken.insert(name.clone()));
            }
        };
        grant(&mut taken, &|index| recorded?.get(fields[index].0).cloned());
        // The name of a field that has gone is not given to another.
        taken.extend(
            recorded
                .into_iter()
                .flat_map(|names| names.values().cloned()),
        );
        grant(&mut taken, &|index| {
            locked
                .fields
                .contains(fields[index].0)
                .then(|| asked[index].clone())
        });
        grant(&mut taken, &|index| Some(fields[index].1.clone()));
        let settle = |(name, asked): (Option<String>, &String)| {
            let mut numbered = (2..).map(|number| format!("{asked}_{number}"));
            name.or_else(|| numbered.find(|name| taken.insert(name.clone())))
                .expect("some number is free")
        };
        names.into_iter().zip(asked).map(settle).collect()
    }
}

fn is_plain(wire: &str, attribute: &str) -> bool {
    wire == attribute.to_lower_camel_case()
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value, json};

    use super::*;

    /// The attribute of each field in the last of these releases of a `spec`.
    fn after(releases: &[&[&str]]) -> Vec<String> {
        let (mut locked, mut names) = (None, Vec::new());
        for wires in releases {
            let fields: Map<_, _> = wires
                .iter()
                .map(|&wire| (wire.to_owned(), json!({"type": "string"})))
                .collect();
            let root = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": Value::from(fields)}}});
            let found = attributes(Schema::new(&root), locked.as_ref());
            names = terraform::nested_attributes(wires);
            for (path, name) in found.kept {
                names[wires.iter().position(|wire| *wire == path[1]).unwrap()] = name;
            }
            locked = Some(found.entry);
        }
        names
    }

    #[test]
    fn a_field_keeps_its_name_whatever_comes_or_goes() {
        let both: &[&str] = &["proxyURL", "proxyUrl"];
        assert_eq!(after(&[both]), ["proxy_url", "proxy_url_2"]);
        assert_eq!(after(&[&["other"], both]), ["proxy_url", "proxy_url_2"]);
        assert_eq!(
            after(&[&["proxyURL"], both, both]),
            ["proxy_url", "proxy_url_2"]
        );
        assert_eq!(
            after(&[&["proxyUrl"], both, both]),
            ["proxy_url_2", "proxy_url"]
        );
        assert_eq!(after(&[both, &["proxyUrl"]]), ["proxy_url_2"]);
        assert_eq!(
            after(&[&["proxy_url"], &["proxy_url", "proxyUrl"]]),
            ["proxy_url", "proxy_url_2"]
        );
    }
}
