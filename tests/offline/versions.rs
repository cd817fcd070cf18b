//! From one version of a kind to another.

use crd2rs_workspace::caches::patch::shop_example_com::{v1, v1alpha1};
use crd2rs_workspace::nested::patch::nested_example_com::{v1::ShelfPatch, v2};
use serde_json::{from_value, json};

use crate::unknown_fields::shelf;

#[test]
fn a_partial_object_keeps_all_but_what_was_renamed() {
    let spec =
        json!({"size": 2, "eviction": "LFU", "backup": {"keep": null}, "ports": [{"name": "a"}]});
    let metadata = json!({"name": "c", "labels": {"a": "1"}, "new": 1});
    let old: v1alpha1::CachePatch =
        from_value(json!({"metadata": metadata, "spec": spec})).unwrap();
    let (new, mut left) = v1::CachePatch::from_version(&old);
    let spec = json!({"eviction": "LFU", "backup": {"keep": null}, "ports": [{"name": "a"}]});
    assert_eq!(
        json!(new),
        json!({"apiVersion": "shop.example.com/v1", "kind": "Cache", "metadata": metadata, "spec": spec})
    );
    assert_eq!(left.take("spec.size"), Some(json!(2)));
    assert!(left.is_empty());
}

#[test]
fn another_type_is_left_whatever_its_value() {
    let old = shelf(
        json!({"size": 1, "tags": [], "new": 2, "box": {"a": 3}, "named": [{"name": "a"}, {"name": "b", "a": 4}]}),
    );
    let (new, mut left) = v2::ShelfPatch::from_version(&old);
    assert_eq!(
        json!(new)["spec"],
        json!({"box": {"a": 3}, "named": [{"name": "a"}, {"name": "b"}]})
    );
    assert_eq!(
        left.paths(),
        ["spec.named[1].a", "spec.new", "spec.size", "spec.tags"]
    );
    assert_eq!(left.take("spec.named[1].a"), Some(json!(4)));
}

#[test]
fn a_field_that_only_the_other_version_knows_finds_its_place() {
    let newer: v2::ShelfPatch =
        from_value(json!({"spec": {"weight": 1.5, "map": "text"}})).unwrap();
    let (old, left) = ShelfPatch::from_version(&newer);
    assert_eq!(old.spec.get().unwrap().weight.get(), Some(&1.5));
    assert_eq!(left.paths(), ["spec.map"]);
}
