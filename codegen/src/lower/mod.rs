//! The second stage: schemas to the model. It settles every shape and every name.

mod arena;
mod collisions;
mod default;
mod derives;
mod descriptions;
mod exports;
mod fields;
mod ident;
mod items;
mod place;
mod reuse;
mod reused;
mod rules;
mod shapes;
mod type_names;

use std::collections::BTreeSet;

use crd2rs_schema::version::rank;
use rayon::prelude::*;

use self::arena::Arena;
use self::derives::Derive;
pub(crate) use self::ident::is_identifier;
use self::items::Homes;
use self::place::Subject;
use self::reuse::Matcher;
use self::rules::Rule;
use crate::Error;
use crate::k8s::Versions;
use crate::model::{Definition, Group, Model, Version};
use crate::read::{self, Crd, Provenance, Report};
use crate::settings::Settings;

/// What stays the same for a whole run.
struct Context<'a> {
    settings: &'a Settings,
    kubernetes: Versions,
    matcher: Matcher,
    rules: Vec<Rule<'a>>,
}

/// What lowering a group finds, beside its types. Rules go by their index.
#[derive(Default)]
struct Findings {
    report: Report,
    matched_rules: BTreeSet<usize>,
    applied_derives: BTreeSet<(usize, Derive)>,
}

pub(crate) fn model(
    crds: &[Crd],
    settings: &Settings,
    report: &mut Report,
) -> Result<Model, Error> {
    let kubernetes = settings.kubernetes()?;
    let (matcher, rules) = (
        Matcher::new(kubernetes.clone()),
        rules::check(&settings.rules)?,
    );
    let context = Context {
        settings,
        kubernetes,
        matcher,
        rules,
    };
    let crds: Vec<&Crd> = crds
        .iter()
        .filter(|crd| has_subject(crd, settings, report))
        .collect();
    let by_group: Vec<_> = crds.chunk_by(|a, b| a.group() == b.group()).collect();
    collisions::check(&by_group, report);

    // Types are shared only within a group, so that each group can be a feature of its own.
    let lowered: Vec<_> = by_group
        .par_iter()
        .map(|crds| group(crds, &context))
        .collect();
    let (groups, findings): (Vec<_>, Vec<_>) = lowered.into_iter().unzip();
    check_rules_had_effect(&context.rules, &findings, report);
    findings
        .into_iter()
        .for_each(|findings| report.absorb(findings.report));
    report.stop_on_errors()?;
    let kubernetes = context.kubernetes;
    Ok(Model {
        reused: reused::by(&groups, &kubernetes, settings),
        groups,
        kubernetes,
    })
}

fn has_subject(crd: &Crd, settings: &Settings, report: &mut Report) -> bool {
    if !crd.versions.iter().any(read::Version::is_served) {
        let message = format!("{} has no served version, so it gets no type", crd.kind());
        report.warnings.push(crd.origin.diagnostic(message));
    }
    Subject::all(crd, &settings.selection).next().is_some()
}

fn check_rules_had_effect(rules: &[Rule], findings: &[Findings], report: &mut Report) {
    let is_matched = |index| {
        findings
            .iter()
            .any(|found| found.matched_rules.contains(&index))
    };
    let matched: Vec<_> = (0..rules.len())
        .filter(|index| is_matched(*index))
        .map(|index| &rules[index])
        .collect();
    for (index, rule) in rules.iter().enumerate() {
        if !is_matched(index) {
            report.errors.push(rule.unmatched(&matched));
            continue;
        }
        for derive in rule.derives.iter().filter(|_| !rule.is_for_one_type()) {
            if !findings
                .iter()
                .any(|found| found.applied_derives.contains(&(index, derive.clone())))
            {
                let name = derive.path().unwrap_or_default();
                report.errors.push(
                    rule.given
                        .diagnostic(format!("no chosen type can derive {name}")),
                );
            }
        }
    }
}

fn group(crds: &[&Crd], context: &Context) -> (Group, Findings) {
    let mut findings = Findings::default();
    let selection = &context.settings.selection;
    let mut subjects: Vec<_> = crds
        .iter()
        .flat_map(|crd| Subject::all(crd, selection))
        .collect();
    // A shared type is defined by the first kind that uses it, so the preferred version leads.
    subjects.sort_by_key(|subject| (rank(subject.version.name()), subject.crd.kind()));

    let mut arena = Arena::default();
    let roots: Vec<_> = subjects
        .iter()
        .map(|subject| shapes::root(*subject, &mut arena, context, &mut findings))
        .collect();
    derives::settle(&mut arena, context, &mut findings);

    let mut homes = Homes::default();
    let mut versions: Vec<Version> = Vec::new();
    for (subject, root) in subjects.into_iter().zip(roots) {
        let name = subject.version.name();
        let kind = items::kind(
            subject,
            root,
            &arena,
            &mut homes,
            context,
            &mut findings.report,
        );
        match versions.last_mut().filter(|version| version.name == name) {
            Some(version) => version.kinds.push(kind),
            None => versions.push(Version {
                name: name.into(),
                module: ident::module(name),
                kinds: vec![kind],
            }),
        }
    }
    for version in &mut versions {
        exports::settle(version, crds, &context.settings.faces, &mut findings.report);
    }

    let name = crds[0].group().to_owned();
    // Only `crd()` and the faces read them.
    let is_read =
        |crd: &&&Crd| crd.provenance == Provenance::Crd || !context.settings.faces.is_empty();
    let definitions = crds
        .iter()
        .filter(is_read)
        .map(|crd| definition(crd))
        .collect();
    (
        Group {
            module: ident::module(&name),
            name,
            versions,
            definitions,
        },
        findings,
    )
}

fn definition(crd: &Crd) -> Definition {
    Definition {
        module: ident::kind_module(crd.kind()),
        json: crd.definition().to_string(),
    }
}
