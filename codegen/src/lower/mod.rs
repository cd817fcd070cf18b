//! Schemas to the model. It settles every shape and every name, and is the last stage that can refuse.

mod arena;
mod attributes;
mod choices;
mod collisions;
mod conditions;
mod constraints;
mod context;
mod continuity;
mod default;
mod depth;
mod derive_name;
mod derive_spread;
mod descriptions;
mod exports;
mod face_names;
mod fields;
mod group;
mod hints;
mod ident;
mod imports;
mod items;
mod k8s_in_use;
mod k8s_matcher;
mod names;
mod near_misses;
mod place;
mod record;
mod required_names;
mod reserved;
mod rules;
mod shapes;
mod types;
mod unions;
mod user_rust;

#[cfg(feature = "cli")]
pub(crate) use self::attributes::{attributes, kept_attributes};
use self::context::{Context, Findings};
pub(crate) use self::ident::is_identifier;
#[cfg(feature = "cli")]
pub(crate) use self::k8s_in_use::ty as reused_type;
use self::k8s_matcher::Matcher;
use self::place::Subject;
use self::rules::Rule;
use crate::Error;
use crate::model::Model;
use crate::parallel;
use crate::report::Report;
use crate::settings::{Settings, lock::Lock};
use crate::source::{Crd, Version};
use crate::target::Target;

/// It comes with the lock's entries for its kinds, which are empty without a `lock`.
pub(crate) fn model(
    crds: &[Crd],
    settings: &Settings,
    lock: Option<&Lock>,
    report: &mut Report,
) -> Result<(Model, Lock), Error> {
    let target = Target::new(settings)?;
    let mut first = report.clone();
    let (model, entries) = model_for(target.clone(), crds, settings, lock, &mut first)?;
    // Only now is it known whether a type that the lock keeps needs a newer Kubernetes.
    match entries
        .kinds
        .values()
        .filter_map(|kind| kind.needed_minor)
        .max()
    {
        Some(minor) => model_for(target.starting_at(minor), crds, settings, lock, report),
        None => {
            *report = first;
            Ok((model, entries))
        }
    }
}

fn model_for(
    target: Target,
    crds: &[Crd],
    settings: &Settings,
    lock: Option<&Lock>,
    report: &mut Report,
) -> Result<(Model, Lock), Error> {
    let (matcher, rules) = (Matcher::new(target.clone()), rules::check(&settings.rules)?);
    let context = Context {
        settings,
        unions: unions::Unions::new(&target),
        target,
        matcher,
        rules,
        lock,
    };
    let crds: Vec<&Crd> = crds
        .iter()
        .filter(|crd| has_subject(crd, settings, report))
        .collect();
    let by_group: Vec<_> = crds.chunk_by(|a, b| a.group() == b.group()).collect();
    collisions::check(&by_group, report);

    // Types are shared only within a group, so that each group can be a feature of its own.
    let lowered = parallel::map(&by_group, |crds| group::lower(crds, &context));
    let (groups, findings): (Vec<_>, Vec<_>) = lowered.into_iter().unzip();
    check_rules_had_effect(&context.rules, &findings, report);
    let mut entries = Lock::default();
    for findings in findings {
        report.absorb(findings.report);
        entries.update(&findings.lock, &Lock::default());
    }
    report.stop_on_errors()?;
    let target = context.target;
    let reused = k8s_in_use::by(&groups, &target, settings);
    let model = Model {
        reused_imports: imports::of_reused(&reused),
        reused,
        documents_everything: settings.docs && settings.crate_name.is_none(),
        groups,
        target,
        faces: settings.faces.clone(),
    };
    Ok((model, entries))
}

fn has_subject(crd: &Crd, settings: &Settings, report: &mut Report) -> bool {
    if !crd.versions.iter().any(Version::is_served) {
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
