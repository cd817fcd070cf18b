//! What the server drops from a Service whose type changes, so that it need not be removed by hand.

use std::collections::HashSet;

use serde_json::Value;

/// Whether a Service with this `spec` has a use for some fields.
type Need = fn(&Value) -> bool;

const FIELDS: [(Need, &[&str]); 3] = [
    (
        |spec| spec["type"] != "ExternalName",
        &["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"],
    ),
    (
        |spec| spec["type"] == "LoadBalancer",
        &[
            "allocateLoadBalancerNodePorts",
            "healthCheckNodePort",
            "loadBalancerClass",
        ],
    ),
    (is_reached_from_outside, &["externalTrafficPolicy"]),
];

/// Takes out each unchanged field that the old Service needed, and the new one does not.
pub(super) fn drop_leftovers(service: &mut Value, old: &Value) {
    let (Some(spec), old) = (
        service.get_mut("spec").filter(|spec| spec.is_object()),
        &old["spec"],
    ) else {
        return;
    };
    for (needs, fields) in FIELDS {
        if needs(old)
            && !needs(spec)
            && let Value::Object(own) = spec
        {
            own.retain(|field, value| !fields.contains(&&**field) || *value != stored(old, field));
        }
    }
    let node_ports = |spec: &Value| {
        HashSet::<_>::from_iter(
            ports(spec)
                .filter_map(|port| port["nodePort"].as_i64())
                .filter(|port| *port != 0),
        )
    };
    if has_node_ports(old) && !has_node_ports(spec) && node_ports(spec).is_subset(&node_ports(old))
    {
        let ports = spec
            .get_mut("ports")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten();
        for port in ports.filter_map(Value::as_object_mut) {
            port.remove("nodePort");
        }
    }
}

/// The old manifest's value, or else the server's default.
fn stored(old: &Value, field: &str) -> Value {
    match (&old[field], field) {
        (Value::Null, "allocateLoadBalancerNodePorts") => true.into(),
        (Value::Null, "externalTrafficPolicy") => "Cluster".into(),
        (value, _) => value.clone(),
    }
}

fn ports(spec: &Value) -> impl Iterator<Item = &Value> {
    spec["ports"].as_array().into_iter().flatten()
}

fn has_node_ports(spec: &Value) -> bool {
    spec["type"] == "NodePort" || spec["type"] == "LoadBalancer"
}

fn is_reached_from_outside(spec: &Value) -> bool {
    has_node_ports(spec) || (spec["type"] != "ExternalName" && spec["externalIPs"].get(0).is_some())
}
