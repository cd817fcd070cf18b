//! The names in a version's module: `AppWrapper`, `AppWrapperSpec`, `AppWrapperArgs` and so on.

use std::collections::BTreeSet;

use super::ident::{self, Namespace};
use crate::Face;
use crate::model::{Export, Exports, Kind, Version};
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

/// `Spec` and `Status`, where the kind has them.
fn parts(kind: &Kind) -> impl Iterator<Item = String> {
    let wires = kind.root.fields.iter().map(|field| &*field.wire);
    wires
        .filter(|wire| matches!(*wire, "spec" | "status"))
        .map(ident::camel)
}

fn types(kind: &Kind) -> Vec<Wish> {
    let mut wishes = of_root(kind, &[""]);
    wishes.extend(
        parts(kind)
            .chain(["List".to_owned()])
            .map(|name| (name.clone(), name)),
    );
    wishes
}

fn pulumi(kind: &Kind) -> Vec<Wish> {
    let mut wishes = of_root(kind, &["", "Args", "Output", "State"]);
    let wrappers = parts(kind).flat_map(|part| [format!("{part}Args"), format!("{part}Output")]);
    wishes.extend(wrappers.map(|name| (name.clone(), name)));
    wishes
}

fn terraform(kind: &Kind) -> Vec<Wish> {
    of_root(kind, &["Manifest", "ManifestData"])
}
