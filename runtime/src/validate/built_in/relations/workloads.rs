//! The kinds that run and scale pods.

use super::selectors;
use crate::validate::Reason;
use crate::validate::built_in::cursor::At;
use crate::validate::built_in::grammars::{percentage, share};
use crate::validate::built_in::schedule;

/// What every controller of pods that never finish asks for.
pub(super) fn long_running(spec: At) {
    selectors::match_template(spec.get("selector"), spec.at("template.metadata.labels"));
    never_finishes(spec.at("template.spec"));
}

fn never_finishes(pod: At) {
    pod.get("restartPolicy").one_of(&["Always"]);
    pod.get("activeDeadlineSeconds")
        .forbid("for pods that never finish");
}

pub(super) fn replication_controller(spec: At) {
    let (selector, labels) = (spec.get("selector"), spec.at("template.metadata.labels"));
    if !selector.is_unknown()
        && !labels.is_unknown()
        && selector.entries().chain(labels.entries()).next().is_none()
    {
        selector.refuse(
            Reason::Required,
            "is required, unless the template has labels",
        );
    }
    selectors::match_labels(selector, labels);
    never_finishes(spec.at("template.spec"));
}

/// Whether an integer or a percentage is zero. `None` if that is not known.
fn is_zero(amount: At, by_default: bool) -> Option<bool> {
    match amount.value.is_null() {
        true => Some(by_default),
        false => amount
            .integer()
            .map(|count| count == 0)
            .or(amount.text().and_then(percentage).map(|share| share == 0.0)),
    }
}

pub(super) fn deployment(spec: At) {
    long_running(spec);
    let rolling = spec.at("strategy.rollingUpdate");
    if spec.at("strategy.type").is("Recreate") {
        rolling.forbid("when `type` is Recreate");
    }
    if ["maxSurge", "maxUnavailable"].map(|field| is_zero(rolling.get(field), false))
        == [Some(true); 2]
    {
        rolling.invalid("may not have both `maxSurge` and `maxUnavailable` at 0");
    }
    let (deadline, ready) = (
        spec.get("progressDeadlineSeconds"),
        spec.get("minReadySeconds"),
    );
    let seconds = if deadline.value.is_null() {
        Some(600)
    } else {
        deadline.integer()
    };
    if seconds.is_some_and(|seconds| seconds <= ready.integer().unwrap_or_default()) {
        deadline.invalid("must be more than `minReadySeconds`");
    }
}

pub(super) fn daemon_set(spec: At) {
    long_running(spec);
    if spec.at("updateStrategy.type").text_or("RollingUpdate") == Some("RollingUpdate") {
        let rolling = spec.at("updateStrategy.rollingUpdate");
        let (surge, unavailable) = (rolling.get("maxSurge"), rolling.get("maxUnavailable"));
        for amount in [surge, unavailable] {
            amount.check(share);
            if amount.integer().is_some_and(i64::is_negative) {
                amount.invalid("may not be negative");
            }
        }
        if is_zero(surge, true)
            .zip(is_zero(unavailable, false))
            .is_some_and(|(a, b)| a == b)
        {
            rolling.invalid("must have exactly one of `maxSurge` and `maxUnavailable` at 0; the defaults are 0 and 1");
        }
    }
}

pub(super) fn stateful_set(spec: At) {
    long_running(spec);
    if spec.at("updateStrategy.type").is("OnDelete") {
        spec.at("updateStrategy.rollingUpdate")
            .forbid("when `type` is OnDelete");
    }
    if spec.kubernetes().is_at_least(34) {
        spec.get("volumeClaimTemplates")
            .items()
            .for_each(|claim| claim.get("spec").require(""));
    }
}

pub(super) fn cron_job(spec: At) {
    let had_zone = spec.old_root()["spec"]["schedule"]
        .as_str()
        .is_some_and(|old| old.contains("TZ"));
    spec.get("schedule")
        .check(|text| match text.split_once(' ') {
            Some((zone, rest))
                if had_zone && zone.contains("TZ=") && spec.get("timeZone").value.is_null() =>
            {
                schedule::check(rest.trim_start())
            }
            _ => schedule::check(text),
        });
}

pub(super) fn job(spec: At) {
    let policy = spec.at("template.spec.restartPolicy");
    policy.require("in a Job, and must be Never or OnFailure");
    policy.one_of(if spec.get("podFailurePolicy").is_set() {
        &["Never"]
    } else {
        &["Never", "OnFailure"]
    });
    if spec.get("completionMode").is("Indexed")
        && spec.get("completions").value.is_null()
        && spec.get("parallelism").is_set()
    {
        spec.get("completions")
            .require("when `completionMode` is Indexed");
    }
    // The name becomes a label, and a CronJob adds 11 characters to it.
    let name = spec.root().at("metadata.name");
    if spec.kind() == "CronJob" {
        name.check(|name| (name.len() > 52).then_some("must have at most 52 characters"));
        spec.get("selector").forbid("in a CronJob");
    } else if spec.get("manualSelector").is_empty() {
        name.check(|name| (name.len() > 63).then_some("must have at most 63 characters"));
    }
}

pub(super) fn autoscaler(spec: At) {
    let most = spec.get("maxReplicas");
    if most
        .integer()
        .zip(spec.get("minReplicas").integer())
        .is_some_and(|(most, least)| most < least)
    {
        most.invalid("must be at least `minReplicas`");
    }
    for metric in spec.get("metrics").items() {
        let source = match metric.get("type").text() {
            Some("ContainerResource") => "containerResource",
            Some("External") => "external",
            Some("Object") => "object",
            Some("Pods") => "pods",
            Some("Resource") => "resource",
            _ => continue,
        };
        let target = metric.get(source).get("target");
        metric.get(source).require("for this `type`");
        if target.is_set()
            && ["averageUtilization", "averageValue", "value"]
                .iter()
                .all(|field| target.get(field).value.is_null())
        {
            target.refuse(Reason::Required, "must have a value to aim for");
        }
    }
}

pub(super) fn disruption_budget(spec: At) {
    let [least, most] = ["minAvailable", "maxUnavailable"].map(|field| spec.get(field));
    if [least, most]
        .iter()
        .all(|amount| !amount.value.is_null() && !amount.is_unknown())
    {
        most.refuse(Reason::Forbidden, "may not be set beside `minAvailable`");
    }
}

pub(super) fn priority_class(at: At) {
    let is_own = at
        .at("metadata.name")
        .text()
        .is_some_and(|name| !name.starts_with("system-"));
    if is_own && at.get("value").integer() > Some(1_000_000_000) {
        at.get("value").invalid("must be at most 1000000000");
    }
}
