//! The second stage: schemas to the model. It settles every shape and every name.

mod arena;
mod default;
mod descriptions;
mod exports;
mod fields;
mod ident;
mod items;
mod place;
mod reuse;
mod reused;
mod shapes;
mod type_names;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub(crate) use self::ident::is_identifier;

use self::arena::Arena;
use self::items::Homes;
use self::place::Subject;
use self::reuse::Matcher;
use crate::Error;
use crate::k8s::Versions;
use crate::model::{Definition, Group, Model, Version};
use crate::read::{self, Crd, Origin, Report};
use crate::settings::Settings;

pub(crate) fn model(
    crds: &[Crd],
    settings: &Settings,
    report: &mut Report,
) -> Result<Model, Error> {
    let kubernetes = settings.kubernetes()?;
    let matcher = Matcher::new(kubernetes.clone());
    let crds: Vec<&Crd> = crds.iter().filter(|crd| is_served(crd, report)).collect();
    let by_group: Vec<_> = crds.chunk_by(|a, b| a.group() == b.group()).collect();
    let module = |crds: &&[&'_ Crd]| {
        (
            ident::module(crds[0].group()),
            crds[0].group().to_owned(),
            crds[0].origin.clone(),
        )
    };
    check_distinct(by_group.iter().map(module), report);

    // Types are shared only within a group, so that each group can be a feature of its own.
    let lowered: Vec<_> = by_group
        .par_iter()
        .map(|crds| group(crds, &matcher, settings, &kubernetes))
        .collect();
    let mut groups = Vec::new();
    for (group, problems) in lowered {
        groups.push(group);
        report.absorb(problems);
    }
    report.stop_on_errors()?;
    Ok(Model {
        reused: reused::by(&groups, &kubernetes),
        groups,
        kubernetes,
    })
}

fn is_served(crd: &Crd, report: &mut Report) -> bool {
    let served = crd.versions.iter().any(read::Version::is_served);
    if !served {
        let message = format!("{} has no served version, so it gets no type", crd.kind());
        report.warnings.push(crd.origin.diagnostic(message));
    }
    served
}

fn group(
    crds: &[&Crd],
    matcher: &Matcher,
    settings: &Settings,
    kubernetes: &Versions,
) -> (Group, Report) {
    let mut report = Report::default();
    check_kind_names(crds, &mut report);
    let mut subjects: Vec<_> = crds.iter().flat_map(|crd| Subject::served(crd)).collect();
    // A shared type is defined by the first kind that uses it, so the preferred version leads.
    subjects.sort_by_key(|subject| (read::rank(subject.version.name()), subject.crd.kind()));

    let mut arena = Arena::default();
    let roots: Vec<_> = (subjects.iter())
        .map(|subject| shapes::root(*subject, &mut arena, matcher, settings, &mut report))
        .collect();

    let mut homes = Homes::default();
    let mut versions: Vec<Version> = Vec::new();
    for (subject, root) in subjects.iter().zip(&roots) {
        let name = subject.version.name();
        let kind = items::kind(*subject, root, &arena, &mut homes, settings, kubernetes);
        match versions.last_mut().filter(|version| version.name == name) {
            Some(version) => version.kinds.push(kind),
            None => {
                versions.push(Version {
                    name: name.into(),
                    module: ident::module(name),
                    kinds: vec![kind],
                });
            }
        }
    }
    for version in &mut versions {
        exports::settle(version, crds, &settings.faces, &mut report);
    }

    let name = crds[0].group().to_owned();
    let definitions = crds.iter().map(|crd| definition(crd)).collect();
    (
        Group {
            module: ident::module(&name),
            name,
            versions,
            definitions,
        },
        report,
    )
}

fn definition(crd: &Crd) -> Definition {
    Definition {
        module: ident::kind_module(crd.kind()),
        json: crd.definition().to_string(),
    }
}

/// A kind's module and its type live side by side in the version's module.
fn check_kind_names(crds: &[&Crd], report: &mut Report) {
    let names = crds.iter().flat_map(|crd| {
        let names = [ident::kind_module(crd.kind()), ident::kind(crd.kind())];
        names.map(|name| (name, crd.kind().to_owned(), crd.origin.clone()))
    });
    check_distinct(names, report);
}

/// Refuses two things with one Rust name. Numbering them would let one CRD rename another.
fn check_distinct(names: impl Iterator<Item = (String, String, Origin)>, report: &mut Report) {
    let mut taken = BTreeMap::new();
    for (rust, name, origin) in names {
        if let Some((other, place)) = taken.insert(rust.clone(), (name.clone(), origin.clone())) {
            report.errors.push(origin.diagnostic(format!(
                "{name} would be `{rust}` in Rust, and so would {other} at {place}; \
                 generate them in separate runs"
            )));
        }
    }
}
