//! Components, and what children inherit.

use std::collections::BTreeSet;

use crd2rs_runtime::pulumi::{
    Component, Context, IntoJson, Object, Provider, ResourceOptions, testing::MemoryMonitor,
};
use k8s_openapi::api::core::v1::Namespace;
use serde_json::json;

fn namespace(ctx: &Context, name: &str, options: ResourceOptions) -> Object<Namespace> {
    Object::new(ctx, name, Namespace::default(), options)
}

#[test]
fn a_component_stands_for_its_children_so_far() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let options = ResourceOptions::new;
        let outer = Component::new(ctx, "my:index:Outer", "outer", options());
        let inner = Component::new(ctx, "my:index:Inner", "inner", options().parent(&outer));
        let a = namespace(ctx, "a", options().parent(&inner));
        namespace(ctx, "below-a", options().parent(&a));
        // A child may depend on its own parent without waiting for itself.
        namespace(ctx, "b", options().parent(&outer).depends_on(&outer));
        namespace(ctx, "after", options().depends_on(&outer));
        outer.register_outputs([("name", a.name().into_json())]);
        Ok(())
    });
    let recording = recording.unwrap();
    let urn = |name| recording.urn(name).unwrap().to_owned();
    let dependencies = |name| recording.resource(name).unwrap().dependencies.clone();
    assert_eq!(dependencies("b"), BTreeSet::from([urn("a")]));
    assert_eq!(dependencies("after"), BTreeSet::from([urn("a"), urn("b")]));
    assert_eq!(
        urn("a"),
        "urn:pulumi:test::project::my:index:Outer$my:index:Inner$kubernetes:core/v1:Namespace::a"
    );
    assert_eq!(
        recording.component_outputs[&urn("outer")].to_json(),
        json!({"name": "a-auto"})
    );
}

#[test]
fn children_inherit_the_provider_and_protection() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let provider = Provider::new(
            ctx,
            "staging",
            [("context", "staging")],
            ResourceOptions::new(),
        );
        let app = Component::new(
            ctx,
            "my:index:App",
            "app",
            ResourceOptions::new().provider(&provider).protect(true),
        );
        let child = || ResourceOptions::new().parent(&app);
        let own = Provider::new(ctx, "own", [("context", "own")], child());
        namespace(ctx, "a", child());
        namespace(ctx, "b", child().provider(&own).protect(false));
        Ok(())
    });
    let recording = recording.unwrap();
    let inherited = |name| {
        let resource = recording.resource(name).unwrap();
        (
            resource.provider.as_ref().map(|(urn, _)| urn.as_str()),
            resource.options.protect,
        )
    };
    assert_eq!(inherited("a"), (recording.urn("staging"), Some(true)));
    assert_eq!(inherited("b"), (recording.urn("own"), Some(false)));
    assert_eq!(inherited("own"), (None, Some(true)));
}
