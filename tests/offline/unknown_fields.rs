//! The fields of a newer CRD, from reading to writing.

use crd2rs_runtime::pulumi::{ResourceOptions, testing::MemoryMonitor};
use crd2rs_runtime::validate::Reason;
use crd2rs_workspace::nested::nested_example_com::v1::{Shelf, ShelfSpec};
use crd2rs_workspace::nested::nested_example_com::v2;
use crd2rs_workspace::nested::patch::nested_example_com::v1::ShelfPatch;
use crd2rs_workspace::nested::pulumi::nested_example_com::v1 as pulumi;
use crd2rs_workspace::nested::support::UnknownFields;
use crd2rs_workspace::pumps::example_com::v1::{Pump, pump};
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value, json};

pub fn object(spec: Value) -> Value {
    json!({"apiVersion": "nested.example.com/v1", "kind": "Shelf", "metadata": {"name": "s"}, "spec": spec})
}

pub fn shelf(spec: Value) -> Shelf {
    from_value(object(spec)).unwrap()
}

fn everywhere() -> Value {
    let mut whole = object(json!({
        "new": {"deep": [1, null]},
        "box": {"a": 1, "new": null},
        "grid": [[], [{"a": 1}, {"new": 2.5}]],
        "map": {"a.b": {"new": true}, "c": {}},
        "open": {"free": 1, "box": {"new": 3}},
        "tolerations": [{"key": "k", "new": "x"}],
    }));
    (whole["new"], whole["metadata"]["new"]) = (json!(1), json!("m"));
    whole
}

const EVERYWHERE: [&str; 8] = [
    "metadata.new",
    "new",
    "spec.box.new",
    "spec.grid[1][1].new",
    "spec.map.a.b.new",
    "spec.new",
    "spec.open.box.new",
    "spec.tolerations[0].new",
];

/// What is written for `read` once the program has put `wanted` in place of its spec.
fn rewritten(read: Value, wanted: Value) -> Value {
    let mut shelf = shelf(read);
    shelf.spec = Some(from_value(wanted).unwrap());
    json!(shelf)["spec"].take()
}

#[test]
fn every_depth_survives_in_a_plain_type_and_a_patch() {
    let plain: Shelf = from_value(everywhere()).unwrap();
    let patch: ShelfPatch = from_value(everywhere()).unwrap();
    assert_eq!(plain.unknown_fields.paths(), EVERYWHERE);
    assert_eq!(patch.unknown_fields.paths(), EVERYWHERE);
    let mut defaulted = plain.clone();
    defaulted.apply_defaults().unwrap();
    let converted = (
        ShelfPatch::from(plain.clone()),
        Shelf::try_from(patch.clone()).unwrap(),
    );
    for written in [
        json!(plain),
        json!(patch),
        json!(defaulted),
        json!(converted.0),
        json!(converted.1),
    ] {
        assert_eq!(written, everywhere());
    }
}

#[test]
fn a_format_that_counts_its_entries_gets_them_too() {
    let (plain, mut bytes) = (from_value::<Shelf>(everywhere()).unwrap(), Vec::new());
    ciborium::into_writer(&plain, &mut bytes).unwrap();
    let plain: Shelf = ciborium::from_reader(&bytes[..]).unwrap();
    let yaml = serde_yaml::to_string(&plain).unwrap();
    assert_eq!(
        json!(serde_yaml::from_str::<Shelf>(&yaml).unwrap()),
        everywhere()
    );
}

#[test]
fn a_key_with_one_other_letter_is_unknown() {
    let names = [
        "uid",
        "name",
        "labels",
        "selfLink",
        "generateName",
        "managedFields",
        "resourceVersion",
        "creationTimestamp",
    ];
    for name in names {
        for place in 0..name.len() {
            let mut input = object(json!({}));
            input["metadata"][format!("{}_{}", &name[..place], &name[place + 1..])] = json!(true);
            assert_eq!(json!(from_value::<Shelf>(input.clone()).unwrap()), input);
        }
    }
}

#[test]
fn they_can_be_taken_and_cleared() {
    let mut shelf: Shelf = from_value(everywhere()).unwrap();
    let mut unknown = shelf.unknown_fields.clone();
    for wrong in [
        "",
        "spec",
        "spec.box",
        "spec.box.a",
        "spec.grid[9][0].new",
        "spec.newer",
    ] {
        assert_eq!(unknown.take(wrong), None, "{wrong}");
    }
    assert_eq!(unknown.take("spec.new.deep"), Some(json!([1, null])));
    let taken = EVERYWHERE.map(|path| unknown.take(path).is_some());
    assert_eq!(taken, EVERYWHERE.map(|path| path != "spec.new"));
    assert!(unknown.is_empty() && !shelf.unknown_fields.is_empty());
    shelf.unknown_fields.clear();
    assert!(!json!(shelf).to_string().contains("new"));
}

#[test]
fn equality_ignores_them_and_debug_shows_only_their_paths() {
    let (newer, known) = (shelf(json!({"token": "hush"})), shelf(json!({})));
    assert_eq!(newer, known);
    assert_eq!(
        format!("{newer:?}"),
        format!("{known:?}").replace(
            "status: None }",
            r#"status: None, unknown_fields: ["spec.token"] }"#
        )
    );
    assert!(
        !format!("{known:?}").contains("unknown") && format!("{newer:?}").contains("spec.token")
    );
    assert_eq!(size_of::<UnknownFields>(), size_of::<usize>());
}

#[test]
fn an_item_is_found_by_its_keys_with_their_defaults() {
    let read = json!({"keyed": [
        {"port": 1, "protocol": "TCP", "new": 1},
        {"port": 1, "protocol": "UDP", "new": 2},
        {"port": 2, "a": 5, "new": 3},
    ]});
    let wanted = json!({"keyed": [{"port": 3, "a": 5}, {"port": 1, "protocol": "UDP", "a": 1}, {"port": 1}]});
    let expected = json!([{"port": 3, "a": 5}, {"port": 1, "protocol": "UDP", "a": 1, "new": 2}, {"port": 1, "new": 1}]);
    assert_eq!(rewritten(read, wanted)["keyed"], expected);
}

#[test]
fn an_item_is_found_by_its_name_only_where_those_are_unique() {
    let named = |first, second| json!({"named": [{"name": first, "a": 1, "new": 1}, {"name": second, "a": 2, "new": 2}]});
    let wanted = json!({"named": [{"name": "b", "a": 1}, {"name": "c", "a": 2}]});
    let new = |read| {
        rewritten(read, wanted.clone())["named"]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["new"].clone())
            .collect::<Value>()
    };
    assert_eq!(new(named("a", "b")), json!([2, null]));
    assert_eq!(new(named("a", "a")), json!([1, 2]));
}

#[test]
fn any_other_item_is_found_by_its_values() {
    let read = json!({"plain": [
        {"serial": 1, "a": 1, "b": 0, "new": 1},
        {"serial": 2, "a": 2, "b": 0, "new": 2},
        {"serial": 3, "a": 3, "b": 0, "new": 3},
    ]});
    let wanted = json!({"plain": [{"serial": 9, "a": 9, "b": 0}, {"serial": 3, "a": 7, "b": 0}]});
    let expected = json!([{"serial": 9, "a": 9, "b": 0}, {"serial": 3, "a": 7, "b": 0, "new": 3}]);
    assert_eq!(rewritten(read, wanted)["plain"], expected);
}

#[test]
fn items_that_are_sorted_and_edited_at_once_keep_their_own() {
    let read = json!({"plain": [{"serial": 2, "a": 2, "b": 0, "new": 2}, {"serial": 1, "a": 1, "b": 0, "new": 1}]});
    let written = |wanted| rewritten(read.clone(), json!({"plain": wanted}))["plain"].take();
    let sorted = written(json!([{"serial": 1, "a": 1, "b": 5}, {"serial": 2, "a": 2, "b": 5}]));
    assert_eq!(json!([sorted[0]["new"], sorted[1]["new"]]), json!([1, 2]));
    let one_replaced =
        written(json!([{"serial": 7, "a": 7, "b": 5}, {"serial": 2, "a": 2, "b": 5}]));
    assert_eq!(
        json!([one_replaced[0]["new"], one_replaced[1]["new"]]),
        json!([null, 2])
    );
    let value_swapped =
        written(json!([{"serial": 2, "a": 1, "b": 0}, {"serial": 1, "a": 2, "b": 0}]));
    assert_eq!(
        json!([value_swapped[0]["new"], value_swapped[1]["new"]]),
        json!([2, 1])
    );
}

#[test]
fn equal_items_are_told_apart_by_their_neighbours() {
    let read = json!({"plain": [{"a": 2}, {"a": 1, "new": 1}, {"a": 3}, {"a": 1, "new": 2}]});
    let removed = rewritten(
        read.clone(),
        json!({"plain": [{"a": 2}, {"a": 3}, {"a": 1}]}),
    );
    assert_eq!(removed["plain"][2]["new"], 2);
    let moved = rewritten(
        read,
        json!({"plain": [{"a": 1}, {"a": 2}, {"a": 1}, {"a": 3}]}),
    );
    assert_eq!(
        [&moved["plain"][0]["new"], &moved["plain"][2]["new"]],
        [2, 1]
    );
}

#[test]
fn a_long_list_keeps_each_value_on_its_item() {
    let item = |serial: i64, b: i64| json!({"serial": serial, "a": 0, "b": b});
    let marked = |serial, b| json!({"serial": serial, "a": 0, "b": b, "new": serial});
    let read = json!({"plain": Value::from_iter((0..5000).map(|serial| marked(serial, 0)))});
    let wanted = json!({"plain": Value::from_iter((1..5000).rev().map(|serial| item(serial, 1)))});
    let expected = Value::from_iter((1..5000).rev().map(|serial| marked(serial, 1)));
    assert!(rewritten(read, wanted)["plain"] == expected);
}

#[test]
fn choosing_a_branch_drops_the_unknown_one() {
    let read = json!({"volumes": [{"name": "a", "tape": {}}, {"name": "b", "secret": {}, "new": 1}, {"name": "c", "tape": {}}]});
    let wanted = json!({"volumes": [{"name": "a", "emptyDir": {}}, {"name": "b", "emptyDir": {}}, {"name": "c"}]});
    let expected = json!([{"name": "a", "emptyDir": {}}, {"name": "b", "emptyDir": {}, "new": 1}, {"name": "c", "tape": {}}]);
    assert_eq!(rewritten(read, wanted)["volumes"], expected);

    let mut pump: Pump =
        from_value(json!({"spec": {"tank": "t", "power": {"solar": {}}}})).unwrap();
    pump.spec.power = Some(pump::Power::new().with_fuse(13));
    assert_eq!(
        json!(pump)["spec"]["power"],
        json!({"fuse": 13, "solar": {}})
    );
    pump.spec.power = Some(pump::Power::new().choose_mains("wall"));
    assert_eq!(json!(pump)["spec"]["power"], json!({"mains": "wall"}));
}

#[test]
fn a_part_has_none_and_a_removed_holder_takes_its_own_along() {
    let mut shelf = shelf(json!({"new": 1, "box": {"new": 2}, "map": {"a": {"new": 3}}}));
    assert_eq!(json!(shelf.spec), json!({"box": {}, "map": {"a": {}}}));
    shelf.spec = Some(ShelfSpec::new().with_map([("b".to_owned(), Default::default())].into()));
    assert_eq!(json!(shelf)["spec"], json!({"new": 1, "map": {"b": {}}}));
}

#[test]
fn what_cannot_be_written_still_fails() {
    let mut shelf = shelf(json!({"open": {"box": {"new": 1}}}));
    let open = shelf.spec.as_mut().unwrap().open.as_mut().unwrap();
    open.additional_fields.insert("box".into(), json!(1));
    let error = serde_json::to_string(&shelf).unwrap_err().to_string();
    assert!(error.contains("`box` has a field of its own"), "{error}");
}

#[test]
fn a_flattened_kind_leaves_top_level_keys_to_its_neighbours() {
    #[derive(Deserialize, Serialize)]
    struct Wrapped {
        #[serde(flatten)]
        shelf: Shelf,
        #[serde(flatten)]
        others: serde_json::Map<String, Value>,
    }
    let wrapped: Wrapped = from_value(everywhere()).unwrap();
    assert_eq!(json!(wrapped.others), json!({"new": 1}));
    assert_eq!(
        wrapped.shelf.unknown_fields.paths().len(),
        EVERYWHERE.len() - 1
    );
    assert_eq!(json!(wrapped), everywhere());
}

#[test]
fn a_kind_s_own_field_keeps_the_name() {
    let shelf: v2::Shelf = from_value(json!({"unknownFields": "own", "new": 1})).unwrap();
    assert_eq!(shelf.unknown_fields.as_deref(), Some("own"));
    assert_eq!(shelf.unknown_fields_2.paths(), ["new"]);
}

#[test]
fn a_reused_type_s_newer_field_survives_a_patch_that_lacks_it() {
    use crd2rs_generated::patch::pkg_crossplane_io::v1alpha1::ControllerConfigPatch;
    use crd2rs_generated::pkg_crossplane_io::v1alpha1::ControllerConfig;
    let source = json!({"fileKeyRef": {"key": "k", "path": "p", "volumeName": "v"}});
    let plain: ControllerConfig =
        from_value(json!({"spec": {"env": [{"name": "A", "valueFrom": source}]}})).unwrap();
    let patch = ControllerConfigPatch::from(plain.clone());
    assert!(plain.unknown_fields.is_empty());
    assert_eq!(
        patch.unknown_fields.paths(),
        ["spec.env[0].valueFrom.fileKeyRef"]
    );
    assert_eq!(json!(patch), json!(plain));
    assert_eq!(ControllerConfig::try_from(patch), Ok(plain));
}

#[test]
fn validate_warns_of_them_and_checks_the_rest() {
    let warnings = shelf(json!({"sise": 1})).validate().unwrap();
    assert_eq!(warnings[0].reason(), Reason::UnknownField);
    assert_eq!(
        warnings[0].to_string(),
        r#"spec.sise: unknown field; did you mean "size"?"#
    );
    let invalid = shelf(json!({"new": 1, "size": 13})).validate().unwrap_err();
    assert_eq!((invalid.errors().len(), invalid.warnings().len()), (1, 1));
}

#[test]
fn pulumi_sends_those_of_a_plain_object() {
    let recording = MemoryMonitor::new().update(|ctx| {
        pulumi::Shelf::new(ctx, "s", shelf(json!({"new": 1})), ResourceOptions::new());
        Ok(())
    });
    assert_eq!(
        recording.unwrap().resource("s").unwrap().inputs.to_json(),
        object(json!({"new": 1}))
    );
}
