//! Structs that plainly are Kubernetes types convert to and from k8s-openapi's.

use crd2rs_workspace::loose::loose_example_com::v1::tenant;
use k8s_openapi::api::core::v1::{ContainerPort, Toleration};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn read<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).unwrap()
}

#[test]
fn a_conversion_that_can_lose_nothing_is_from() {
    let value = json!({"key": "gpu", "operator": "Lt", "tolerationSeconds": 5});
    let own = tenant::Toleration::from(read::<Toleration>(&value));
    assert_eq!(own, read(&value));
    assert_eq!(Toleration::try_from(own), Ok(read(&value)));
}

#[test]
fn the_error_names_the_field_that_has_no_place() {
    let error = Toleration::try_from(tenant::Toleration::new().with_zone("a")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`zone`: the other type has no place for it"
    );

    let mut value = json!({
        "type": "Ready", "status": "True", "reason": "Up", "message": "",
        "lastTransitionTime": "2031-01-02T03:04:05Z",
    });
    let own = tenant::Condition::try_from(read::<Condition>(&value)).unwrap();
    assert_eq!(Condition::try_from(own), Ok(read(&value)));
    value["observedGeneration"] = 3.into();
    let error = tenant::Condition::try_from(read::<Condition>(&value)).unwrap_err();
    assert_eq!(error.field(), "observedGeneration");
}

#[test]
fn nothing_is_invented_or_cut_down() {
    let error = Condition::try_from(tenant::Condition::new("True", "Ready")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`lastTransitionTime`: the other type requires it"
    );

    let port = tenant::Port::new(80).with_name("web");
    assert_eq!(
        ContainerPort::try_from(port.clone())
            .unwrap()
            .container_port,
        80
    );
    let error = ContainerPort::try_from(port.with_host_port(1 << 40)).unwrap_err();
    assert_eq!(error.field(), "hostPort");
}
