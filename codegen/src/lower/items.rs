//! Builds the contents of a kind's module, and of a group's module `shared`.

use std::collections::{HashMap, HashSet};

use super::arena::Id;
use super::derive_name::Derive;
use super::names::{Former, KindNames, SharedNames};
use super::place::Subject;
use super::types::{Definition, Types};
use super::{face_names, fields, ident, imports};
use crate::model::{
    Exports, Hint, Home, Imports, Item, Kind, Module, OtherNames, Shared, Struct, Type,
};
use crate::sorting;
use crate::source::Provenance;

/// Where each shape of a group has been defined so far.
pub(super) type Homes = HashMap<Id, Home>;

pub(super) fn shared(
    names: &SharedNames,
    kinds: &[KindNames],
    types: &Types,
    homes: &mut Homes,
) -> Option<Shared> {
    // No version's name ends like the second.
    let is_taken = kinds
        .iter()
        .any(|kind| kind.subject.version.name() == "shared");
    let module = if is_taken { "shared_" } else { "shared" }.to_owned();
    let mut items = Vec::new();
    for (kind, one) in kinds
        .iter()
        .flat_map(|kind| kind.uses.iter().map(move |one| (kind, one)))
    {
        let Some([name, others @ ..]) = names.names.get(&one.id).map(Vec::as_slice) else {
            continue;
        };
        if homes.contains_key(&one.id) {
            continue;
        }
        let home = Home {
            module: Module::Shared(module.clone()),
            local: types.local(one.id, name),
        };
        items.push(types.item(Definition {
            id: one.id,
            name,
            path: one.path.join("."),
            is_built_in: kind.subject.crd.is_built_in(),
            name_at: &|_, child| names.names[&child][0].clone(),
        }));
        items.extend(others.iter().map(|other| Item::Renamed {
            local: types.local(one.id, other),
            home: home.clone(),
            is_superseded: true,
        }));
        homes.insert(one.id, home);
    }
    add_former(&mut items, &names.former);
    qualify_derives(&mut items, None);
    // In name order, a type keeps its place in the file whichever kind comes to use it first.
    sorting::by(&mut items, |a, b| a.name().cmp(b.name()));
    let imports = imports::of_shared(&items);
    (!items.is_empty()).then_some(Shared {
        module,
        items,
        imports,
    })
}

pub(super) fn kind(names: &KindNames, hints: Vec<Hint>, types: &Types, homes: &mut Homes) -> Kind {
    let Subject { crd, version } = names.subject;
    let (module, version_module) = (
        ident::kind_module(crd.kind()),
        ident::module(version.name()),
    );
    let api_version = crd.api_version(version);
    let name_at = &|slot, _| names.at(slot).to_owned();
    let definition = |id, name, path| Definition {
        id,
        name,
        path,
        is_built_in: crd.is_built_in(),
        name_at,
    };

    let mut root = types.structure(definition(names.root, &names.root_name, String::new()));
    let mut items: Vec<_> = aliases(&root).collect();
    let here = Module::Kind {
        version: version_module.clone(),
        kind: module.clone(),
    };
    for name in names.all() {
        let (own, path) = names.own(name.id);
        let home = homes.entry(name.id).or_insert_with(|| Home {
            module: here.clone(),
            local: types.local(name.id, own),
        });
        items.push(match home.module == here && home.local.name == name.name {
            true => types.item(definition(name.id, name.name, path)),
            false => Item::Renamed {
                local: types.local(name.id, name.name),
                home: home.clone(),
                is_superseded: name.is_superseded,
            },
        });
    }
    add_former(&mut items, &names.former);
    qualify_derives(&mut items, Some(&mut root));

    let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect();
    let mut kind = Kind {
        name: crd.kind().to_owned(),
        module,
        group: crd.head().group().to_owned(),
        group_module: ident::module(crd.group()),
        version: version.name().to_owned(),
        version_module,
        api_version,
        plural: crd.head().plural().to_owned(),
        list_kind: crd.head().list_kind().to_owned(),
        other_names: (crd.provenance == Provenance::Crd).then(|| OtherNames {
            singular: crd.head().singular().to_owned(),
            short_names: owned(crd.head().short_names()),
            categories: owned(crd.head().categories()),
        }),
        namespaced: crd.head().is_namespaced(),
        status_subresource: version.view().has_status_subresource(),
        has_crd: crd.provenance == Provenance::Crd,
        unknown_fields: fields::unknown_fields(&root),
        hints,
        name_parameter: fields::name_parameter(&root.fields),
        metadata_setters: fields::metadata_setters(&root, types.context.settings),
        pulumi: face_names::pulumi(&root),
        terraform: face_names::terraform(&root),
        root,
        items,
        #[cfg(feature = "cli")]
        type_names: (names.by_field())
            .map(|(field, name)| (field.to_owned(), name.to_owned()))
            .collect(),
        exports: Exports::default(),
        imports: Imports::default(),
    };
    kind.imports = imports::of_kind(&kind);
    kind
}

/// `Spec` and `Status` are there even when they are maps or Kubernetes' own types.
fn aliases(root: &Struct) -> impl Iterator<Item = Item> {
    root.fields
        .iter()
        .filter_map(|field| match (&*field.wire, field.ty.non_null()) {
            (_, Type::Local(_)) => None,
            ("spec" | "status", ty) => Some(Item::Alias {
                name: ident::camel(&field.wire),
                wrappers: Some(face_names::wrappers(&ident::camel(&field.wire))),
                ty: ty.clone(),
                is_superseded: false,
            }),
            _ => None,
        })
}

fn add_former(items: &mut Vec<Item>, former: &[Former]) {
    let taken = HashSet::<_>::from_iter(
        items
            .iter()
            .map(Item::name)
            .chain(former.iter().map(|(name, _)| &**name)),
    );
    let alias = |(name, ty): &Former| Item::Alias {
        name: name.clone(),
        // In the Pulumi face, a wrapper would hide a type of the same name.
        wrappers: Some(face_names::wrappers(name))
            .filter(|names| !taken.contains(&*names.args) && !taken.contains(&*names.output)),
        ty: ty.resolve(|_| unreachable!("the field has no generated type")),
        is_superseded: true,
    };
    let aliases = Vec::from_iter(former.iter().map(alias));
    items.extend(aliases);
}

/// Beside `pub use X as Debug`, rustc cannot resolve `#[derive(Debug)]`, since `X` may be a macro.
fn qualify_derives(items: &mut [Item], root: Option<&mut Struct>) {
    let imports = items
        .iter()
        .filter(|item| matches!(item, Item::Renamed { .. }));
    let full_paths = HashMap::<_, _>::from_iter(
        imports.filter_map(|item| Some((item.name().to_owned(), Derive::full_path(item.name())?))),
    );
    let nested = items.iter_mut().filter_map(|item| match item {
        Item::Struct(item) => Some(&mut item.extras),
        Item::Enum(item) => Some(&mut item.extras),
        Item::Renamed { .. } | Item::Alias { .. } => None,
    });
    let all = nested.chain(root.map(|root| &mut root.extras));
    for derive in all.flat_map(|extras| &mut extras.derives) {
        if let Some(path) = full_paths.get(derive) {
            derive.clone_from(path);
        }
    }
}
