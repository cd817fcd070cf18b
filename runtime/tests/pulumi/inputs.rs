//! What setters accept, and what is sent for it.

use std::collections::BTreeMap;

use crd2rs_runtime::pulumi::{
    Input, IntoInput, IntoJson, Output,
    testing::{MemoryMonitor, Property},
};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde_json::{Value, json};

use crate::{
    failure,
    widget::{EmptyArgs, plain, port, spec, widget},
};

fn sent(input: impl IntoJson + Send) -> Property {
    let recording = MemoryMonitor::new().preview(|ctx| {
        ctx.export("it", input);
        Ok(())
    });
    let Property::Object(mut exports) = recording.unwrap().exports else {
        panic!("exports are an object")
    };
    exports.remove("it").unwrap()
}

fn strings<Via>(value: impl IntoInput<Vec<String>, Via>) -> Value {
    sent(value.into_input()).to_json()
}

#[test]
fn scalars_come_from_values_options_and_outputs() {
    for args in [
        spec().with_image("nginx").with_replicas(3),
        spec().with_image("nginx".to_owned()).with_replicas(Some(3)),
        spec()
            .with_image(Output::known("nginx".to_owned()))
            .with_replicas(Output::known(Some(3))),
    ] {
        assert_eq!(
            sent(args).to_json(),
            json!({"image": "nginx", "replicas": 3})
        );
    }
    let limits: Input<BTreeMap<String, Quantity>> = [("cpu", "100m")].into();
    assert_eq!(sent(limits).to_json(), json!({"cpu": "100m"}));
}

#[test]
fn what_is_unset_is_not_sent() {
    let none = Output::<Option<String>>::known(None);
    assert_eq!(
        sent(spec().with_image(&none).with_replicas(None)).to_json(),
        json!({})
    );
    assert_eq!(
        strings([none, Output::known(Some("a".to_owned()))]),
        json!(["a"])
    );
    assert_eq!(sent(EmptyArgs {}).to_json(), json!({}));
    assert_eq!(
        sent(spec().with_template(Value::Null)).to_json(),
        json!({"template": null})
    );
}

#[test]
fn lists_come_in_every_spelling() {
    let a = || Output::known("a".to_owned());
    for list in [
        strings(["a"]),
        strings(vec!["a"]),
        strings(vec!["a".to_owned()]),
        strings([a()]),
        strings(vec![a()]),
        strings(vec![Input::<String>::from("a")]),
        strings(Output::all([a()])),
        strings("a".split(',').collect::<Input<Vec<String>>>()),
    ] {
        assert_eq!(list, json!(["a"]));
    }
}

#[test]
fn lists_and_maps_take_args_or_plain_values() {
    let plain = || plain::Port { number: 80 };
    for args in [
        spec()
            .with_ports([port(80)])
            .with_named_ports([("web", port(80))]),
        spec()
            .with_ports(vec![port(80)])
            .with_named_ports(BTreeMap::from([("web".to_owned(), port(80))])),
        spec()
            .with_ports(vec![plain()])
            .with_named_ports(BTreeMap::from([("web".to_owned(), plain())])),
    ] {
        assert_eq!(
            sent(args).to_json(),
            json!({"ports": [{"number": 80}], "namedPorts": {"web": {"number": 80}}})
        );
    }
}

#[test]
fn secrets_and_unknowns_stay_where_they_were_put() {
    let args = spec()
        .with_ports([port(1), port(Output::<i32>::unknown())])
        .with_named_ports([("a/b", port(Output::secret(2)))]);
    let sent = sent(args);
    assert_eq!(sent.unknown_paths(), ["/ports/1/number"]);
    assert_eq!(sent.secret_paths(), ["/namedPorts/a~1b/number"]);
}

#[test]
fn free_form_values_hold_outputs_at_any_depth() {
    let template = Input::<Value>::from(json!({"containers": [{"name": "web"}]}))
        .with_value_at("/containers/0/image", Output::secret("nginx"))
        .with_value_at("/containers/-/name", Output::<String>::unknown())
        .with_value_at("/labels/a~1b", 3)
        .with_value_at("/absent/too", Output::<Option<i32>>::known(None));
    let sent = sent(template);
    assert_eq!(
        sent.to_json(),
        json!({"containers": [{"name": "web", "image": "nginx"}, {"name": null}], "labels": {"a/b": 3}})
    );
    assert_eq!(sent.secret_paths(), ["/containers/0/image"]);
    assert_eq!(sent.unknown_paths(), ["/containers/1/name"]);
}

#[test]
fn a_pointer_that_does_not_fit_is_an_error() {
    for (pointer, cause) in [
        ("/list/1", "has no item \"1\""),
        ("/list/0/x", "neither an object nor a list"),
        ("list", "does not start with"),
    ] {
        let message = failure(|ctx| {
            widget(
                ctx,
                "a",
                spec().with_template(
                    Input::<Value>::from(json!({"list": [1]})).with_value_at(pointer, 1),
                ),
            );
            Ok(())
        });
        assert!(
            message.contains("\"a\": /spec/template") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn undeclared_fields_sit_beside_the_declared_ones() {
    let extra = Output::secret(BTreeMap::from([("extra".to_owned(), json!(1))]));
    let both = sent(spec().with_image("nginx").with_additional_fields(extra));
    assert_eq!(both.to_json(), json!({"image": "nginx", "extra": 1}));
    assert_eq!(both.secret_paths(), ["/extra"]);

    let unknown = Output::<BTreeMap<String, Value>>::unknown();
    assert_eq!(
        sent(spec().with_additional_fields(unknown)),
        Property::Unknown
    );

    let message = failure(|ctx| {
        widget(
            ctx,
            "a",
            spec()
                .with_image("nginx")
                .with_additional_fields([("image", json!("redis"))]),
        );
        Ok(())
    });
    assert!(
        message.ends_with("/spec/image: the field is set twice"),
        "{message}"
    );
}

#[test]
fn an_integer_that_a_double_would_round_is_an_error() {
    let limit = 1_i64 << 53;
    assert_eq!(sent(-limit).to_json(), json!(-limit));
    for replicas in [
        Output::known(limit + 1),
        Output::known(i64::MIN),
        Output::secret(limit + 1),
    ] {
        let message = failure(|ctx| {
            widget(ctx, "a", spec().with_replicas(replicas));
            Ok(())
        });
        assert_eq!(
            message,
            "kubernetes:example.com/v1:Widget \"a\": /spec/replicas: Pulumi cannot send an integer past 2^53 exactly"
        );
    }
    let message = failure(|ctx| {
        ctx.export("big", u64::MAX);
        Ok(())
    });
    assert!(message.starts_with("stack exports: /big: "), "{message}");
}
