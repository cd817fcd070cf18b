//! k8s-openapi objects as resources.

use crd2rs_runtime::pulumi::{Input, Object, ResourceOptions, testing::MemoryMonitor};
use k8s_openapi::api::core::v1::{Secret, Service};
use serde_json::{Value, json};

#[test]
fn a_secrets_data_is_secret_however_it_is_given() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let secret = Input::from(Secret::default()).with_value_at("/stringData/user", "admin");
        let secret = Object::<Secret>::new(ctx, "login", secret, ResourceOptions::new());
        ctx.export("user", secret.value_at::<String>("/stringData/user"));
        ctx.export("name", secret.name());
        Ok(())
    });
    let recording = recording.unwrap();
    assert_eq!(
        recording.resource("login").unwrap().inputs.secret_paths(),
        ["/stringData"]
    );
    assert_eq!(recording.exports.secret_paths(), ["/user"]);
}

#[test]
fn the_state_reads_as_the_object_and_not_as_the_provider_stores_it() {
    let stored = json!({"__inputs": {}, "spec": {"ports": [{"port": 80.0}], "selector": {"0": "a", "x_kubernetes_list_type": "b"}}});
    let recording = MemoryMonitor::new()
        .on_create(move |_| Ok(stored.clone()))
        .update(|ctx| {
            let service = Object::new(ctx, "web", Service::default(), ResourceOptions::new());
            for pointer in [
                "/__inputs",
                "/spec/ports/0/port",
                "/spec/selector/0",
                "/spec/selector/x-kubernetes-list-type",
            ] {
                ctx.export(pointer, service.value_at::<Value>(pointer));
            }
            Ok(())
        });
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"/spec/ports/0/port": 80, "/spec/selector/0": "a", "/spec/selector/x-kubernetes-list-type": "b"})
    );
}
