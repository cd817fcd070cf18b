//! What holds for any structural schema, tried on seeded random ones.

use std::collections::HashSet;

use crd2rs::{Face, Generator};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::folder::Folder;

/// Few and awkward, so that they often meet.
const WORDS: &[&str] = &[
    "a",
    "A",
    "a_b",
    "aB",
    "a-b",
    "aB2",
    "type",
    "self",
    "Self",
    "spec",
    "status",
    "list",
    "option",
    "new",
    "id",
    "yaml",
    "metadata",
    "kind",
    "",
    "-",
    "1",
    "1.0",
    "é",
    "*",
    "\"#",
    "a\nb",
    "withA",
    "aOrDefault",
    "additionalFields",
    "aArgs",
    "Unrecognized",
    "`",
    "\u{202e}",
    "[a]",
];
const KINDS: &[&str] = &[
    "Thing",
    "ThingSpec",
    "ThingArgs",
    "ThingState",
    "List",
    "Self",
    "fn",
    "odd-one",
    "String",
];

fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}

fn schema(rng: &mut Rng, depth: u32) -> Value {
    let mut node = match rng.u32(..if depth == 0 { 6 } else { 12 }) {
        0 => {
            json!({"type": "string", "format": rng.choice(["date-time", "byte"]), "default": word(rng)})
        }
        1 => json!({"type": "string", "enum": [word(rng), word(rng), word(rng)]}),
        2 => json!({"type": rng.choice(["integer", "number"]), "default": rng.i64(..)}),
        3 => json!({"type": "boolean"}),
        4 => json!({"x-kubernetes-int-or-string": true}),
        5 => json!({"x-kubernetes-preserve-unknown-fields": true}),
        6 => json!({"type": "array", "items": schema(rng, depth - 1)}),
        7 => json!({"type": "object", "additionalProperties": schema(rng, depth - 1)}),
        _ => object(rng, depth - 1),
    };
    node["nullable"] = (rng.u32(..5) == 0).into();
    node["description"] = word(rng).into();
    node
}

fn object(rng: &mut Rng, depth: u32) -> Value {
    let properties: Map<_, _> = (0..rng.u32(..6))
        .map(|_| (word(rng).to_owned(), schema(rng, depth)))
        .collect();
    let required: Vec<_> = properties.keys().filter(|_| rng.bool()).collect();
    json!({
        "type": "object", "required": required, "properties": properties,
        "x-kubernetes-preserve-unknown-fields": rng.u32(..4) == 0, "x-kubernetes-embedded-resource": rng.u32(..8) == 0,
    })
}

/// One document for each version of each kind.
fn documents(rng: &mut Rng) -> Vec<Value> {
    let mut documents = Vec::new();
    for kind in rng.choose_multiple(KINDS, 3) {
        for version in rng.choose_multiple(["v1", "v2beta1", "mod"], 2) {
            let version = json!({"name": version, "served": true, "storage": true, "schema": {"openAPIV3Schema": object(rng, 3)}});
            let names = json!({"kind": kind, "plural": format!("{}s", kind.to_lowercase())});
            let spec = json!({"group": "1.example.com", "scope": "Cluster", "names": names, "versions": [version]});
            documents.push(json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}));
        }
    }
    documents
}

fn generate(documents: &[Value]) -> String {
    let folder = Folder::new();
    folder.put(
        "in.json",
        json!({"kind": "List", "items": documents}).to_string(),
    );
    let generator = Face::ALL
        .iter()
        .copied()
        .fold(Generator::new(), Generator::with);
    generator
        .input(folder.path("in.json"))
        .generate()
        .unwrap()
        .source()
        .unwrap()
        .to_owned()
}

#[track_caller]
fn assert_unique<'a>(names: impl IntoIterator<Item = &'a syn::Ident>) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(seen.insert(name.to_string()), "`{name}` is there twice");
    }
}

fn imported(tree: &syn::UseTree) -> Vec<&syn::Ident> {
    match tree {
        syn::UseTree::Path(path) => imported(&path.tree),
        syn::UseTree::Name(name) => vec![&name.ident],
        syn::UseTree::Rename(rename) => vec![&rename.rename],
        syn::UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
        syn::UseTree::Glob(_) => Vec::new(),
    }
}

fn assert_unique_names(items: &[syn::Item]) {
    let mut names = Vec::new();
    for item in items {
        match item {
            syn::Item::Mod(module) => {
                names.push(&module.ident);
                assert_unique_names(&module.content.as_ref().unwrap().1);
            }
            syn::Item::Struct(item) => {
                names.push(&item.ident);
                assert_unique(item.fields.iter().filter_map(|field| field.ident.as_ref()));
            }
            syn::Item::Enum(item) => {
                names.push(&item.ident);
                assert_unique(item.variants.iter().map(|variant| &variant.ident));
            }
            syn::Item::Impl(block) => {
                assert_unique(block.items.iter().filter_map(|item| match item {
                    syn::ImplItem::Fn(method) => Some(&method.sig.ident),
                    _ => None,
                }))
            }
            syn::Item::Type(alias) => names.push(&alias.ident),
            syn::Item::Use(import) => names.extend(
                imported(&import.tree)
                    .into_iter()
                    .filter(|name| *name != "self"),
            ),
            _ => {}
        }
    }
    assert_unique(names);
}

#[test]
fn output_parses_has_unique_names_and_ignores_input_order() {
    for seed in 0..25 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut documents = documents(rng);
        let source = generate(&documents);
        assert_unique_names(&syn::parse_file(&source).unwrap().items);
        rng.shuffle(&mut documents);
        assert!(generate(&documents) == source);
    }
}

#[test]
fn a_damaged_crd_is_an_error_or_an_output_and_never_a_panic() {
    fn damage(value: &mut Value, rng: &mut Rng) {
        let children: Vec<_> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        match rng.choice(children).filter(|_| rng.u32(..6) > 0) {
            Some(child) => damage(child, rng),
            None => {
                *value = rng
                    .choice([
                        json!(null),
                        json!([null]),
                        json!({}),
                        json!(1.5),
                        json!("x"),
                        json!(true),
                    ])
                    .unwrap()
            }
        }
    }
    let folder = Folder::new();
    let rng = &mut Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..150 {
        let mut crd = documents(rng).swap_remove(0);
        crd["apiVersion"] = rng
            .choice(["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"])
            .into();
        damage(&mut crd["spec"], rng);
        folder.put("in.json", crd.to_string());
        if let Err(error) = Generator::new().input(folder.path("in.json")).generate() {
            assert!(
                error
                    .diagnostics()
                    .iter()
                    .all(|problem| problem.line().is_some()),
                "{error}"
            );
            refused += 1;
        }
    }
    assert!((1..150).contains(&refused));
}
