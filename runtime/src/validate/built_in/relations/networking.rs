//! Services, Ingresses and NetworkPolicies.

use crd2rs_schema::names;

use crate::validate::Reason;
use crate::validate::built_in::addresses;
use crate::validate::built_in::cursor::{At, distinct};
use crate::validate::built_in::grammars::ip;

pub(super) fn service(spec: At) {
    let (ports, address) = (spec.get("ports"), spec.get("clusterIP"));
    if ports.items().nth(1).is_some() {
        ports.items().for_each(|port| {
            port.get("name")
                .require("when the Service has several ports")
        });
    }
    for field in ["port", "nodePort"] {
        let numbers = ports.items().filter(|port| port.get(field).is_set());
        distinct(numbers.filter_map(|port| {
            Some((
                (
                    port.get(field).integer()?,
                    port.get("protocol").text_or("TCP")?,
                ),
                port.get(field),
            ))
        }));
    }
    let is_headless = address.is("None") || spec.get("clusterIPs").value[0] == "None";
    if !is_headless {
        address.check(ip);
    }
    let Some(sort) = spec.get("type").text_or("ClusterIP") else {
        return;
    };
    if sort == "ExternalName" {
        let name = spec.get("externalName");
        name.require("when `type` is ExternalName");
        name.check(|name| names::subdomain(name.strip_suffix('.').unwrap_or(name)));
        address.forbid("when `type` is ExternalName");
    } else if !is_headless && !address.is_unknown() && !spec.get("clusterIPs").holds_unknown() {
        ports.require("unless `clusterIP` is None");
    }
    if is_headless && matches!(sort, "LoadBalancer" | "NodePort") {
        address.invalid(format_args!("may not be None when `type` is {sort}"));
    }
    if sort == "ClusterIP" {
        ports
            .items()
            .for_each(|port| port.get("nodePort").forbid("when `type` is ClusterIP"));
        if spec.get("externalIPs").is_empty() {
            spec.get("externalTrafficPolicy")
                .forbid("for a Service that is not reached from outside");
        }
    }
    if matches!(sort, "ClusterIP" | "ExternalName" | "NodePort") {
        for field in [
            "allocateLoadBalancerNodePorts",
            "loadBalancerClass",
            "loadBalancerSourceRanges",
        ] {
            spec.get(field).forbid("unless `type` is LoadBalancer");
        }
    }
}

pub(super) fn endpoint_slice(slice: At) {
    if matches!(slice.get("addressType").text(), Some("IPv4" | "IPv6")) {
        for address in slice
            .get("endpoints")
            .items()
            .flat_map(|endpoint| endpoint.get("addresses").items())
        {
            address.check(ip);
            addresses::check_if_new(address);
        }
    }
}

pub(super) fn ingress(spec: At) {
    if spec.get("defaultBackend").is_empty() {
        spec.get("rules").require("unless `defaultBackend` is set");
    }
    for rule in spec.get("rules").items() {
        rule.get("host").check(|host| {
            ip(host)
                .is_none()
                .then_some("must be a DNS name, not an IP address")
        });
    }
}

pub(super) fn ingress_path(at: At) {
    if matches!(at.get("pathType").text(), Some("Exact" | "Prefix")) {
        at.get("path").require("when `pathType` is Exact or Prefix");
    }
}

pub(super) fn peer(at: At) {
    let selectors = ["namespaceSelector", "podSelector"].map(|field| at.get(field));
    if at.get("ipBlock").is_set() {
        selectors
            .iter()
            .for_each(|selector| selector.forbid("beside `ipBlock`"));
    } else if at.get("ipBlock").is_empty() && selectors.iter().all(|selector| selector.is_empty()) {
        at.refuse(
            Reason::Required,
            "must have `ipBlock`, `namespaceSelector` or `podSelector`",
        );
    }
}
