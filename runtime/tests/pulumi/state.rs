//! Reading a resource's state through accessors.

use crd2rs_runtime::pulumi::{Context, Output, Resource, ResourceOptions, testing::MemoryMonitor};
use serde_json::{Value, json};

use crate::{
    is_secret, value,
    widget::{SpecArgs, Widget, WidgetArgs, plain, port, spec, widget},
};

fn deploy(monitor: MemoryMonitor, preview: bool, spec: SpecArgs) -> Widget {
    let mut made = None;
    let program = |ctx: &Context| {
        made = Some(widget(ctx, "a", spec));
        Ok(())
    };
    if preview {
        monitor.preview(program)
    } else {
        monitor.update(program)
    }
    .unwrap();
    made.unwrap()
}

fn created_with(server_fields: Value, spec: SpecArgs) -> Widget {
    deploy(
        MemoryMonitor::new().on_create(move |_| Ok(server_fields.clone())),
        false,
        spec,
    )
}

#[test]
fn accessors_reach_through_lists_maps_and_absent_parents() {
    let args = spec()
        .with_ports([port(80)])
        .with_named_ports([("web", port(443))])
        .with_additional_fields([("x", json!(1))]);
    let a = created_with(json!({"metadata": {"uid": "u-1"}}), args);
    assert_eq!(value(&a.id()).unwrap(), "shop/a");
    assert_eq!(value(&a.metadata().uid()), Some(Some("u-1".to_owned())));
    assert_eq!(
        value(&a.spec().ports()),
        Some(Some(vec![plain::Port { number: 80 }]))
    );
    assert_eq!(value(&a.spec().ports().index(0).number()), Some(Some(80)));
    assert_eq!(value(&a.spec().ports().index(1).number()), Some(None));
    assert_eq!(
        value(&a.spec().named_ports().get("web").number()),
        Some(Some(443))
    );
    assert_eq!(
        value(&a.spec().additional_fields()),
        Some(Some([("x".to_owned(), json!(1))].into()))
    );
    assert_eq!(
        value(&a.spec().additional_fields().get("ports")),
        Some(None)
    );
    assert_eq!(value(&a.status().get("phase")), Some(None));
    assert_eq!(
        value(&Output::<plain::Widget>::from(&a))
            .unwrap()
            .metadata
            .name
            .unwrap(),
        "a"
    );
}

#[test]
fn a_preview_is_unknown_field_by_field() {
    let a = deploy(
        MemoryMonitor::new(),
        true,
        spec()
            .with_image(Output::<String>::unknown())
            .with_replicas(2),
    );
    assert_eq!(value(&a.spec().replicas()), Some(Some(2)));
    assert_eq!(value(&a.spec().template()), Some(None));
    assert_eq!(value(&a.metadata().name()), Some(Some("a".to_owned())));
    assert_eq!(
        value(&a.urn()).unwrap(),
        "urn:pulumi:test::project::kubernetes:example.com/v1:Widget::a"
    );
    assert_eq!(value(&a.spec().image()), None);
    assert_eq!(value(&a.spec()), None);
    assert_eq!(value(&a.metadata().uid()), None);
    assert_eq!(value(&a.status().get("phase")), None);
    assert_eq!(value(&a.id()), None);
    assert_eq!(value(&Output::<plain::Widget>::from(a)), None);
}

#[test]
fn secrets_are_secret_field_by_field() {
    let ports = Output::secret(vec![plain::Port { number: 80 }]);
    let a = created_with(
        json!({"spec": {"ports": [{"number": 81}]}}),
        spec().with_ports(ports).with_replicas(2),
    );
    assert!(is_secret(&a.spec()));
    assert!(is_secret(&a.spec().ports().index(0).number()));
    assert!(is_secret(&a.spec().ports().index(9).number()));
    assert!(!is_secret(&a.spec().replicas()));
    assert!(is_secret(&a.spec().replicas().to_secret()));
}

#[test]
fn a_partly_unknown_object_passes_on_as_it_is() {
    let recording = MemoryMonitor::new()
        .preview(|ctx| {
            let args = spec()
                .with_image(Output::<String>::unknown())
                .with_replicas(Output::secret(2))
                .with_ports([port(80)]);
            let a = widget(ctx, "a", args);
            widget(ctx, "whole", a.spec());
            widget(
                ctx,
                "parts",
                spec()
                    .with_ports(a.spec().ports())
                    .with_named_ports(a.spec().named_ports()),
            );
            Ok(())
        })
        .unwrap();
    let whole = &recording.resource("whole").unwrap().inputs;
    assert_eq!(
        whole.to_json()["spec"],
        json!({"image": null, "replicas": 2, "ports": [{"number": 80}]})
    );
    assert_eq!(whole.unknown_paths(), ["/spec/image"]);
    assert_eq!(whole.secret_paths(), ["/spec/replicas"]);
    assert_eq!(
        recording.resource("parts").unwrap().inputs.to_json()["spec"],
        json!({"ports": [{"number": 80}]})
    );
}

#[test]
fn null_is_kept_only_by_a_type_that_holds_it() {
    let a = created_with(json!({"spec": {"image": null, "template": null}}), spec());
    assert_eq!(value(&a.spec().image()), Some(None));
    assert_eq!(value(&a.spec().template()), Some(Some(Value::Null)));
    let recording = MemoryMonitor::new().update(|ctx| {
        ctx.export(
            "copy",
            spec()
                .with_image(a.spec().image())
                .with_template(a.spec().template()),
        );
        Ok(())
    });
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"copy": {"template": null}})
    );
}

#[test]
fn a_whole_double_reads_as_an_integer() {
    let a = created_with(json!({"spec": {"replicas": 3.0, "template": 0.5}}), spec());
    assert_eq!(value(&a.spec().replicas()), Some(Some(3)));
    assert_eq!(value(&a.spec().template()), Some(Some(json!(0.5))));
}

#[test]
fn state_of_the_wrong_type_is_an_error_that_quotes_no_secret() {
    let a = created_with(json!({"spec": {"replicas": "many", "ports": 1}}), spec());
    let message = |output: Output<Option<i64>>| output.wait().unwrap_err().to_string();
    let place = "kubernetes:example.com/v1:Widget \"a\": /spec";
    assert_eq!(
        message(a.spec().replicas()),
        format!("{place}/replicas: invalid type: string \"many\", expected i64")
    );
    assert_eq!(
        message(a.spec().replicas().to_secret()),
        format!("{place}/replicas: a secret value does not fit its Rust type")
    );
    assert_eq!(
        a.spec().ports().index(0).wait().unwrap_err().to_string(),
        format!("{place}/ports: expected a list")
    );
}

#[test]
fn an_object_without_a_name_gets_one_in_the_update() {
    let program = |ctx: &Context| {
        let a = Widget::new(ctx, "a", WidgetArgs::default(), ResourceOptions::new());
        ctx.export("name", a.metadata().name());
        Ok(())
    };
    assert_eq!(
        MemoryMonitor::new()
            .preview(program)
            .unwrap()
            .exports
            .unknown_paths(),
        ["/name"]
    );
    assert_eq!(
        MemoryMonitor::new()
            .update(program)
            .unwrap()
            .exports
            .to_json(),
        json!({"name": "a-auto"})
    );
}
