//! Names of data sources and attributes.
#![cfg(feature = "terraform")]

mod terraform_support;

use std::collections::{BTreeMap, BTreeSet};

use crd2rs_runtime::glue::Definition;
use crd2rs_runtime::terraform::{Attribute, DataSource, Type};
use serde_json::{Value, json};
use terraform_support::{Source, widget};

fn object_of(wire_names: &[&str]) -> Value {
    let properties: Value = wire_names
        .iter()
        .map(|name| (*name, json!({"type": "string"})))
        .collect();
    json!({"type": "object", "properties": properties})
}

fn by_wire_name<'a>(
    all: impl Iterator<Item = (&'a str, &'a Attribute)>,
) -> BTreeMap<String, String> {
    all.filter_map(|(name, attribute)| Some((attribute.wire_name()?.to_owned(), name.to_owned())))
        .collect()
}

fn nested(wire_names: &[&str]) -> BTreeMap<String, String> {
    let root = json!({"type": "object", "properties": {"spec": object_of(wire_names)}});
    let schema = widget("Cluster", root).schema();
    let Type::Object(spec) = schema.attribute("spec").unwrap().ty() else {
        panic!("spec is not an object");
    };
    by_wire_name(spec.attributes())
}

fn top_level(wire_names: &[&str]) -> BTreeMap<String, String> {
    by_wire_name(
        widget("Cluster", object_of(wire_names))
            .schema()
            .attributes(),
    )
}

#[track_caller]
fn assert_names(names_of: fn(&[&str]) -> BTreeMap<String, String>, expected: &[(&str, &str)]) {
    let wire_names: Vec<_> = expected.iter().map(|(wire_name, _)| *wire_name).collect();
    let names = names_of(&wire_names);
    let actual: Vec<_> = wire_names
        .iter()
        .map(|wire| (*wire, names[*wire].as_str()))
        .collect();
    assert_eq!(actual, expected);
}

#[test]
fn data_sources_are_named_for_group_kind_and_version() {
    for (group, version, kind, expected) in [
        (
            "workload.codeflare.dev",
            "v1beta1",
            "AppWrapper",
            "k8s_workload_codeflare_dev_app_wrapper_v1beta1_manifest",
        ),
        (
            "cert-manager.io",
            "v1",
            "HTTPRoute",
            "k8s_cert_manager_io_http_route_v1_manifest",
        ),
        // The rules for `URL` and a leading `3` apply to attributes only.
        (
            "3scale.net",
            "v2",
            "URLs",
            "k8s_3scale_net_ur_ls_v2_manifest",
        ),
        ("", "v1", "ConfigMap", "k8s_config_map_v1_manifest"),
    ] {
        let definition = Box::leak(Box::new(Definition::new(group, version, kind, || {
            "{}".to_owned()
        })));
        assert_eq!(Source(definition).type_name(), expected);
    }
}

#[test]
fn attributes_are_named_as_in_terraform_provider_k8s() {
    assert_names(
        nested,
        &[
            ("clusterIP", "cluster_ip"),
            ("clusterIPs", "cluster_i_ps"),
            ("GenericItems", "generic_items"),
            ("cachingCPULimit", "caching_cpu_limit"),
            ("s3URLs", "s3_urls"),
            ("podCIDRs", "pod_cidrs"),
            ("x509V3", "x509_v3"),
            ("-Xmx", "xmx"),
            ("-3d", "threed"),
            ("3scale", "threescale"),
            ("$ref", "dollarref"),
            ("example.com/role", "example_com_role"),
            ("a:b-c", "a_b_c"),
            ("X-Frame-Options", "x__frame__options"),
            ("count", "count"),
            ("yaml", "yaml"),
        ],
    );
}

#[test]
fn other_names_become_identifiers() {
    assert_names(
        nested,
        &[
            ("größe", "gru00f6u00dfe"),
            ("名", "u540d"),
            ("", "_empty"),
            ("-", "_empty_2"),
            ("2fa", "_2fa"),
            ("@type", "_type"),
            ("a b\n", "a_b_"),
        ],
    );
}

#[test]
fn colliding_names_get_suffixes_and_camel_case_goes_first() {
    assert_names(
        nested,
        &[
            ("proxyURL", "proxy_url"),
            ("proxyUrl", "proxy_url_2"),
            ("proxy_url", "proxy_url_3"),
            ("natOutgoing", "nat_outgoing"),
            ("nat-outgoing", "nat_outgoing_2"),
            ("self", "self"),
            ("Self", "self_3"),
            ("self_2", "self_2"),
        ],
    );
}

#[test]
fn reserved_top_level_names_get_a_prefix() {
    assert_names(
        top_level,
        &[
            ("yaml", "k8s_yaml"),
            ("count", "k8s_count"),
            ("k8sCount", "k8s_count_2"),
            ("forEach", "k8s_for_each"),
            ("dependsOn", "k8s_depends_on"),
            ("lifecycle", "k8s_lifecycle"),
            ("provider", "k8s_provider"),
            ("provisioner", "k8s_provisioner"),
            ("connection", "k8s_connection"),
            ("metadata", "metadata"),
            ("Metadata", "k8s_metadata"),
            ("Status", "status"),
        ],
    );
}

#[test]
fn every_short_name_is_valid_and_reachable_in_any_order() {
    let pieces = [
        "", "a", "A", "2", "3", "_", "-", "$", ".", "ß", "URL", "yaml",
    ];
    let mut all = BTreeSet::new();
    for a in pieces {
        for b in pieces {
            all.extend(pieces.map(|c| format!("{a}{b}{c}")));
        }
    }
    let forwards: Vec<_> = all.iter().map(String::as_str).collect();
    let backwards: Vec<_> = forwards.iter().rev().copied().collect();
    for names_of in [nested, top_level] {
        let names = names_of(&forwards);
        for wire_name in &all {
            let name = &names[wire_name];
            assert!(
                name.starts_with(|c| matches!(c, 'a'..='z' | '_')),
                "{name:?}"
            );
            assert!(
                name.chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_')),
                "{name:?}"
            );
        }
        assert_eq!(names, names_of(&backwards));
    }
}
