//! Types from an OpenAPI document.

use crd2rs_workspace::published::core::v1::shelf::{Crate, Side};
use crd2rs_workspace::published::core::v1::{Shelf, ShelfSpec};
use crd2rs_workspace::published::terraform::core::v1::ShelfManifest;
use k8s_openapi::Resource;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::json;

#[test]
fn the_core_group_has_no_name_on_the_wire() {
    assert_eq!(
        (Shelf::GROUP, Shelf::API_VERSION, Shelf::URL_PATH_SEGMENT),
        ("", "v1", "shelves")
    );
    assert_eq!(ShelfManifest.metadata(), "k8s_shelf_v1_manifest");
    let _: <Shelf as Resource>::Scope = k8s_openapi::NamespaceResourceScope {};
}

#[test]
fn references_and_recursive_types_round_trip() {
    let leaf = Crate::new()
        .with_count(3_i32)
        .with_slot("top")
        .with_weight(Quantity("1Ki".into()));
    let outer = Crate::new()
        .with_inner(Crate::new().with_inner(leaf.clone()))
        .with_others([("a".to_owned(), leaf)].into())
        .with_shelf(json!({"label": "free-form, since it closes a longer circle"}));
    let spec = ShelfSpec::new(vec![outer], "tea").with_metadata(ObjectMeta::default());
    assert_eq!(spec.side_or_default(), Side::Left);
    let shelf = Shelf::new("system:tea").with_spec(spec);
    let written = json!(shelf);
    assert_eq!(
        written["spec"]["crates"][0]["inner"]["inner"],
        json!({"count": 3, "slot": "top", "weight": "1Ki"})
    );
    assert_eq!(serde_json::from_value::<Shelf>(written).unwrap(), shelf);
    assert!(shelf.validate().is_ok());
}

#[test]
fn what_go_leaves_unset_is_read_as_go_reads_it() {
    let spec: ShelfSpec =
        serde_json::from_value(json!({"crates": null, "filledAt": null})).unwrap();
    assert_eq!(json!(spec), json!({"crates": [], "label": ""}));
}

#[test]
fn zero_values_are_no_defaults() {
    let mut shelf = Shelf::new("tea");
    shelf.apply_defaults().unwrap();
    assert_eq!(shelf.spec, None);
}

#[test]
fn an_empty_string_is_an_unset_enum() {
    let with_side = |side: &str| {
        let spec = ShelfSpec::new(Vec::new(), "tea").with_side(Side::Unrecognized(side.into()));
        Shelf::new("tea").with_spec(spec).validate().is_ok()
    };
    assert!(with_side("") && !with_side("Up"));
}
