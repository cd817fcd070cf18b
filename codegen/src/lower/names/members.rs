//! Names a struct's fields and an enum's variants.

use std::collections::HashMap;

use crate::lower::arena::Shape;
use crate::lower::ident::{self, Namespace};
use crate::model::{FALLBACK_VARIANT, Variant};
use crate::settings::lock::{Members, UNDECLARED};

const REST: &str = "additional_fields";

/// One name for each field, before [`ident::escape`], and then one for the rest of an open struct.
pub(in crate::lower) fn of_fields(wires: &[&str], is_open: bool, locked: &Members) -> Vec<String> {
    let mut namespace = Namespace::new(&[], "_");
    let kept = keep(locked, &mut namespace, |_| true);
    let mut names = take(wires, ident::snake, &kept, &mut namespace);
    if is_open {
        let rest = kept
            .get(UNDECLARED)
            .filter(|_| !wires.contains(&UNDECLARED));
        names.push(rest.map_or_else(|| namespace.take(REST), |name| (*name).to_owned()));
    }
    names
}

pub(in crate::lower) fn of_enum(values: &[&str], locked: &Members) -> Vec<Variant> {
    let mut namespace = Namespace::new(&["Self", FALLBACK_VARIANT], "");
    let kept = keep(locked, &mut namespace, |name| {
        name.starts_with(char::is_uppercase)
    });
    let idents = take(values, ident::variant, &kept, &mut namespace);

    // A twin that has gone still counts, so that the other keeps its constant.
    let mut spellings: HashMap<_, Vec<_>> = HashMap::new();
    for value in values
        .iter()
        .copied()
        .chain(locked.keys().map(String::as_str))
    {
        let alike = spellings
            .entry(ident::variant(value).to_ascii_lowercase())
            .or_default();
        // Two are enough to make twins.
        if alike.len() < 2 && !alike.contains(&value) {
            alike.push(value);
        }
    }
    let variant = |(wire, ident): (&&str, String)| {
        let stem = ident::variant(wire);
        let has_twin = spellings[&stem.to_ascii_lowercase()].len() > 1;
        let constant = style(wire).filter(|_| has_twin).map(|style| stem + style);
        Variant {
            wire: (*wire).to_owned(),
            ident,
            constant: constant.filter(|name| namespace.try_take(name)),
        }
    };
    values.iter().zip(idents).map(variant).collect()
}

/// How a value is spelled, if it has letters.
fn style(value: &str) -> Option<&'static str> {
    let first = value.chars().find(|c| c.is_alphabetic())?;
    let [upper, lower] =
        [char::is_uppercase, char::is_lowercase].map(|is| value.chars().filter(|c| is(*c)).count());
    Some(match value.chars().find(|c| "-_. ".contains(*c)) {
        Some('-') if upper == 0 => "KebabCase",
        Some('-') if lower == 0 => "UpperKebabCase",
        Some('-') => "TrainCase",
        Some('_') if upper == 0 => "SnakeCase",
        Some('_') if lower == 0 => "UpperSnakeCase",
        Some('_') => "MixedSnakeCase",
        Some('.') => "Dotted",
        Some(_) => "Spaced",
        None if upper == 0 => "Lowercase",
        None if lower == 0 => "Uppercase",
        None if first.is_lowercase() => "CamelCase",
        None if upper == 1 => "Capitalized",
        None => "PascalCase",
    })
}

/// Takes the lock's names, also those whose field or value has gone.
fn keep<'l>(
    locked: &'l Members,
    namespace: &mut Namespace,
    fits: fn(&str) -> bool,
) -> HashMap<&'l str, &'l str> {
    let usable = locked
        .iter()
        .filter(|(_, name)| fits(name) && namespace.try_take(name));
    usable.map(|(wire, name)| (&**wire, &**name)).collect()
}

fn take(
    wires: &[&str],
    spell: fn(&str) -> String,
    kept: &HashMap<&str, &str>,
    namespace: &mut Namespace,
) -> Vec<String> {
    let newcomers = wires.iter().filter(|wire| !kept.contains_key(*wire));
    let wanted = Vec::from_iter(newcomers.map(|wire| (*wire, spell(wire))));
    let mut new = namespace.take_all(&wanted).into_iter();
    let name = |wire| {
        kept.get(wire)
            .map(|name| (*name).to_owned())
            .or_else(|| new.next())
    };
    wires.iter().filter_map(name).collect()
}

/// `locked`, brought up to date.
pub(in crate::lower) fn record(shape: &Shape, locked: &Members) -> Members {
    let (wires, names) = match shape {
        Shape::Enum(values) => {
            let variants = of_enum(values, locked).into_iter();
            (
                values.clone(),
                variants.map(|variant| variant.ident).collect(),
            )
        }
        Shape::Struct { members, rest } => {
            let mut wires = Vec::from_iter(members.iter().map(|member| member.wire));
            let names = of_fields(&wires, rest.is_some(), locked);
            wires.push(UNDECLARED);
            (wires, names)
        }
    };
    let mut record = locked.clone();
    // A name that is spelled as on the wire chooses first, so nothing can displace it.
    for (wire, name) in wires
        .into_iter()
        .zip(names)
        .filter(|(wire, name)| wire != name)
    {
        record.entry(wire.to_owned()).or_insert(name);
    }
    record
}

/// Whether a name in it is not the one that its wire name suggests.
pub(in crate::lower) fn is_irregular(members: &Members) -> bool {
    let is_usual = |wire: &str, name: &str| {
        name == REST || name == ident::snake(wire) || name == ident::variant(wire)
    };
    !members.iter().all(|(wire, name)| is_usual(wire, name))
}
