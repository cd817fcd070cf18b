//! What is registered and read.

use std::{collections::BTreeSet, time::Duration};

use crd2rs_runtime::pulumi::{
    Alias, Object, Output, Provider, Resource, ResourceOptions,
    testing::{MemoryMonitor, Property},
};
use k8s_openapi::{api::core::v1::Namespace, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use serde_json::json;

use crate::{
    failure,
    widget::{Widget, WidgetArgs, plain, port, spec, widget},
};

fn cluster() -> MemoryMonitor {
    MemoryMonitor::new().with_object(&plain::Widget {
        metadata: ObjectMeta {
            name: Some("old".into()),
            namespace: Some("shop".into()),
            ..ObjectMeta::default()
        },
        spec: Some(plain::Spec {
            image: Some("redis".into()),
            ..plain::Spec::default()
        }),
        status: None,
    })
}

#[test]
fn a_registration_has_the_type_token_api_version_and_kind() {
    let recording = MemoryMonitor::new()
        .update(|ctx| {
            widget(ctx, "a", spec().with_replicas(1));
            Object::new(ctx, "ns", Namespace::default(), ResourceOptions::new());
            Ok(())
        })
        .unwrap();
    let a = recording.resource("a").unwrap();
    assert_eq!(a.type_token, "kubernetes:example.com/v1:Widget");
    assert_eq!(
        a.inputs.to_json(),
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a", "namespace": "shop"}, "spec": {"replicas": 1}})
    );
    assert_eq!(
        recording.resource("ns").unwrap().type_token,
        "kubernetes:core/v1:Namespace"
    );
}

#[test]
fn a_whole_object_may_be_secret_or_unknown() {
    let recording = MemoryMonitor::new()
        .preview(|ctx| {
            Widget::new(
                ctx,
                "secret",
                Output::secret(plain::Widget::default()),
                ResourceOptions::new(),
            );
            Widget::new(
                ctx,
                "unknown",
                Output::<plain::Widget>::unknown(),
                ResourceOptions::new(),
            );
            Ok(())
        })
        .unwrap();
    assert_eq!(
        recording.resource("secret").unwrap().inputs.secret_paths(),
        ["/metadata", "/spec", "/status"]
    );
    assert_eq!(
        recording
            .resource("unknown")
            .unwrap()
            .inputs
            .unknown_paths(),
        ["/metadata"]
    );
}

#[test]
fn an_output_deep_in_the_args_is_a_dependency_of_its_top_level_field() {
    let recording = MemoryMonitor::new()
        .update(|ctx| {
            let a = widget(ctx, "a", spec().with_ports([port(80)]));
            let b = widget(
                ctx,
                "b",
                spec().with_ports([port(a.spec().ports().index(0).number())]),
            );
            widget(ctx, "c", spec().with_image(b.spec().image()));
            Ok(())
        })
        .unwrap();
    let only = |name| BTreeSet::from([recording.urn(name).unwrap().to_owned()]);
    let b = recording.resource("b").unwrap();
    assert_eq!(b.inputs.to_json()["spec"]["ports"], json!([{"number": 80}]));
    assert_eq!(b.dependencies, only("a"));
    assert_eq!(
        b.property_dependencies,
        [("spec".to_owned(), only("a"))].into()
    );
    assert_eq!(recording.resource("c").unwrap().dependencies, only("b"));
}

#[test]
fn options_reach_the_monitor() {
    let recording = cluster()
        .with_stack("store", "prod")
        .update(|ctx| {
            let (parent, first) = (widget(ctx, "parent", spec()), widget(ctx, "first", spec()));
            let provider = Provider::new(
                ctx,
                "staging",
                [("context", "staging")],
                ResourceOptions::new(),
            );
            let options = ResourceOptions::new()
                .parent(&parent)
                .depends_on(&first as &dyn Resource)
                .provider(&provider)
                .protect(true)
                .ignore_changes(["spec.replicas"])
                .delete_before_replace(false)
                .retain_on_delete(true)
                .import("shop/old")
                .aliases([Alias::Name("former".into())])
                .create_timeout(Duration::from_secs(1))
                .update_timeout(Duration::from_secs(2))
                .delete_timeout(Duration::from_secs(3))
                .version("4.0.0");
            ctx.export(
                "image",
                Widget::new(ctx, "child", WidgetArgs::default(), options)
                    .spec()
                    .image(),
            );
            Ok(())
        })
        .unwrap();
    let token = "kubernetes:example.com/v1:Widget";
    assert_eq!(
        recording.urn("child").unwrap(),
        format!("urn:pulumi:prod::store::{token}${token}::child")
    );
    assert_eq!(recording.exports.to_json(), json!({"image": "redis"}));

    let child = recording.resource("child").unwrap();
    assert_eq!(child.parent.as_deref(), recording.urn("parent"));
    assert_eq!(
        Vec::from_iter(&child.dependencies),
        [recording.urn("first").unwrap()]
    );
    assert!(child.property_dependencies.is_empty());
    assert_eq!(
        child.provider.as_ref().unwrap().0,
        "urn:pulumi:prod::store::pulumi:providers:kubernetes::staging"
    );
    let options = &child.options;
    assert_eq!(
        [
            options.protect,
            options.delete_before_replace,
            options.retain_on_delete
        ],
        [true, false, true].map(Some)
    );
    assert_eq!(
        [
            options.create_timeout,
            options.update_timeout,
            options.delete_timeout
        ],
        [1, 2, 3].map(|n| Some(Duration::from_secs(n)))
    );
    assert_eq!(options.ignore_changes, ["spec.replicas"]);
    assert_eq!(options.aliases, [Alias::Name("former".into())]);
    assert_eq!(
        [options.import.as_deref(), options.version.as_deref()],
        [Some("shop/old"), Some("4.0.0")]
    );
}

#[test]
fn get_reads_an_existing_object_even_in_a_preview() {
    let recording = cluster()
        .preview(|ctx| {
            let old = Widget::get(ctx, "old", "shop/old");
            ctx.export("id", old.id());
            ctx.export("image", old.spec().image());
            ctx.export("phase", old.status().get("phase"));
            ctx.export(
                "later",
                Widget::get(ctx, "later", widget(ctx, "new", spec()).id())
                    .spec()
                    .image(),
            );
            Ok(())
        })
        .unwrap();
    assert_eq!(
        recording.exports.to_json(),
        json!({"id": "shop/old", "image": "redis", "later": null})
    );
    assert_eq!(recording.exports.unknown_paths(), ["/later"]);
    assert_eq!(
        recording.resource("old").unwrap().read_id,
        Some(Property::String("shop/old".into()))
    );
    assert_eq!(
        Vec::from_iter(&recording.resource("later").unwrap().dependencies),
        [recording.urn("new").unwrap()]
    );
}

#[test]
fn bad_declarations_fail_the_program() {
    let message = failure(|ctx| {
        Widget::get(ctx, "gone", "shop/gone");
        Widget::get(ctx, "hidden", Output::secret("shop/hidden".to_owned()));
        Widget::get(ctx, "unset", None);
        widget(ctx, "", spec());
        widget(ctx, "twin", spec());
        widget(ctx, "twin", spec());
        widget(ctx, "vague", spec().with_image(Output::<String>::unknown()));
        Ok(())
    });
    assert_eq!(
        Vec::from_iter(
            message
                .replace("kubernetes:example.com/v1:Widget ", "")
                .lines()
        ),
        [
            r#""gone": no object has the ID "shop/gone""#,
            r#""hidden": no object has the ID [secret]"#,
            r#""unset": the ID to read is unset"#,
            r#""": a resource needs a name"#,
            r#""twin": another resource of this type has the same name"#,
            r#""vague": /spec/image: an update cannot use an unknown value"#,
        ]
    );
}
