//! A module that gives the generated types the names that kopium gives its own.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

use crd2rs_schema::{FieldPath, Schema, Segment, Type as SchemaType};
use heck::ToUpperCamelCase;

use super::fields::{self, Field, KindFields};
use crate::lower::is_identifier;
use crate::model::{Model, Type};
use crate::settings::Settings;
use crate::source::Crd;

const HEADING: &str = "\
// kopium's names for the types that crd2rs generates.
// This file is yours: delete each line that your code does not need.
";

/// Where the user's code most likely finds the output.
pub(crate) fn default_root(settings: &Settings) -> String {
    if let Some(name) = &settings.crate_name {
        return name.replace('-', "_");
    }
    let folders = settings.out.iter().flat_map(|out| Path::iter(out));
    let folders = Vec::from_iter(folders.map(|folder| folder.to_string_lossy()));
    let source = folders.iter().rposition(|folder| folder == "src");
    let modules = source.map_or(&[][..], |index| &folders[index + 1..]);
    match modules.iter().all(|module| is_identifier(module)) {
        true => modules
            .iter()
            .fold("crate".into(), |path, module| path + "::" + module),
        false => "crate".to_owned(),
    }
}

/// `root` is the Rust path of the output. A kind's lines get a module of their own if an earlier
/// kind or version has one of their names.
pub(crate) fn module(model: &Model, crds: &[Crd], root: &str) -> String {
    let (mut text, mut taken) = (HEADING.to_owned(), HashSet::new());
    for one in fields::of_each_kind(model, crds) {
        let (kind, lines) = (one.kind, lines(&one, &format!("{root}::")));
        let _ = writeln!(text, "\n// {} {}", kind.api_version, kind.name);
        if !lines.iter().any(|(name, _)| taken.contains(name)) {
            for (name, line) in lines {
                let _ = writeln!(text, "{line}");
                taken.insert(name);
            }
            continue;
        }
        let mut module = format!("{}_{}", kind.module, kind.version_module);
        while !taken.insert(module.clone()) {
            module = format!("{}_{module}", kind.group_module);
        }
        let _ = writeln!(text, "pub mod {module} {{");
        for (_, line) in lines {
            let _ = writeln!(text, "    {line}");
        }
        text.push_str("}\n");
    }
    text
}

/// Each of kopium's names for one kind, with the line that gives it.
fn lines(KindFields { kind, fields }: &KindFields, root: &str) -> Vec<(String, String)> {
    let own = kind.name.to_upper_camel_case();
    let mut named = Vec::from_iter(names(&own, fields));
    // Where `spec.status` and `status` would have one name, a program means the second.
    named.sort_by_key(|(_, field)| field.path.fields().count() > 1);
    let targets = named.into_iter().map(|(name, field)| {
        let ty = field.ty.leaf();
        let is_path = !matches!(ty, Type::Replaced(_));
        let target = match ty {
            Type::String => "std::string::String".to_owned(),
            Type::Bool | Type::I32 | Type::I64 | Type::F64 => {
                format!("std::primitive::{}", fields::spelling(ty, kind, root))
            }
            _ => fields::spelling(ty, kind, root),
        };
        (name, target, is_path)
    });
    let root = (own.clone(), format!("{root}{}", kind.path()), true);
    let (mut lines, mut given) = (Vec::new(), HashMap::new());
    for (mut name, target, is_path) in [root].into_iter().chain(targets) {
        // kopium tells two types of one name apart in this way.
        while given.get(&name).is_some_and(|other| *other != target) {
            name.push('X');
        }
        if syn::parse_str::<syn::Ident>(&name).is_err() || given.contains_key(&name) {
            continue;
        }
        let line = match is_path {
            true if target.ends_with(&format!("::{name}")) => format!("pub use {target};"),
            true => format!("pub use {target} as {name};"),
            false => format!("pub type {name} = {target};"),
        };
        given.insert(name.clone(), target);
        lines.push((name, line));
    }
    lines
}

/// kopium joins the kind and each field on the way, and leaves out a `Spec` after the kind.
fn names<'f, 'a>(
    kind: &str,
    fields: &'f [Field<'a>],
) -> impl Iterator<Item = (String, &'f Field<'a>)> {
    let spec = format!("{kind}Spec");
    fields.iter().filter_map(move |field| {
        let sort = sort_of(field.schema, &field.path)?;
        let mut name = kind.to_owned();
        for wire in field.path.fields() {
            name = name.to_upper_camel_case() + &wire.to_upper_camel_case();
        }
        if sort == Sort::Struct {
            name = name.to_upper_camel_case();
        }
        let is_spec = field.path.fields().count() == 1 && name.ends_with("Spec");
        Some((
            if is_spec {
                name
            } else {
                name.replace(&spec, kind)
            },
            field,
        ))
    })
}

#[derive(PartialEq)]
enum Sort {
    Struct,
    Enum,
}

/// What kopium defines for a field, if anything. It has no enum for the items of a list or a map.
fn sort_of(schema: Schema, path: &FieldPath) -> Option<Sort> {
    let is_rest = path.segments().last() == Some(&Segment::Values);
    if is_rest || path.fields().next() == Some("metadata") {
        return None;
    }
    match schema.ty()? {
        SchemaType::Array | SchemaType::Object => has_struct(schema).then_some(Sort::Struct),
        SchemaType::IntOrString => None,
        _ => (!schema.allowed().is_empty()).then_some(Sort::Enum),
    }
}

fn has_struct(schema: Schema) -> bool {
    let has_fields = schema.properties().next().is_some();
    match (schema.ty(), schema.items().or(schema.values())) {
        (_, Some(inner)) if !has_fields => has_struct(inner),
        (Some(SchemaType::Object), _) => has_fields || !schema.preserves_unknown_fields(),
        _ => false,
    }
}
