//! Random lamps, and the configuration that holds some.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::world::GROUP;

pub const NAMES: [&str; 3] = ["desk", "floor", "wall"];
/// Every resource has this field in `ignore_changes`.
pub const IGNORED: &str = "replicas";
const FIELDS: [&str; 6] = ["args", "bulbs", "note", "room", "tags", "timer"];

/// `None` leaves the field out.
fn field(name: &str, rng: &mut Rng) -> Option<Value> {
    let some = |rng: &mut Rng| Vec::from_iter(["a", "b", "c"].into_iter().filter(|_| rng.bool()));
    let text = |rng: &mut Rng| format!("text{}", rng.u8(..3));
    let value = match name {
        "args" => json!(some(rng)),
        "bulbs" => some(rng)
            .into_iter()
            .map(|name| json!({"name": name}))
            .collect(),
        "room" => json!(Map::from_iter(
            rng.bool().then(|| ("floor".to_owned(), rng.u8(..3).into()))
        )),
        "tags" => json!(Map::from_iter(
            some(rng)
                .into_iter()
                .map(|key| (key.to_owned(), text(rng).into()))
        )),
        "timer" => json!(Map::from_iter(
            rng.bool()
                .then(|| ("minutes".to_owned(), rng.u8(..3).into()))
        )),
        _ => text(rng).into(),
    };
    (rng.u8(..4) > 0).then_some(value)
}

pub fn spec(rng: &mut Rng) -> Value {
    let mut spec = json!({"maxWatts": 40, IGNORED: 1});
    FIELDS
        .into_iter()
        .for_each(|name| set(&mut spec, name, rng));
    spec
}

pub fn edit(spec: &mut Value, rng: &mut Rng) {
    for _ in 0..rng.u8(1..4) {
        set(spec, FIELDS[rng.usize(..FIELDS.len())], rng);
    }
}

fn set(spec: &mut Value, name: &str, rng: &mut Rng) {
    match field(name, rng) {
        Some(value) => spec[name] = value,
        None => drop(spec.as_object_mut().map(|fields| fields.remove(name))),
    }
}

/// What another manager writes: the ignored field, a key of its own, or something configured.
pub fn foreign_change(rng: &mut Rng) -> Value {
    match rng.u8(..5) {
        0 => json!({IGNORED: rng.u8(2..99)}),
        1 => json!({"tags": {"theirs": "kept"}}),
        2 => json!({"room": {"wing": "east"}}),
        _ => {
            let name = FIELDS[rng.usize(..FIELDS.len())];
            json!({name: field(name, rng)})
        }
    }
}

/// The single values and the items that a `spec` has, by their paths. An atomic value is one.
pub fn leaves(spec: &Value) -> BTreeMap<String, Value> {
    let mut leaves = BTreeMap::new();
    for (name, value) in spec.as_object().into_iter().flatten() {
        match (name.as_str(), value) {
            ("tags" | "timer", Value::Object(fields)) => leaves.extend(
                fields
                    .iter()
                    .map(|(key, value)| (format!("{name}.{key}"), value.clone())),
            ),
            ("bulbs", Value::Array(items)) => leaves.extend(items.iter().map(|item| {
                (
                    format!("{name}.{}", item["name"].as_str().unwrap_or_default()),
                    json!(true),
                )
            })),
            _ => drop(leaves.insert(name.clone(), value.clone())),
        }
    }
    leaves
}

#[derive(Clone)]
pub struct Resource {
    pub name: &'static str,
    pub spec: Value,
    pub is_imported: bool,
}

#[derive(Default)]
pub struct Config {
    /// By their addresses' last part.
    pub resources: BTreeMap<String, Resource>,
    /// For each address, every path that it has had.
    pub history: BTreeMap<String, BTreeSet<String>>,
    pub force: bool,
    pub context: Option<&'static str>,
    /// For each context, the credentials that the block has in its place.
    pub credentials: BTreeMap<&'static str, Value>,
}

impl Config {
    /// Every other resource is a `k8s_manifest`, which has its own `force_conflicts`.
    pub fn text(&mut self, namespace: &str) -> String {
        let inline = self
            .context
            .and_then(|context| self.credentials.get(context))
            .cloned();
        let mut provider = inline.unwrap_or_else(|| json!({"config_context": self.context}));
        provider["force_conflicts"] = self.force.into();
        let (mut file, mut imports) = (json!({"provider": {"k8s": provider}}), Vec::new());
        for (
            address,
            Resource {
                name,
                spec,
                is_imported,
            },
        ) in &self.resources
        {
            self.history
                .entry(address.clone())
                .or_default()
                .extend(leaves(spec).into_keys());
            let (metadata, version) = (
                json!({"name": name, "namespace": namespace}),
                format!("{GROUP}.example/v1"),
            );
            let (kind, id, holder, mut block) = if address.ends_with(['0', '2', '4', '6', '8']) {
                let manifest = json!({"apiVersion": version, "kind": "Lamp", "metadata": metadata, "spec": spec});
                let id =
                    format!("apiVersion={version},kind=Lamp,namespace={namespace},name={name}");
                (
                    "k8s_manifest".to_owned(),
                    id,
                    "manifest.",
                    json!({"manifest": manifest, "force_conflicts": self.force}),
                )
            } else {
                let spec: Map<_, _> = spec
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(key, value)| (key.replace("maxWatts", "max_watts"), value.clone()))
                    .collect();
                (
                    format!("k8s_{GROUP}_example_lamp_v1"),
                    format!("{namespace}/{name}"),
                    "",
                    json!({"metadata": metadata, "spec": spec}),
                )
            };
            block["lifecycle"] = json!({"ignore_changes": [format!("{holder}spec.{IGNORED}")]});
            block["replace_on_immutable"] = true.into();
            imports
                .extend(is_imported.then(|| json!({"to": format!("{kind}.{address}"), "id": id})));
            file["resource"][&kind][address] = block;
        }
        if !imports.is_empty() {
            file["import"] = imports.into();
        }
        file.to_string()
    }
}
