//! The kind `Widget`, and shorthands for declaring one.

use std::collections::BTreeMap;

use crd2rs_runtime::pulumi::{
    Context, Input, IntoInput, ListOutput, MapOutput, Output, ResourceOptions, glue,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

pub mod plain {
    use serde::{Deserialize, Serialize};

    use super::{BTreeMap, ObjectMeta, Value};

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Widget {
        pub metadata: ObjectMeta,
        pub spec: Option<Spec>,
        pub status: Option<Value>,
    }

    impl k8s_openapi::Resource for Widget {
        const API_VERSION: &str = "example.com/v1";
        const GROUP: &str = "example.com";
        const KIND: &str = "Widget";
        const VERSION: &str = "v1";
        const URL_PATH_SEGMENT: &str = "widgets";
        type Scope = k8s_openapi::NamespaceResourceScope;
    }

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "camelCase")]
    pub struct Spec {
        pub image: Option<String>,
        pub replicas: Option<i64>,
        pub ports: Option<Vec<Port>>,
        pub named_ports: Option<BTreeMap<String, Port>>,
        pub template: Option<Value>,
        #[serde(flatten)]
        pub additional_fields: BTreeMap<String, Value>,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Port {
        pub number: i32,
    }
}

#[derive(Clone, Debug, Default)]
pub struct WidgetArgs {
    pub metadata: Input<ObjectMeta>,
    pub spec: Input<plain::Spec>,
}
glue::args!(WidgetArgs => plain::Widget { metadata: "metadata", spec: "spec" });

#[derive(Clone, Debug, Default)]
pub struct MetaArgs {
    pub name: Input<String>,
    pub namespace: Input<String>,
}
glue::args!(MetaArgs => ObjectMeta { name: "name", namespace: "namespace", });

#[derive(Clone, Debug, Default)]
pub struct SpecArgs {
    pub image: Input<String>,
    pub replicas: Input<i64>,
    pub ports: Input<Vec<plain::Port>>,
    pub named_ports: Input<BTreeMap<String, plain::Port>>,
    pub template: Input<Value>,
    pub additional_fields: Input<BTreeMap<String, Value>>,
}
glue::args!(SpecArgs => plain::Spec {
    image: "image", replicas: "replicas", ports: "ports", named_ports: "namedPorts", template: "template"
} rest additional_fields);

#[derive(Clone, Debug, Default)]
pub struct PortArgs {
    pub number: Input<i32>,
}
glue::args!(PortArgs => plain::Port { number: "number" });

#[derive(Clone, Debug, Default)]
pub struct EmptyArgs {}
glue::args!(EmptyArgs => Value {});

macro_rules! setters {
    ($($setter:ident $field:ident: $plain:ty),*) => {$(
        pub fn $setter<Via>(self, value: impl IntoInput<$plain, Via>) -> Self {
            Self { $field: value.into_input(), ..self }
        }
    )*};
}

impl SpecArgs {
    setters!(
        with_image image: String,
        with_replicas replicas: i64,
        with_ports ports: Vec<plain::Port>,
        with_named_ports named_ports: BTreeMap<String, plain::Port>,
        with_template template: Value,
        with_additional_fields additional_fields: BTreeMap<String, Value>
    );
}

#[derive(Clone, Debug)]
pub struct MetaOutput(glue::Typed<ObjectMeta>);
glue::output!(MetaOutput => ObjectMeta);

#[derive(Clone, Debug)]
pub struct SpecOutput(glue::Typed<plain::Spec>);
glue::output!(SpecOutput => plain::Spec);

#[derive(Clone, Debug)]
pub struct PortOutput(glue::Typed<plain::Port>);
glue::output!(PortOutput => plain::Port);

#[derive(Clone, Debug)]
pub struct Widget(glue::Registered<plain::Widget>);
glue::resource!(Widget => plain::Widget);

macro_rules! accessors {
    ($name:ident { $($field:ident $wire:literal: $output:ty),* }) => {
        impl $name {$(
            pub fn $field(&self) -> $output {
                self.0.field($wire)
            }
        )*}
    };
}

accessors!(Widget { metadata "metadata": MetaOutput, spec "spec": SpecOutput, status "status": MapOutput<Output<Option<String>>> });
accessors!(MetaOutput { name "name": Output<Option<String>>, uid "uid": Output<Option<String>> });
accessors!(PortOutput { number "number": Output<Option<i32>> });
accessors!(SpecOutput {
    image "image": Output<Option<String>>,
    replicas "replicas": Output<Option<i64>>,
    ports "ports": ListOutput<PortOutput>,
    named_ports "namedPorts": MapOutput<PortOutput>,
    template "template": Output<Option<Value>>
});

impl SpecOutput {
    pub fn additional_fields(&self) -> MapOutput<Output<Option<Value>>> {
        self.0
            .rest(&["image", "replicas", "ports", "namedPorts", "template"])
    }
}

impl Widget {
    pub fn new(
        ctx: &Context,
        name: &str,
        args: impl Into<Input<plain::Widget>>,
        options: ResourceOptions,
    ) -> Self {
        Self(glue::Registered::register(
            ctx,
            name,
            None,
            args.into(),
            options,
        ))
    }

    pub fn get(ctx: &Context, name: &str, id: impl Into<Input<String>>) -> Self {
        Self(glue::Registered::read(
            ctx,
            name,
            id.into(),
            Input::default(),
            ResourceOptions::new(),
        ))
    }
}

pub fn spec() -> SpecArgs {
    SpecArgs::default()
}

pub fn port(number: impl Into<Input<i32>>) -> PortArgs {
    PortArgs {
        number: number.into(),
    }
}

/// A widget in the namespace `shop`, whose object has the resource's name.
pub fn widget(ctx: &Context, name: &str, spec: impl Into<Input<plain::Spec>>) -> Widget {
    let metadata = MetaArgs {
        name: name.into(),
        namespace: "shop".into(),
    }
    .into();
    Widget::new(
        ctx,
        name,
        WidgetArgs {
            metadata,
            spec: spec.into(),
        },
        ResourceOptions::new(),
    )
}
