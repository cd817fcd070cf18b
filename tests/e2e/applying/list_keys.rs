//! Holds the runtime's tables of list keys and of atomic values to the server's OpenAPI documents.

use std::collections::BTreeSet;

use anyhow::Result;
use kube::Client;
use serde_json::Value;

use crate::cluster::connect;

const TABLE: &str = include_str!("../../../runtime/src/validate/built_in/list_keys.txt");
const ATOMICS: &str = include_str!("../../../runtime/src/validate/built_in/atomics.txt");

async fn get(client: &Client, url: &str) -> Result<Value> {
    Ok(client
        .request(http::Request::get(url).body(Vec::new())?)
        .await?)
}

/// The words of the table's line for a field, if an apply tells its items apart.
fn keys(field: &Value, schemas: &Value) -> Option<Vec<String>> {
    let names = match (
        field["x-kubernetes-list-type"].as_str(),
        &field["x-kubernetes-patch-merge-key"],
    ) {
        (Some("map"), _) => field["x-kubernetes-list-map-keys"].as_array()?.clone(),
        (Some("set"), _) => Vec::new(),
        (None, key @ Value::String(_)) => vec![key.clone()],
        (None, _) if field["x-kubernetes-patch-strategy"] == "merge" => Vec::new(),
        _ => return None,
    };
    let items = field["items"]
        .pointer("/allOf/0")
        .unwrap_or(&field["items"]);
    let item = &schemas[items["$ref"]
        .as_str()
        .unwrap_or_default()
        .rsplit('/')
        .next()?];
    let word = |name: &str| match &item["properties"][name]["default"] {
        Value::Null => name.to_owned(),
        Value::String(text) => format!("{name}={text}"),
        other => format!("{name}={other}"),
    };
    Some(names.iter().filter_map(Value::as_str).map(word).collect())
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn each_keyed_list_and_atomic_value_is_in_its_table() -> Result<()> {
    let client = connect().await?;
    let (mut lines, mut atomics) = (BTreeSet::new(), BTreeSet::new());
    let is_atomic = |schema: &Value| schema["x-kubernetes-map-type"] == "atomic";
    let index = get(&client, "/openapi/v3").await?;
    for path in index["paths"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|path| path.starts_with("api") && !path.contains("example.com"))
    {
        let schemas =
            get(&client, &format!("/openapi/v3/{path}")).await?["components"]["schemas"].take();
        for (name, schema) in schemas.as_object().into_iter().flatten() {
            let words = Vec::from_iter(name.split('.'));
            let ty = words[words.len() - 3..].join(".");
            let is_built_in = name.starts_with("io.k8s.");
            atomics.extend((is_built_in && is_atomic(schema)).then(|| ty.clone()));
            for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                atomics.extend((is_built_in && is_atomic(field)).then(|| format!("{ty} {name}")));
                lines.extend(
                    keys(field, &schemas)
                        .map(|keys| [vec![ty.clone(), name.clone()], keys].concat().join(" ")),
                );
            }
        }
    }
    // Metadata has its own check, which custom resources share.
    lines.retain(|line| !line.starts_with("meta."));
    assert!(lines.len() > 50, "{lines:?}");
    lines.retain(|line| !TABLE.lines().any(|known| known == line));
    assert_eq!(lines, BTreeSet::new());
    assert!(atomics.len() > 20, "{atomics:?}");
    atomics.retain(|line| !ATOMICS.lines().any(|known| known == line));
    assert_eq!(atomics, BTreeSet::new());
    Ok(())
}
