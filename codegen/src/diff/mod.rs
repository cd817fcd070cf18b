//! What an upgrade of CRDs does to objects and to Rust code.

mod change;
mod finding;
mod keywords;
mod kinds;
mod proof;
mod rust;
mod schemas;
mod versions;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub(crate) use self::finding::{Finding, Level};
use crate::settings::{Settings, lock::Lock};
use crate::source::Crd;

/// Every change, with what breaks first. `lock` is the project's, if it has one.
pub(crate) fn findings(
    old: &[Crd],
    new: &[Crd],
    settings: &Settings,
    lock: Option<&Lock>,
) -> Vec<Finding> {
    let mut pairs: BTreeMap<_, [Option<&Crd>; 2]> = BTreeMap::new();
    for (side, crds) in [old, new].into_iter().enumerate() {
        for crd in crds {
            pairs.entry((crd.group(), crd.kind())).or_default()[side] = Some(crd);
        }
    }
    let of_objects = || -> Vec<_> {
        pairs
            .par_iter()
            .flat_map_iter(|(_, [old, new])| kinds::compare(*old, *new))
            .collect()
    };
    let (mut findings, of_rust) =
        rayon::join(of_objects, || rust::compare(old, new, settings, lock));
    findings.extend(of_rust);
    findings.sort_by(|a, b| a.rank().cmp(&b.rank()));
    findings
}
