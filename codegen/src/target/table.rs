//! Reads `shapes.tsv`, which `cargo xtask shapes` writes.
//!
//! It has a section for each release of k8s-openapi, oldest first. The heading is `k8s-openapi,
//! release, library of times, schemars' version`. A type's row is `path, form, default`; the rows of
//! its fields follow as `(empty), wire name, Rust name, presence, type`. Each of these ends with
//! the first and last minor version of Kubernetes in which it holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

/// The default target, and the release that `crd2rs-runtime` links.
const DEFAULT_RELEASE: &str = "0.29";

/// A run parses only the tables that it uses.
static SECTIONS: LazyLock<Vec<(&str, OnceLock<Table>)>> = LazyLock::new(|| {
    let (text, heading) = (include_str!("shapes.tsv"), "k8s-openapi\t");
    // `str::split` would take as long as the rest of a small run's start.
    let starts =
        Vec::from_iter(memchr::memmem::find_iter(text.as_bytes(), heading).chain([text.len()]));
    let section = |ends: &[usize]| (&text[ends[0] + heading.len()..ends[1]], OnceLock::new());
    starts.windows(2).map(section).collect()
});

/// Minor versions of Kubernetes 1.
pub(crate) type Versions = RangeInclusive<u32>;

/// One release of k8s-openapi.
pub(crate) struct Table {
    /// The version requirement for it.
    pub release: &'static str,
    pub times: Times,
    /// The version requirement for the schemars that it goes with.
    pub schemars: &'static str,
    pub versions: Versions,
    pub shapes: BTreeMap<&'static str, Shape>,
}

/// The library whose instant is inside `Time`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Times {
    Chrono,
    Jiff,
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
    pub fn releases() -> impl Iterator<Item = &'static str> {
        (SECTIONS.iter()).filter_map(|(text, _)| text.split('\t').next())
    }

    pub fn of(release: &str) -> Option<&'static Self> {
        let (text, table) = &SECTIONS[Self::releases().position(|own| own == release)?];
        Some(table.get_or_init(|| Self::parse(text)))
    }

    pub fn of_default() -> &'static Self {
        Self::of(DEFAULT_RELEASE).expect("the default release has a table")
    }

    pub fn is_default(&self) -> bool {
        self.release == DEFAULT_RELEASE
    }

    /// The named type inside any lists and maps.
    pub fn inside(&self, ty: &Type) -> Option<&Shape> {
        ty.path().map(|path| &self.shapes[path])
    }

    fn parse(text: &'static str) -> Self {
        let mut rows = text.lines().peekable();
        let heading = cells(rows.next().expect("the table has a heading"));
        let byte_string = "ByteString";
        let mut shapes = BTreeMap::new();
        while let Some([path, form, default, first, last, ..]) = rows.next().map(cells) {
            let versions = between(first, last);
            let shape = (shapes.entry(path))
                .or_insert_with(|| Shape::new(path, Form::parse(form), versions.clone()));
            shape.versions = *shape.versions.start().min(versions.start())
                ..=*shape.versions.end().max(versions.end());
            if default == "default" {
                shape.default = Some(versions);
            }
            while let Some([_, wire, ident, presence, ty, first, last]) =
                rows.next_if(|row| row.starts_with('\t')).map(cells)
            {
                let (presence, ty) = (Presence::parse(presence), Type::parse(ty));
                shape.fields.push(Field {
                    wire,
                    ident,
                    presence,
                    ty,
                    versions: between(first, last),
                });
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
            release: heading[0],
            times: match heading[1] {
                "chrono" => Times::Chrono,
                _ => Times::Jiff,
            },
            schemars: heading[2],
            versions,
            shapes,
        }
    }
}

/// A type's row leaves the last ones empty.
fn cells(row: &str) -> [&str; 7] {
    // With a `char`, each short cell would pay for a call of `memchr`.
    let mut cells = row.split(['\t']);
    [(); 7].map(|()| cells.next().unwrap_or_default())
}

fn between(first: &str, last: &str) -> Versions {
    let minor = |text: &str| text.parse().expect("a minor version");
    minor(first)..=minor(last)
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
        super::type_name(self.path)
    }

    pub fn fields_in(&self, version: u32) -> impl Iterator<Item = &Field> {
        self.fields
            .iter()
            .filter(move |field| field.versions.contains(&version))
    }

    /// The fields that the type has in any of `versions`.
    pub fn fields_in_any(&self, versions: &Versions) -> impl Iterator<Item = &Field> {
        let overlaps =
            |own: &Versions| own.start() <= versions.end() && versions.start() <= own.end();
        (self.fields.iter()).filter(move |field| overlaps(&field.versions))
    }

    /// Whether each of `versions` has it.
    pub fn lasts(&self, versions: &Versions) -> bool {
        self.versions.contains(versions.start()) && self.versions.contains(versions.end())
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

    /// The path of the named type inside any lists and maps.
    pub fn path(&self) -> Option<&'static str> {
        match self {
            Self::List(inner) | Self::Map(inner) => inner.path(),
            Self::Named(path) => Some(path),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_type_is_in_the_table() {
        for table in Table::releases().filter_map(Table::of) {
            let fields = table.shapes.values().flat_map(|shape| &shape.fields);
            assert!(fields.filter_map(|field| table.inside(&field.ty)).count() > 500);
        }
    }

    #[test]
    fn a_field_lasts_only_from_the_version_that_added_it() {
        let source = &Table::of_default().shapes["api::core::v1::EnvVarSource"];
        assert!(source.lasting_field("fileKeyRef", &(33..=35)).is_none());
        assert!(source.lasting_field("fileKeyRef", &(34..=35)).is_some());
    }
}
