//! Seeded edits of a CRD's rules and bounds.

use crd2rs_schema::keyword::VALIDATIONS;
use fastrand::Rng;
use serde_json::{Value, json};

const ROOT: &str = "/spec/versions/0/schema/openAPIV3Schema";
const BOUNDS: [&str; 3] = ["maxItems", "maxLength", "maxProperties"];

/// Each word gives way to another of its row.
const ALIKE: [&[&str]; 6] = [
    &["==", "!=", "<", ">=", "+", " in "],
    &["&&", "||", "==", "+"],
    &[".all(", ".exists(", ".exists_one(", ".map(", ".filter("],
    &[
        ".startsWith(",
        ".endsWith(",
        ".contains(",
        ".matches(",
        ".split(",
        ".indexOf(",
    ],
    &["size(", "has(", "string(", "int(", "type(", "duration("],
    &["oldSelf", "self"],
];

/// Rules that fit some nodes, at some cost.
const NEW_RULES: [&str; 16] = [
    "self.all(a, self.exists_one(b, a == b))",
    "self.all(a, self.all(b, a.name != b.name || a == b))",
    "self.all(a, a.matches('^[a-z]+$'))",
    "self.all(key, self[key].size() < 9)",
    "self.map(a, a.size()).sum() < 99",
    "self.filter(a, a != '').join(',').contains('x')",
    "self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
    "self.lowerAscii() == self",
    "self.split('/').all(part, part.size() < 64)",
    "self.replace('a', 'bb').startsWith(self)",
    "isURL(self) && url(self).getHost() != ''",
    "!isQuantity(self) || quantity(self).isInteger()",
    "self == oldSelf",
    "size(self) > 0",
    "self >= 0",
    "sets.contains(self, oldSelf)",
];

/// A CRD for each version that has rules. It has no descriptions, which only slow the server down.
pub fn versions_with_rules(crd: &Value) -> Vec<Value> {
    let alone = |version: &Value| {
        let mut crd = json!({"apiVersion": crd["apiVersion"], "kind": crd["kind"], "metadata": crd["metadata"], "spec": crd["spec"]});
        crd["spec"]["versions"] = json!([version]);
        crd["spec"]["versions"][0]["storage"] = true.into();
        let nodes = nodes(&crd);
        for node in &nodes {
            crd.pointer_mut(node)?
                .as_object_mut()?
                .remove("description");
        }
        nodes
            .iter()
            .any(|node| has_rules(&crd, node))
            .then_some(crd)
    };
    crd["spec"]["versions"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(alone)
        .collect()
}

/// What was changed, and the CRD afterwards.
pub fn random(original: &Value, rng: &mut Rng) -> Option<(String, Value)> {
    let (mut crd, nodes) = (original.clone(), nodes(original));
    let ruled = rng.choice(Vec::from_iter(
        nodes.iter().filter(|node| has_rules(&crd, node)),
    ))?;
    let is_related = |node: &&String| node.starts_with(ruled) || ruled.starts_with(*node);
    let related = Vec::from_iter(nodes.iter().filter(is_related));
    let rules = format!("{ruled}/{VALIDATIONS}");
    let rule = format!(
        "{rules}/{}",
        rng.usize(..crd.pointer(&rules)?.as_array()?.len())
    );
    let change = match rng.u8(..10) {
        0..4 => {
            let places = related
                .iter()
                .flat_map(|node| BOUNDS.map(|bound| (*node, bound)));
            let places = Vec::from_iter(
                places.filter(|(node, bound)| crd.pointer(&format!("{node}/{bound}")).is_some()),
            );
            let (count, factor) = (rng.usize(1..4), rng.choice([0, 0, 4, 30, 1000])?);
            let chosen = rng.choose_multiple(places, count);
            for (node, bound) in &chosen {
                let node = crd.pointer_mut(node)?.as_object_mut()?;
                let old = node.remove(*bound)?.as_i64()?;
                node.extend(
                    (factor > 0).then(|| (bound.to_string(), old.saturating_mul(factor).into())),
                );
            }
            format!("{chosen:?} times {factor}")
        }
        4..8 => {
            let source = crd.pointer_mut(&format!("{rule}/rule"))?;
            *source = slip(source.as_str()?, rng)?.into();
            format!("{source} at {rule}")
        }
        sort => {
            let added = match sort {
                8 => crd.pointer(&rule)?.clone(),
                _ => json!({"rule": rng.choice(NEW_RULES)?}),
            };
            let place = rng.choice(&related)?;
            let change = format!("{added} added at {place}");
            let node = crd.pointer_mut(place)?.as_object_mut()?;
            node.entry(VALIDATIONS)
                .or_insert(json!([]))
                .as_array_mut()?
                .push(added);
            change
        }
    };
    (crd != *original).then_some((change, crd))
}

fn slip(source: &str, rng: &mut Rng) -> Option<String> {
    let mut spans = Vec::new();
    for row in ALIKE {
        for (start, word) in row.iter().flat_map(|word| source.match_indices(word)) {
            spans.push((start..start + word.len(), rng.choice(row)?.to_string()));
        }
    }
    let words = source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '\'');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    for word in &words {
        let start = word.as_ptr().addr() - source.as_ptr().addr();
        let others = [
            rng.choice(&words)?.to_string(),
            format!("{word}s"),
            "1".into(),
            "1.0".into(),
            "'a'".into(),
            "null".into(),
        ];
        spans.push((start..start + word.len(), rng.choice(others)?));
    }
    let (span, text) = rng.choice(spans)?;
    Some([&source[..span.start], &text, &source[span.end..]].concat())
}

fn has_rules(crd: &Value, node: &str) -> bool {
    crd.pointer(&format!("{node}/{VALIDATIONS}/0")).is_some()
}

/// The JSON pointer of each node of the first version.
fn nodes(crd: &Value) -> Vec<String> {
    let (mut found, mut next) = (Vec::new(), vec![ROOT.to_owned()]);
    while let Some(place) = next.pop() {
        let Some(node) = crd.pointer(&place).filter(|node| node.is_object()) else {
            continue;
        };
        let names = node["properties"]
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys());
        next.extend(names.map(|name| {
            format!(
                "{place}/properties/{}",
                name.replace('~', "~0").replace('/', "~1")
            )
        }));
        next.extend(["items", "additionalProperties"].map(|keyword| format!("{place}/{keyword}")));
        found.push(place);
    }
    found
}
