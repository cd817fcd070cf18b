//! A built-in kind as the CRD that would define it, in the form that one from an OpenAPI document has.

use std::collections::HashSet;
use std::sync::LazyLock;

use crd2rs_schema::{Known, keyword};
use serde_json::{Map, Value, json};

use super::applying::LIST_KEYS;
use super::kind::BuiltInKind;
use super::table::TABLE;
use crate::validate::Kubernetes;

/// By a type and its field, which is empty for the type itself.
static ATOMICS: LazyLock<HashSet<(&str, &str)>> = LazyLock::new(|| {
    let lines = include_str!("atomics.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.split_once(' ').unwrap_or((line, "")))
        .collect()
});

impl BuiltInKind {
    pub(crate) fn all(kubernetes: Kubernetes) -> impl Iterator<Item = Self> {
        let served = TABLE
            .kinds
            .iter()
            .filter(move |kind| kind.versions.contains(&kubernetes));
        served.map(move |kind| Self { kind, kubernetes })
    }

    pub(crate) fn version(&self) -> &'static str {
        self.kind.version()
    }

    /// It has the fields and how they merge. Their rules are those of [`Self::answer`].
    pub(crate) fn definition(&self) -> Value {
        let kind = self.kind;
        let mut schema = self.schema(kind.type_name, &mut Vec::new());
        schema["properties"]["metadata"] = json!({"type": "object"});
        let mut version = json!({"name": kind.version(), "served": true});
        if schema["properties"].get("status").is_some() {
            version["subresources"] = json!({"status": {}});
        }
        version["schema"]["openAPIV3Schema"] = schema;
        let mut crd = json!({keyword::BUILT_IN: true, "spec": {
            "group": kind.group(),
            "names": {"kind": kind.name, "plural": kind.plural},
            "scope": if kind.is_namespaced { "Namespaced" } else { "Cluster" },
        }});
        crd["spec"]["versions"] = vec![version].into();
        crd
    }

    /// `outer` has the structs around it. One that holds itself is free-form from there on.
    fn schema(&self, ty: &'static str, outer: &mut Vec<&'static str>) -> Value {
        let mut holder = |json_type: &str, keyword: &str| {
            let mut node = json!({"type": json_type});
            node[keyword] = self.schema(&ty[2..], outer);
            node
        };
        match ty {
            "string" => json!({"type": "string"}),
            "bool" => json!({"type": "boolean"}),
            "i32" => json!({"type": "integer", "format": "int32"}),
            "i64" => json!({"type": "integer", "format": "int64"}),
            "f64" => json!({"type": "number"}),
            "ByteString" => json!({"type": "string", "format": "byte", keyword::TAKES_EMPTY: true}),
            "Time" | "MicroTime" => json!({"type": "string", "format": "date-time"}),
            "IntOrString" => json!({keyword::INT_OR_STRING: true}),
            "Quantity" => {
                json!({keyword::PRESERVE_UNKNOWN_FIELDS: true, keyword::KNOWN_TYPE: Known::Quantity.name()})
            }
            _ if ty.starts_with("[]") => holder("array", "items"),
            _ if ty.starts_with("{}") => holder("object", "additionalProperties"),
            _ if TABLE.structs.contains_key(ty) && !outer.contains(&ty) => self.object(ty, outer),
            _ => json!({keyword::PRESERVE_UNKNOWN_FIELDS: true}),
        }
    }

    fn object(&self, ty: &'static str, outer: &mut Vec<&'static str>) -> Value {
        let shape = &TABLE.structs[ty];
        let head = ["apiVersion", "kind"].into_iter().filter(|_| shape.is_kind);
        let mut properties = Map::new();
        outer.push(ty);
        for wire in head.chain(shape.names(self.kubernetes)) {
            let mut node = self.schema(
                shape.field(wire, self.kubernetes).unwrap_or("string"),
                outer,
            );
            add_merging(&mut node, ty, wire);
            properties.insert(wire.to_owned(), node);
        }
        outer.pop();
        let mut node = json!({"type": "object"});
        node["properties"] = properties.into();
        add_merging(&mut node, ty, "");
        node
    }
}

fn add_merging(node: &mut Value, ty: &str, field: &str) {
    if ATOMICS.contains(&(ty, field)) {
        node[keyword::MAP_TYPE] = "atomic".into();
    }
    if let Some([first, others @ ..]) = LIST_KEYS.get(&(ty, field)).map(Vec::as_slice) {
        node["x-kubernetes-patch-merge-key"] = first.name.into();
        // An empty default is only Go's zero value, which the server does not fill in.
        for key in others {
            if let Some(default) = key
                .default
                .as_ref()
                .filter(|default| *default != "" && *default != 0)
            {
                node["items"]["properties"][key.name]["default"] = default.clone();
            }
        }
    }
}

#[test]
fn each_definition_has_a_validator_and_says_how_it_merges() {
    for kind in BuiltInKind::all(Kubernetes::NEWEST) {
        let validator = crate::validate::Validator::for_kubernetes(
            &kind.definition(),
            kind.version(),
            Kubernetes::NEWEST,
        );
        assert!(validator.is_ok(), "{kind:?}: {:?}", validator.err());
    }
    let definition = |kind| {
        BuiltInKind::find("v1", kind, Kubernetes::default())
            .unwrap()
            .unwrap()
            .definition()
    };
    assert_eq!(
        definition("Endpoints")["spec"]["names"]["plural"],
        "endpoints"
    );
    let service = definition("Service");
    let spec = &service["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
    assert_eq!(spec["selector"][keyword::MAP_TYPE], "atomic");
    assert_eq!(spec["ports"]["x-kubernetes-patch-merge-key"], "port");
    assert_eq!(
        spec["ports"]["items"]["properties"]["protocol"]["default"],
        "TCP"
    );
}
