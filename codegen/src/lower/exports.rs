//! The names in a version's module: `AppWrapper`, `AppWrapperSpec`, `AppWrapperArgs` and so on.

use std::collections::BTreeSet;

use super::face_names;
use super::ident::{self, Namespace};
use crate::Face;
use crate::model::{Export, Exports, Kind, Local, Type, Version, Wrappers};
use crate::report::Report;
use crate::source::Crd;

/// A name in the kind's module, and what follows the kind in the version's.
type Wish = (String, String);

pub(super) fn settle(
    version: &mut Version,
    crds: &[&Crd],
    faces: &BTreeSet<Face>,
    report: &mut Report,
) {
    let mut face = |wishes: fn(&Kind) -> Vec<Wish>, list: fn(&mut Exports) -> &mut Vec<Export>| {
        let kinds = version.kinds.iter().enumerate();
        let mut all: Vec<_> = kinds
            .flat_map(|(index, kind)| wishes(kind).into_iter().map(move |wish| (index, wish)))
            .collect();
        // The name goes to the kind that is closest to it: `DeviceStatus` before `Device`.
        all.sort_by_key(|(_, (_, suffix))| suffix.len());
        let mut namespace = Namespace::new(&[], "");
        for (index, (inner, suffix)) in all {
            let kind = &mut version.kinds[index];
            let outer = ident::kind(&format!("{}{suffix}", kind.name));
            if namespace.try_take(&outer) {
                list(&mut kind.exports).push(Export { inner, outer });
            } else if let Some(crd) = crds.iter().find(|crd| crd.kind() == kind.name) {
                report.warnings.push(crd.origin.diagnostic(format!(
                    "the name `{outer}` belongs to another kind in {}, so this kind's is only `{}::{inner}`",
                    kind.api_version, kind.module
                )));
            }
        }
    };
    face(types, |exports| &mut exports.types);
    if faces.contains(&Face::Pulumi) {
        face(pulumi, |exports| &mut exports.pulumi);
    }
    if faces.contains(&Face::Terraform) {
        face(terraform, |exports| &mut exports.terraform);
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

fn pulumi(kind: &Kind) -> Vec<Wish> {
    let Wrappers { args, output } = &kind.root.wrappers;
    let mut wishes = of_root(kind, &[&kind.root.name, args, output, &kind.pulumi.state]);
    for (part, ty) in parts(kind) {
        if !matches!(ty, Type::Local(Local { wrappers: None, .. })) {
            let Wrappers { args, output } = face_names::wrappers(&part);
            wishes.extend([args, output].map(|name| (name.clone(), name)));
        }
    }
    wishes
}

fn terraform(kind: &Kind) -> Vec<Wish> {
    of_root(kind, &[&kind.terraform.source, &kind.terraform.data])
}
