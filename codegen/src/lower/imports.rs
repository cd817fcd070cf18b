//! Names what a module takes from other crates. The CRD's names come first, in every face.

use std::collections::BTreeSet;

use super::ident::Namespace;
use super::reserved::RESERVED;
use crate::model::{Imports, Item, Kind, Reused, Struct, Type};
use crate::sorting;
use crate::target::{CRD, OBJECT_META, type_name};

pub(super) fn of_kind(kind: &Kind) -> Imports {
    let root = &kind.root;
    let of_root = [
        &root.name,
        &root.wrappers.args,
        &root.wrappers.output,
        &kind.pulumi.state,
        &kind.terraform.source,
        &kind.terraform.data,
    ];
    let own = names_of(&kind.items).chain(of_root.map(String::as_str));
    name(
        own,
        mentioned(kind.structs(), &kind.items).chain([CRD, OBJECT_META]),
    )
}

pub(super) fn of_shared(items: &[Item]) -> Imports {
    name(
        names_of(items),
        mentioned(items.iter().filter_map(Item::as_struct), items),
    )
}

fn names_of(items: &[Item]) -> impl Iterator<Item = &str> {
    let wrappers = items.iter().filter_map(Item::wrappers);
    (wrappers.flat_map(|wrappers| [&*wrappers.args, &wrappers.output]))
        .chain(items.iter().map(Item::name))
}

fn mentioned<'a>(
    structs: impl Iterator<Item = &'a Struct>,
    items: &'a [Item],
) -> impl Iterator<Item = &'static str> {
    let aliased = items.iter().filter_map(|item| match item {
        Item::Alias {
            ty: Type::K8s(path),
            ..
        } => Some(*path),
        _ => None,
    });
    let in_structs = structs.flat_map(|item| {
        held([item].into_iter()).chain(item.conversions.iter().map(|one| one.path))
    });
    in_structs.chain(aliased)
}

/// The imports of the modules that hold the reused types' wrappers.
pub(super) fn of_reused(reused: &[Reused]) -> Imports {
    let wrappers = reused
        .iter()
        .flat_map(|reused| &reused.lasting)
        .map(|item| &item.wrappers);
    name(
        wrappers.flat_map(|wrappers| [&*wrappers.args, &wrappers.output]),
        reused.iter().map(|reused| reused.shape.path),
    )
}

/// The k8s-openapi types in the structs' fields.
pub(super) fn held<'a>(
    structs: impl Iterator<Item = &'a Struct>,
) -> impl Iterator<Item = &'static str> {
    structs
        .flat_map(Struct::all_fields)
        .filter_map(|field| match field.ty.leaf() {
            Type::K8s(path) => Some(*path),
            _ => None,
        })
}

fn name<'a>(
    own: impl Iterator<Item = &'a str>,
    paths: impl Iterator<Item = &'static str>,
) -> Imports {
    let taken: Vec<_> = own.chain(RESERVED.iter().copied()).collect();
    let mut namespace = Namespace::new(&taken, "");
    let mut take = |name: &str, prefix: &str| match namespace.try_take(name) {
        true => name.to_owned(),
        false => namespace.take(&format!("{prefix}{name}")),
    };
    let paths: BTreeSet<_> = sorting::ordered(paths);
    Imports {
        map: take("BTreeMap", "Std"),
        k8s: sorting::ordered(
            paths
                .into_iter()
                .map(|path| (path, take(type_name(path), "K8s"))),
        ),
    }
}
