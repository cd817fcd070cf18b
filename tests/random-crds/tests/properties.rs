//! What holds for any structural schema, tried on seeded random ones.

use std::collections::HashSet;

use crd2rs::{Face, Generator};
use fastrand::Rng;
use random_crds::Kind;
use serde_json::{Value, json};

/// One document for each version of each kind.
fn documents(rng: &mut Rng) -> Vec<Value> {
    let kinds = random_crds::kinds("1.example.com", rng);
    kinds.iter().map(Kind::crd).collect()
}

fn generate(documents: &[Value]) -> String {
    let list = json!({"kind": "List", "items": documents});
    let generator = Generator::new().input_text("in.json", list.to_string());
    let generator = Face::ALL.iter().copied().fold(generator, Generator::with);
    generator.generate().unwrap().source().unwrap().to_owned()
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
    let rng = &mut Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..150 {
        let mut crd = documents(rng).swap_remove(0);
        crd["apiVersion"] = rng
            .choice(["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"])
            .into();
        damage(&mut crd["spec"], rng);
        if let Err(error) = Generator::new()
            .input_text("in.json", crd.to_string())
            .generate()
        {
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
