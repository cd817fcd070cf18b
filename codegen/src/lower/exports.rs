//! The names in a version's module: `AppWrapper`, `AppWrapperSpec`, `AppWrapperArgs` and so on.

use std::collections::HashMap;

use super::context::{Context, Findings};
use super::face_names;
use super::ident::{self, Namespace};
use crate::Face;
use crate::model::{Export, Exports, Kind, Local, PATCH_LIST, Type, Version, Wrappers};
use crate::sorting;
use crate::source::Crd;

/// A name in the kind's module, and what follows the kind in the version's.
type Wish = (String, String);

pub(super) fn settle(
    version: &mut Version,
    crds: &[&Crd],
    context: &Context,
    findings: &mut Findings,
) {
    let key = format!("{}/{}", crds[0].group(), version.name);
    let settled = context.lock.and_then(|lock| lock.contested.get(&key));
    let is_locked = |kind: &Kind| {
        context
            .lock
            .is_some_and(|lock| lock.kinds.contains_key(&format!("{key}/{}", kind.name)))
    };
    let mut face = |wishes: fn(&Kind) -> Vec<Wish>, list: fn(&mut Exports) -> &mut Vec<Export>| {
        let mut all = Vec::new();
        for (index, kind) in version.kinds.iter().enumerate() {
            for (inner, suffix) in wishes(kind) {
                let outer = ident::kind(&format!("{}{suffix}", kind.name));
                let has_it = settled.and_then(|names| names.get(&outer)) == Some(&kind.name);
                // After the lock, the name goes to the kind that is closest to it: `DeviceStatus` before `Device`.
                all.push((
                    (!has_it, !is_locked(kind), suffix.len()),
                    index,
                    Export { inner, outer },
                ));
            }
        }
        sorting::by_key(&mut all, |(rank, ..)| *rank);
        let mut winners = HashMap::new();
        for (_, index, export) in &all {
            winners.entry(export.outer.clone()).or_insert(*index);
        }
        let mut namespace = Namespace::new(&Vec::from_iter(winners.keys().map(String::as_str)), "");
        sorting::by_key(&mut all, |((.., suffix), ..)| *suffix);
        for ((.., suffix), index, Export { inner, mut outer }) in all {
            if winners[&outer] != index {
                let winner = version.kinds[winners[&outer]].name.clone();
                (findings.lock.contested.entry(key.clone()).or_default())
                    .insert(outer.clone(), winner);
                let kind = &version.kinds[index];
                let crd = crds.iter().find(|crd| crd.kind() == kind.name);
                findings.report.warnings.extend(crd.map(|crd| crd.origin.diagnostic(format!(
                    "the name `{outer}` belongs to another kind in {}, so this kind's is only `{}::{inner}`",
                    kind.api_version, kind.module
                ))));
                // Only a root cannot do without one.
                if suffix > 0 {
                    continue;
                }
                outer = namespace.take(&format!("{outer}Object"));
            }
            list(&mut version.kinds[index].exports).push(Export { inner, outer });
        }
    };
    let faces = &context.settings.faces;
    face(types, |exports| &mut exports.types);
    if faces.contains(&Face::Pulumi) {
        face(pulumi, |exports| &mut exports.pulumi);
    }
    if faces.contains(&Face::Terraform) {
        face(terraform, |exports| &mut exports.terraform);
    }
    if faces.contains(&Face::Patch) {
        face(patch, |exports| &mut exports.patch);
    }
}

/// Each of `names` starts with the root's.
fn of_root(kind: &Kind, names: &[&String]) -> Vec<Wish> {
    let wish = |name: &&String| ((*name).clone(), name[kind.root.name.len()..].to_owned());
    names.iter().map(wish).collect()
}

/// `Spec` and `Status`, where the kind has them, each with its type.
fn parts(kind: &Kind) -> impl Iterator<Item = (String, &Type)> {
    let parts = kind
        .root
        .fields
        .iter()
        .filter(|field| matches!(&*field.wire, "spec" | "status"));
    parts.map(|field| (ident::camel(&field.wire), field.ty.non_null()))
}

fn types(kind: &Kind) -> Vec<Wish> {
    let mut wishes = of_root(kind, &[&kind.root.name]);
    let names = parts(kind).map(|(name, _)| name).chain(["List".to_owned()]);
    wishes.extend(names.map(|name| (name.clone(), name)));
    wishes
}

/// The names that the faces give to the kind's `Spec` and `Status`. An enum has none.
fn wrappers_of_parts(kind: &Kind) -> impl Iterator<Item = Wrappers> {
    let wrapped =
        parts(kind).filter(|(_, ty)| !matches!(ty, Type::Local(Local { wrappers: None, .. })));
    wrapped.map(|(part, _)| face_names::wrappers(&part))
}

fn pulumi(kind: &Kind) -> Vec<Wish> {
    let Wrappers { args, output, .. } = &kind.root.wrappers;
    let mut wishes = of_root(kind, &[&kind.root.name, args, output, &kind.pulumi.state]);
    let names = wrappers_of_parts(kind).flat_map(|names| [names.args, names.output]);
    wishes.extend(names.map(|name| (name.clone(), name)));
    wishes
}

fn patch(kind: &Kind) -> Vec<Wish> {
    let mut wishes = of_root(kind, &[&kind.root.wrappers.patch]);
    let names = wrappers_of_parts(kind)
        .map(|names| names.patch)
        .chain([PATCH_LIST.to_owned()]);
    wishes.extend(names.map(|name| (name.clone(), name)));
    wishes
}

fn terraform(kind: &Kind) -> Vec<Wish> {
    of_root(kind, &[&kind.terraform.source, &kind.terraform.data])
}
