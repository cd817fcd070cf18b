use crd2rs_schema::Schema;
use serde_json::{Value, json};

use super::{Change, Edit, Guide, Manager};

/// The edit of a `spec`. Each of `owners` is a manager with its fields in `spec`, and `us` applies.
fn edit([wanted, before, live]: [Value; 3], owners: &[(&str, Value)], is_heir: bool) -> Edit {
    let entry = |(manager, fields): &(&str, Value)| {
        let operation = if *manager == "us" { "Apply" } else { "Update" };
        json!({"manager": manager, "operation": operation, "fieldsV1": {"f:spec": fields}})
    };
    let live = json!({"metadata": {"managedFields": Value::from_iter(owners.iter().map(entry))}, "spec": live});
    let schema = json!({"properties": {"spec": {"properties": {
        "wait": {"format": "duration"},
        "timer": {"properties": {"unit": {"default": "s"}}},
    }}}});
    let [wanted, before] = [wanted, before].map(|spec| json!({"spec": spec}));
    let guide = Guide::new(
        Schema::new(&schema),
        &live,
        Manager {
            name: "us",
            is_heir,
        },
    );
    Edit::new(
        Change {
            wanted: &wanted,
            before: Some(&before),
        },
        &live,
        &guide,
    )
}

fn sent(edit: &Edit) -> Value {
    edit.claim
        .as_ref()
        .map_or(Value::Null, |claim| claim["spec"].clone())
}

#[test]
fn only_what_changes_or_is_ours_is_sent() {
    let item = |image| json!([{"name": "a", "image": image, "size": 1}]);
    let spec = |colour| json!({"colour": colour, "replicas": 3, "kept": 1, "pods": item("old")});
    let live = json!({"colour": "red", "replicas": 4, "kept": 1, "pods": item("new")});
    let owners = [
        (
            "us",
            json!({"f:kept": {}, "f:pods": {r#"k:{"name":"a"}"#: {".": {}, "f:name": {}, "f:size": {}}}}),
        ),
        (
            "scaler",
            json!({"f:replicas": {}, "f:pods": {r#"k:{"name":"a"}"#: {"f:image": {}}}}),
        ),
    ];
    let edit = edit([spec("blue"), spec("red"), live], &owners, false);
    assert_eq!(
        sent(&edit),
        json!({"colour": "blue", "kept": 1, "pods": [{"name": "a", "size": 1}]})
    );
    assert!(!edit.needs_rewrite);
}

#[test]
fn a_list_that_the_server_holds_whole_is_sent_whole_with_what_the_plan_leaves() {
    let [wanted, before, live] = [
        json!([2, 1, null]),
        json!([1, 1, null]),
        json!([1, 5, "secret"]),
    ]
    .map(|list| json!({"list": list}));
    let edit = edit(
        [wanted, before, live],
        &[("other", json!({"f:list": {}}))],
        false,
    );
    assert_eq!(sent(&edit), json!({"list": [2, 5, "secret"]}));
}

#[test]
fn another_manager_s_spelling_is_kept() {
    let specs = ["2h", "1h", "2h0m0s"].map(|wait| json!({"wait": wait}));
    assert_eq!(
        sent(&edit(specs, &[("other", json!({"f:wait": {}}))], false)),
        json!({"wait": "2h0m0s"})
    );
}

#[test]
fn after_an_import_only_configured_fields_go_and_only_from_kubectl() {
    let live = json!({"codes": {"guest": 1, "never": 2, "shared": 3}, "timer": {"minutes": 1, "unit": "s"}});
    let before = json!({"codes": {"guest": 1, "shared": 3}, "timer": {"minutes": 1}});
    let owners = [
        (
            "kubectl-create",
            json!({"f:codes": {"f:guest": {}, "f:never": {}, "f:shared": {}}, "f:timer": {".": {}, "f:minutes": {}, "f:unit": {}}}),
        ),
        ("operator", json!({"f:codes": {"f:shared": {}}})),
    ];
    let imported = edit([json!({}), before.clone(), live.clone()], &owners, true);
    assert_eq!(
        imported.result["spec"],
        json!({"codes": {"never": 2, "shared": 3}})
    );
    assert!(imported.needs_rewrite);
    let [staying] = &imported.staying[..] else {
        panic!("one field stays")
    };
    assert_eq!(
        (staying.path.to_string(), &*staying.managers[0]),
        ("spec.codes.shared".to_owned(), "operator")
    );
    assert_eq!(
        edit([json!({}), before, live.clone()], &owners, false).result["spec"],
        live
    );
}

#[test]
fn an_import_keeps_what_a_namesake_of_our_manager_applied() {
    let live = json!({"a": 1, "b": 2, "codes": {"gone": 3, "never": 4}});
    let owners = [(
        "us",
        json!({"f:a": {}, "f:b": {}, "f:codes": {"f:gone": {}, "f:never": {}}}),
    )];
    let edit = edit(
        [json!({"a": 1}), json!({"a": 1, "codes": {"gone": 3}}), live],
        &owners,
        true,
    );
    assert_eq!(sent(&edit), json!({"a": 1, "b": 2, "codes": {"never": 4}}));
    assert_eq!(edit.result["spec"], sent(&edit));
}

#[test]
fn emptying_a_holder_takes_a_rewrite_and_removing_it_does_not() {
    let (full, owners) = (
        json!({"a": 1, "timer": {"minutes": 5}}),
        [("us", json!({"f:a": {}, "f:timer": {"f:minutes": {}}}))],
    );
    for (wanted, needs_rewrite) in [
        (json!({"a": 2, "timer": {}}), true),
        (json!({"a": 2}), false),
    ] {
        let edit = edit([wanted.clone(), full.clone(), full.clone()], &owners, false);
        assert_eq!(
            (&edit.result["spec"], edit.needs_rewrite),
            (&wanted, needs_rewrite)
        );
    }
}
