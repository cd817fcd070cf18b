//! Refuses two groups or kinds with one Rust name. Numbering them would let one CRD rename another.

use std::collections::HashMap;

use super::ident;
use crate::report::Report;
use crate::source::Crd;

pub(super) fn check(by_group: &[&[&Crd]], report: &mut Report) {
    let groups = by_group
        .iter()
        .map(|crds| (ident::module(crds[0].group()), crds[0].group(), crds[0]));
    check_distinct(groups, report);
    for crds in by_group {
        // A kind's module and its type live side by side in the version's module.
        let kinds = crds.iter().flat_map(|crd| {
            [ident::kind_module(crd.kind()), ident::kind(crd.kind())]
                .map(|rust| (rust, crd.kind(), *crd))
        });
        check_distinct(kinds, report);
    }
}

fn check_distinct<'a>(
    names: impl Iterator<Item = (String, &'a str, &'a Crd)>,
    report: &mut Report,
) {
    let mut taken = HashMap::new();
    for (rust, name, crd) in names {
        if let Some((other, place)) = taken.insert(rust.clone(), (name, &crd.origin)) {
            report.errors.push(crd.origin.diagnostic(format!(
                "{name} would be `{rust}` in Rust, and so would {other} at {place}; \
                 generate them in separate runs"
            )));
        }
    }
}
