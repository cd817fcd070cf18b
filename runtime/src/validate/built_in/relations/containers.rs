//! One container.

use crate::validate::built_in::cursor::At;
use crate::validate::built_in::fields::choose;
use crate::validate::message::excerpt;

const NAMING_FIELDS: [&str; 3] = ["metadata.name", "metadata.namespace", "metadata.uid"];
const RUNNING_FIELDS: [&str; 7] = [
    "spec.host",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
const RESOURCES: [&str; 3] = ["cpu", "ephemeral-storage", "memory"];

pub(super) fn container(at: At) {
    resources(at.get("resources"));
    at.at("readinessProbe.terminationGracePeriodSeconds")
        .forbid("for a readiness probe");
    let (privileged, escalation) = (
        at.at("securityContext.privileged"),
        at.at("securityContext.allowPrivilegeEscalation"),
    );
    if escalation.value == false {
        privileged.forbid("when `allowPrivilegeEscalation` is false");
    }
    if at
        .get("volumeMounts")
        .items()
        .any(|mount| mount.get("mountPropagation").is("Bidirectional"))
    {
        privileged.require("for a mount with Bidirectional propagation");
    }
    if at.kind() == "Pod" {
        at.get("image")
            .check(|image| (image.trim() != image).then_some("may not start or end with a space"));
    }
}

fn resources(at: At) {
    let (limits, requests) = (at.get("limits"), at.get("requests"));
    for (name, amount) in limits.entries().chain(requests.entries()) {
        let is_known =
            RESOURCES.contains(&name) || name.starts_with("hugepages-") || name.contains('/');
        amount.check_text(name, |_| {
            (!is_known).then_some(
                "is no resource: use cpu, memory, ephemeral-storage, or a name with a domain",
            )
        });
    }
    for (name, request) in requests.entries() {
        let limit = limits.get(name);
        if name.contains('/') && !name.contains("kubernetes.io/") && limit.value.is_null() {
            limit.require("for an extended resource that is requested");
        }
        // The server rounds both up to thousandths first.
        let thousandths = |at: At| Some((at.quantity()? + 999_999) / 1_000_000);
        if thousandths(request)
            .zip(thousandths(limit))
            .is_some_and(|(request, limit): (num_bigint::BigInt, _)| request > limit)
        {
            request.invalid(("must be at most the limit of ", excerpt(limit.value)));
        }
    }
}

pub(super) fn env_source(at: At) {
    let mut sources = vec![
        "configMapKeyRef",
        "fieldRef",
        "resourceFieldRef",
        "secretKeyRef",
    ];
    // Before 1.35 the server drops this one unless a feature gate is on, so it may stand beside another.
    if at.kubernetes().is_at_least(35) || sources.iter().all(|source| at.get(source).is_empty()) {
        sources.insert(2, "fileKeyRef");
    }
    choose(at, &sources, true);
    downward(at, &RUNNING_FIELDS);
}

pub(super) fn downward_file(at: At) {
    downward(at, &["metadata.annotations", "metadata.labels"]);
}

fn downward(at: At, more: &[&str]) {
    let path = at.at("fieldRef.fieldPath");
    if !path.text().is_some_and(|path| {
        path.starts_with("metadata.labels['") || path.starts_with("metadata.annotations['")
    }) {
        path.one_of(&[&NAMING_FIELDS, more].concat());
    }
    at.at("resourceFieldRef.resource").check(|text| {
        let name = text
            .strip_prefix("limits.")
            .or(text.strip_prefix("requests."));
        let is_known =
            name.is_some_and(|name| RESOURCES.contains(&name) || name.starts_with("hugepages-"));
        (!is_known).then_some("must be a limit or a request, such as limits.cpu")
    });
}

pub(super) fn profile(at: At) {
    let file = at.get("localhostProfile");
    match at.get("type").text() {
        Some("Localhost") if file.value.is_null() => file.require("when `type` is Localhost"),
        Some("RuntimeDefault" | "Unconfined") => file.forbid("unless `type` is Localhost"),
        _ => {}
    }
}
