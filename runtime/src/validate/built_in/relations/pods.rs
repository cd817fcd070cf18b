//! A pod as a whole.

use std::collections::BTreeMap;

use crd2rs_schema::names;
use crd2rs_schema::spelling::{near, suggestion};

use crate::validate::Reason;
use crate::validate::built_in::cursor::{At, distinct, distinct_texts};
use crate::validate::message::{aside, excerpt};

pub(super) fn pod(spec: At) {
    let containers = || spec.get("containers").items();
    let all = || containers().chain(spec.get("initContainers").items());
    distinct_texts(all().map(|container| container.get("name")));
    mounts(spec, all());
    host_ports(spec, containers());
    for container in spec
        .get("initContainers")
        .items()
        .filter(|one| one.get("restartPolicy").is_empty())
    {
        for field in [
            "lifecycle",
            "livenessProbe",
            "readinessProbe",
            "startupProbe",
        ] {
            container
                .get(field)
                .forbid("for an init container without `restartPolicy: Always`");
        }
    }
    if !spec.kubernetes().is_at_least(34) {
        containers().for_each(|container| {
            container
                .get("restartPolicy")
                .forbid("except for an init container")
        });
    }
    if spec.get("dnsPolicy").is("None") {
        spec.at("dnsConfig.nameservers")
            .require("when `dnsPolicy` is None");
    }
    if spec.get("hostPID").is_set() {
        spec.get("shareProcessNamespace").forbid("beside `hostPID`");
    }
    if spec.get("serviceAccountName").is_empty() {
        spec.get("serviceAccount").check(names::subdomain);
    }
    // A StatefulSet overwrites these two.
    if spec.kind() != "StatefulSet" {
        ["hostname", "subdomain"]
            .into_iter()
            .for_each(|field| spec.get(field).check(names::dns_label));
    }
    distinct(
        spec.get("topologySpreadConstraints")
            .items()
            .filter_map(|constraint| {
                let key = constraint.get("topologyKey");
                Some((
                    (key.text()?, constraint.get("whenUnsatisfiable").text()?),
                    key,
                ))
            }),
    );
}

fn mounts<'a>(spec: At<'a>, containers: impl Iterator<Item = At<'a>>) {
    let lists = [
        spec.get("volumes"),
        spec.root().at("spec.volumeClaimTemplates"),
    ];
    let volumes = lists[0].items().map(|volume| volume.get("name"));
    let names = volumes.chain(lists[1].items().map(|claim| claim.at("metadata.name")));
    let names: Option<BTreeMap<_, _>> = names
        .map(|name| Some((name.text_or("")?.to_owned(), ())))
        .collect();
    let Some(names) = names.filter(|_| !lists.iter().any(|list| list.is_unknown())) else {
        return;
    };
    let uses = containers.flat_map(|one| {
        one.get("volumeMounts")
            .items()
            .chain(one.get("volumeDevices").items())
    });
    for at in uses.map(|mount| mount.get("name")) {
        if let Some(name) = at.text().filter(|name| !names.contains_key(*name)) {
            let hint = aside(suggestion(name, near(name, &names)));
            at.invalid(("the pod has no volume ", excerpt(name), hint));
        }
    }
}

fn host_ports<'a>(spec: At<'a>, containers: impl Iterator<Item = At<'a>>) {
    let ports = Vec::from_iter(containers.flat_map(|container| container.get("ports").items()));
    let published = ports.iter().filter(|port| port.get("hostPort").is_set());
    distinct(published.clone().filter_map(|port| {
        let number = port.get("hostPort");
        Some((
            (
                number.integer()?,
                port.get("protocol").text_or("TCP")?,
                port.get("hostIP").text_or("")?,
            ),
            number,
        ))
    }));
    for port in published.filter(|_| spec.get("hostNetwork").is_set()) {
        let (outer, inner) = (port.get("hostPort"), port.get("containerPort"));
        if inner.is_set() && outer.value != inner.value {
            outer.invalid("must equal `containerPort` when `hostNetwork` is true");
        }
    }
}

pub(super) fn toleration(at: At) {
    let (operator, value) = (at.get("operator"), at.get("value"));
    match operator.text_or("Equal") {
        Some("Exists") => value.forbid("when `operator` is Exists"),
        Some(_) if at.get("key").is_empty() => {
            operator.invalid("must be Exists when `key` is empty")
        }
        Some("Equal") => value.check(names::label_value),
        _ => {}
    }
    let effect = at.get("effect");
    if at.get("tolerationSeconds").integer().is_some()
        && effect
            .text_or("")
            .is_some_and(|effect| effect != "NoExecute")
    {
        effect.refuse(
            Reason::Invalid,
            "must be NoExecute when `tolerationSeconds` is set",
        );
    }
}
