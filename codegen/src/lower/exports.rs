//! The names in a version's module: `AppWrapper`, `AppWrapperSpec`, `AppWrapperArgs` and so on.

use std::collections::BTreeSet;

use super::ident::{self, Namespace};
use crate::Face;
use crate::model::{Export, Exports, Kind, Type, Version};
use crate::read::{Crd, Report};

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

fn of_root(kind: &Kind, suffixes: &[&str]) -> Vec<Wish> {
    suffixes
        .iter()
        .map(|suffix| (format!("{}{suffix}", kind.root.name), (*suffix).to_owned()))
        .collect()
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
    let mut wishes = of_root(kind, &[""]);
    let names = parts(kind).map(|(name, _)| name).chain(["List".to_owned()]);
    wishes.extend(names.map(|name| (name.clone(), name)));
    wishes
}

fn pulumi(kind: &Kind) -> Vec<Wish> {
    let mut wishes = of_root(kind, &["", "Args", "Output", "State"]);
    for (part, ty) in parts(kind) {
        // An enum has no wrappers.
        if !matches!(ty, Type::Local(local) if !local.is_struct) {
            wishes.extend(
                ["Args", "Output"].map(|end| (format!("{part}{end}"), format!("{part}{end}"))),
            );
        }
    }
    wishes
}

fn terraform(kind: &Kind) -> Vec<Wish> {
    of_root(kind, &["Manifest", "ManifestData"])
}
