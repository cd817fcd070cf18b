//! Reads `shapes.tsv`, which `cargo xtask shapes` writes.
//!
//! The first row names the k8s-openapi release. A type's row is `path, form, default`; the rows of
//! its fields follow as `(empty), wire name, Rust name, presence, type`. Each of these ends with
//! the first and last minor version of Kubernetes in which it holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub(crate) static TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::parse(include_str!("shapes.tsv")));

/// Minor versions of Kubernetes 1.
pub(crate) type Versions = RangeInclusive<u32>;

pub(crate) struct Table {
    /// The version requirement for k8s-openapi.
    pub release: &'static str,
    pub versions: Versions,
    pub shapes: BTreeMap<&'static str, Shape>,
}

pub(crate) struct Shape {
    /// The path inside k8s-openapi.
    pub path: &'static str,
    pub form: Form,
    /// The versions in which it implements `Default`.
    pub default: Option<Versions>,
    pub versions: Versions,
    /// In wire-name order. A field whose type changed has an entry for each type.
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Struct,
    /// A struct that writes its own `apiVersion` and `kind`.
    Kind {
        api_version: &'static str,
    },
    /// A newtype around any JSON value.
    Json,
    /// Another newtype, or an enum, with a wire form of its own.
    Opaque,
}

#[derive(PartialEq)]
pub(crate) struct Field {
    pub wire: &'static str,
    pub ident: &'static str,
    pub presence: Presence,
    pub ty: Type,
    pub versions: Versions,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    Optional,
    Required,
    /// Not an `Option`, though Kubernetes lets it be missing and reads that as empty.
    Empty,
}

#[derive(PartialEq)]
pub(crate) enum Type {
    Bool,
    I32,
    I64,
    F64,
    String,
    List(Box<Type>),
    Map(Box<Type>),
    Named(&'static str),
}

impl Table {
    /// `shapes` and all that they hold in any of `versions`, in path order.
    pub fn reachable(
        &self,
        mut shapes: Vec<&'static Shape>,
        versions: &Versions,
    ) -> Vec<&'static Shape> {
        let mut found = BTreeMap::new();
        while let Some(shape) = shapes.pop() {
            if found.insert(shape.path, shape).is_none() {
                shapes.extend(shape.held_in(versions));
            }
        }
        found.into_values().collect()
    }

    fn parse(text: &'static str) -> Self {
        let mut rows = text
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>());
        let release = rows.next().expect("the table has a heading")[1];
        let byte_string = "ByteString";
        let mut shapes = BTreeMap::new();
        let mut current = "";
        for row in rows {
            let minor =
                |from_end: usize| row[row.len() - from_end].parse().expect("a minor version");
            let versions: Versions = minor(2)..=minor(1);
            if !row[0].is_empty() {
                current = row[0];
            }
            let shape = (shapes.entry(current))
                .or_insert_with(|| Shape::new(current, Form::parse(row[1]), versions.clone()));
            if row[0].is_empty() {
                let (presence, ty) = (Presence::parse(row[3]), Type::parse(row[4]));
                shape.fields.push(Field {
                    wire: row[1],
                    ident: row[2],
                    presence,
                    ty,
                    versions,
                });
            } else {
                shape.versions = *shape.versions.start().min(versions.start())
                    ..=*shape.versions.end().max(versions.end());
                if row[2] == "default" {
                    shape.default = Some(versions);
                }
            }
        }
        let versions = shapes[super::OBJECT_META].versions.clone();
        // The one field type that is not in a version's folder.
        let default = Some(versions.clone());
        let shape = Shape {
            default,
            ..Shape::new(byte_string, Form::Opaque, versions.clone())
        };
        shapes.insert(byte_string, shape);
        Self {
            release,
            versions,
            shapes,
        }
    }
}

impl Shape {
    fn new(path: &'static str, form: Form, versions: Versions) -> Self {
        Self {
            path,
            form,
            default: None,
            versions,
            fields: Vec::new(),
        }
    }

    pub fn name(&self) -> &'static str {
        self.path.rsplit("::").next().unwrap_or(self.path)
    }

    pub fn fields_in(&self, version: u32) -> impl Iterator<Item = &Field> {
        self.fields
            .iter()
            .filter(move |field| field.versions.contains(&version))
    }

    /// The named types of its fields, in any of `versions`.
    pub fn held_in(&self, versions: &Versions) -> impl Iterator<Item = &'static Shape> {
        let overlaps =
            |own: &Versions| own.start() <= versions.end() && versions.start() <= own.end();
        self.fields
            .iter()
            .filter(move |field| overlaps(&field.versions))
            .filter_map(|field| field.ty.shape())
    }

    pub fn has_default_in(&self, versions: &Versions) -> bool {
        (self.default.as_ref())
            .is_some_and(|has| versions.clone().all(|minor| has.contains(&minor)))
    }

    /// The field's type, if the field is there with that type in each of `versions`.
    pub fn lasting_field(&self, wire: &str, versions: &Versions) -> Option<&Type> {
        let in_version = |minor| self.fields_in(minor).find(|field| field.wire == wire);
        let ty = &in_version(*versions.start())?.ty;
        (versions
            .clone()
            .all(|minor| in_version(minor).is_some_and(|field| field.ty == *ty)))
        .then_some(ty)
    }
}

impl Form {
    fn parse(text: &'static str) -> Self {
        match text.strip_prefix("kind ") {
            Some(api_version) => Self::Kind { api_version },
            None if text == "struct" => Self::Struct,
            None if text == "json" => Self::Json,
            None => Self::Opaque,
        }
    }
}

impl Presence {
    fn parse(text: &str) -> Self {
        match text {
            "optional" => Self::Optional,
            "empty" => Self::Empty,
            _ => Self::Required,
        }
    }
}

impl Type {
    fn parse(text: &'static str) -> Self {
        match text {
            "bool" => Self::Bool,
            "i32" => Self::I32,
            "i64" => Self::I64,
            "f64" => Self::F64,
            "string" => Self::String,
            _ if text.starts_with("[]") => Self::List(Box::new(Self::parse(&text[2..]))),
            _ if text.starts_with("{}") => Self::Map(Box::new(Self::parse(&text[2..]))),
            _ => Self::Named(text),
        }
    }

    /// The named type inside any lists and maps.
    pub fn shape(&self) -> Option<&'static Shape> {
        match self {
            Self::List(inner) | Self::Map(inner) => inner.shape(),
            Self::Named(path) => Some(&TABLE.shapes[path]),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_type_is_in_the_table() {
        let fields = TABLE.shapes.values().flat_map(|shape| &shape.fields);
        assert!(fields.filter_map(|field| field.ty.shape()).count() > 500);
    }

    #[test]
    fn a_field_lasts_only_from_the_version_that_added_it() {
        let source = &TABLE.shapes["api::core::v1::EnvVarSource"];
        assert!(source.lasting_field("fileKeyRef", &(33..=35)).is_none());
        assert!(source.lasting_field("fileKeyRef", &(34..=35)).is_some());
    }
}
