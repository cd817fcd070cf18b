//! The attributes that a lock has kept under another name than their schema alone gives them.

use super::schema::{Object, Schema, Type};

/// Each field's path in wire names, with its attribute's name.
#[derive(Default)]
pub(super) struct KeptNames(pub Vec<(Vec<String>, String)>);

type Entry<'a> = (&'a [String], &'a str);

impl KeptNames {
    pub fn of_generated(entries: &[(&[&str], &str)]) -> Self {
        let owned = |(path, name): &(&[&str], &str)| {
            (
                path.iter().map(|&wire| wire.to_owned()).collect(),
                (*name).to_owned(),
            )
        };
        Self(entries.iter().map(owned).collect())
    }

    pub fn give_to(&self, mut schema: Schema) -> Schema {
        rename(&mut schema.root, &self.entries());
        schema
    }

    /// For the shape of a top-level field.
    #[cfg(feature = "terraform-resources")]
    pub fn give_to_field(&self, wire: &str, shape: &mut Type) {
        rename_inside(shape, &below(&self.entries(), wire));
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        self.0
            .iter()
            .map(|(path, name)| (&path[..], &name[..]))
            .collect()
    }
}

fn below<'a>(entries: &[Entry<'a>], wire: &str) -> Vec<Entry<'a>> {
    let inside = |&(path, name): &Entry<'a>| {
        path.split_first()
            .filter(|(first, _)| *first == wire)
            .map(|(_, rest)| (rest, name))
    };
    entries.iter().filter_map(inside).collect()
}

fn rename(object: &mut Object, entries: &[Entry]) {
    for (mut name, mut attribute) in std::mem::take(&mut object.attributes) {
        let own = attribute
            .wire_name()
            .map(|wire| below(entries, wire))
            .unwrap_or_default();
        if let Some((_, kept)) = own.iter().find(|(path, _)| path.is_empty()) {
            name = (*kept).to_owned();
        }
        rename_inside(&mut attribute.ty, &own);
        object.attributes.insert(name, attribute);
    }
}

fn rename_inside(shape: &mut Type, entries: &[Entry]) {
    match shape {
        _ if entries.is_empty() => {}
        Type::List(element) | Type::Map(element) => rename_inside(element, entries),
        Type::Object(object) => rename(object, entries),
        _ => {}
    }
}
