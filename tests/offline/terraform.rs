//! The generated Terraform data sources, without a provider.

use crd2rs_generated::terraform::workload_codeflare_dev::v1beta1::AppWrapperManifest;
use crd2rs_workspace::awkward::awkward_example_com::v1::{
    Freeform, Result as ResultKind, ResultStatus,
};
use crd2rs_workspace::awkward::terraform::awkward_example_com::v1::{
    FreeformManifest, ResultManifest, ResultManifestData,
};
use crd2rs_workspace::small::home_example_com::v1::{Kettle, KettleSpec, KettleStatus, kettle};
use crd2rs_workspace::small::terraform::home_example_com::v1::{
    KettleManifest, KettleManifestData,
};
use serde_json::json;

#[test]
fn names_follow_the_kind() {
    assert_eq!(
        AppWrapperManifest.metadata(),
        "k8s_workload_codeflare_dev_app_wrapper_v1beta1_manifest"
    );
    let schema = AppWrapperManifest.schema();
    assert_eq!(
        schema
            .attribute("spec.resources.generic_items")
            .unwrap()
            .wire_name(),
        Some("GenericItems")
    );
    assert!(schema.attribute("status").is_none());
}

#[test]
fn read_renders_all_but_the_status() {
    let mut object = Kettle::new(
        "tea",
        KettleSpec::new(0.0).with_mode(kettle::Mode::KeepWarm),
    );
    assert!(
        KettleManifest
            .read(object.clone().into())
            .unwrap_err()
            .to_string()
            .contains("namespace")
    );

    object.metadata.namespace = Some("no".into());
    let data = KettleManifestData::from(object.clone().with_status(KettleStatus::new()));
    let data = KettleManifest.read(data).unwrap();
    insta::assert_snapshot!(data.yaml.as_ref().unwrap(), @r#"
    apiVersion: home.example.com/v1
    kind: Kettle
    metadata:
      name: tea
      namespace: "no"
    spec:
      litres: 0
      mode: keep-warm
    "#);
    assert_eq!(Kettle::from(data), object);
}

#[test]
fn awkward_roots_keep_their_fields() {
    let mut object = ResultKind::new("a", "b", ResultStatus::new()).with_yaml("own");
    object.metadata.namespace = Some("c".into());
    let data: ResultManifestData = ResultManifest.read(object.clone().into()).unwrap();
    assert!(data.yaml.as_ref().unwrap().ends_with("yaml: own\n"));
    assert_eq!(ResultKind::from((data, ResultStatus::new())), object);

    let fields = [
        ("spec".to_owned(), json!(1)),
        ("status".to_owned(), json!(2)),
    ];
    let free = FreeformManifest.read(
        Freeform::new("a")
            .with_additional_fields(fields.into())
            .into(),
    );
    assert!(
        free.unwrap()
            .yaml
            .unwrap()
            .ends_with("  name: a\nspec: 1\n")
    );
}
