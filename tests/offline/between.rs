//! The merge patch from one object to another.

use std::sync::Arc;

use crd2rs_workspace::nested::nested_example_com::v1::Shelf;
use crd2rs_workspace::nested::patch::Field;
use crd2rs_workspace::nested::patch::nested_example_com::v1::ShelfPatch;
use serde_json::{Value, json};

use crate::unknown_fields::shelf;

fn changes(before: &Shelf, after: &Shelf) -> Value {
    let mut json = json!(ShelfPatch::between(before, after));
    let fields = json.as_object_mut().unwrap();
    fields.retain(|key, value| !matches!(&**key, "apiVersion" | "kind") && *value != json!({}));
    json
}

#[test]
fn it_has_only_what_changed_and_nulls_for_what_went() {
    let before = shelf(
        json!({"size": 1, "weight": 2, "tags": ["a"], "map": {"a": {}}, "counts": {"a": {"b": 1, "c": 2}}}),
    );
    let after =
        shelf(json!({"size": 2, "tags": ["a"], "map": {"b": {}}, "counts": {"a": {"c": 2}}}));
    let spec = json!({"size": 2, "weight": null, "map": {"a": null, "b": {}}, "counts": {"a": {"b": null}}});
    assert_eq!(changes(&before, &after), json!({"spec": spec}));
    let patch = ShelfPatch::between(&Arc::new(before.clone()), &after);
    assert_eq!(patch.spec.get().unwrap().weight, Field::Null);
    assert_eq!(changes(&before, &before), json!({}));
}

#[test]
fn it_removes_a_label_and_the_last_finalizer() {
    let after = shelf(json!({})).with_label("a", "1");
    let before = after.clone().with_label("b", "2").with_finalizer("f");
    assert_eq!(
        changes(&before, &after),
        json!({"metadata": {"labels": {"b": null}, "finalizers": null}})
    );
    let relabelled = ShelfPatch::between(&before, &after).with_label("b", "3");
    let text = serde_json::to_string(&relabelled).unwrap();
    assert!(text.contains(r#""labels":{"b":"3"}"#), "{text}");
}

#[test]
fn an_unknown_field_goes_only_with_its_holder_or_when_it_is_taken() {
    let before = shelf(
        json!({"new": 1, "box": {"new": 2}, "named": [{"name": "a", "new": 3}, {"name": "b", "new": 4}]}),
    );
    let built = shelf(json!({"named": [{"name": "c"}, {"name": "a"}]}));
    let spec = json!({"box": null, "named": [{"name": "c"}, {"name": "a", "new": 3}]});
    assert_eq!(changes(&before, &built), json!({"spec": spec}));

    let mut after = before.clone();
    after.unknown_fields.take("spec.new");
    after.unknown_fields.take("spec.named[1].new");
    let spec = json!({"new": null, "named": [{"name": "a", "new": 3}, {"name": "b"}]});
    assert_eq!(changes(&before, &after), json!({"spec": spec}));
    assert_eq!(
        changes(&shelf(json!({"new": 1})), &shelf(json!({"new": 2}))),
        json!({"spec": {"new": 2}})
    );
}

#[test]
fn an_object_that_cannot_be_written_gives_a_patch_that_cannot() {
    let mut after = shelf(json!({}));
    after.spec.as_mut().unwrap().weight = Some(f64::NAN);
    let error = serde_json::to_string(&ShelfPatch::between(&shelf(json!({})), &after)).unwrap_err();
    assert_eq!(error.to_string(), "Kubernetes has no NaN or infinity");
}
