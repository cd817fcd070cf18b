//! The generated Pulumi wrappers, against the in-memory monitor.

use crd2rs_generated::pulumi::ObjectMetaArgs;
use crd2rs_generated::pulumi::che_eclipse_org::v1alpha1::{
    KubernetesImagePuller, KubernetesImagePullerArgs, KubernetesImagePullerSpecArgs,
    KubernetesImagePullerSpecOutput, KubernetesImagePullerState,
};
use crd2rs_generated::pulumi::k8s::core_v1::EnvVarArgs;
use crd2rs_generated::pulumi::pkg_crossplane_io::v1alpha1::{
    ControllerConfig, ControllerConfigArgs, ControllerConfigSpecArgs,
};
use crd2rs_generated::pulumi::pkg_crossplane_io::{v1alpha1, v1beta1};
use crd2rs_runtime::pulumi::testing::MemoryMonitor;
use crd2rs_runtime::pulumi::{Alias, Context, Output, ResourceOptions};
use crd2rs_workspace::awkward::pulumi::awkward_example_com::v1 as awkward;
use crd2rs_workspace::loose::pulumi::loose_example_com::v1::{Singleton, SingletonArgs};
use crd2rs_workspace::small::pulumi::home_example_com::v1::{
    Kettle, KettleArgs, KettleSpecArgs, kettle,
};
use serde_json::json;

fn puller(ctx: &Context) -> KubernetesImagePuller {
    let args = KubernetesImagePullerArgs::new()
        .with_metadata(
            ObjectMetaArgs::new()
                .with_name("puller")
                .with_namespace("che"),
        )
        .with_spec(KubernetesImagePullerSpecArgs::new().with_images("web=nginx"));
    KubernetesImagePuller::new(ctx, "puller", args, ResourceOptions::new())
}

#[test]
fn an_output_deep_in_a_kubernetes_type_is_a_dependency() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let spec: KubernetesImagePullerSpecOutput = puller(ctx).spec();
        let images: Output<Option<String>> = spec.images();
        let env = vec![
            EnvVarArgs::new("IMAGES").with_value(images),
            EnvVarArgs::new("TOKEN").with_value(Output::secret("hush".to_owned())),
        ];
        let spec = ControllerConfigSpecArgs::new()
            .with_env(env)
            .with_replicas(2);
        let config = ControllerConfig::new(
            ctx,
            "config",
            ControllerConfigArgs::new().with_spec(spec),
            ResourceOptions::new(),
        );
        ctx.export("first", config.spec().env().index(0).value());
        ctx.export("unset", config.spec().affinity().node_affinity());
        Ok(())
    });
    let recording = recording.unwrap();
    let config = recording.resource("config").unwrap();
    assert_eq!(
        config.type_token,
        "kubernetes:pkg.crossplane.io/v1alpha1:ControllerConfig"
    );
    assert_eq!(config.inputs.secret_paths(), ["/spec/env/1/value"]);
    assert!(config.property_dependencies["spec"].contains(recording.urn("puller").unwrap()));
    let exports = recording.exports.to_json();
    assert_eq!(
        (&exports["first"], &exports["unset"]),
        (&json!("web=nginx"), &json!(null))
    );
}

#[test]
fn get_reads_an_existing_object() {
    use crd2rs_generated::che_eclipse_org::v1alpha1 as plain;
    let mut object = plain::KubernetesImagePuller::new("old");
    object.metadata.namespace = Some("che".into());
    object.spec = Some(plain::KubernetesImagePullerSpec::new().with_images("db=postgres"));
    let recording = MemoryMonitor::new().with_object(&object).update(|ctx| {
        let old = KubernetesImagePuller::get(
            ctx,
            "old",
            "che/old",
            KubernetesImagePullerState::new(),
            ResourceOptions::new(),
        );
        ctx.export("images", old.spec().images());
        Ok(())
    });
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"images": "db=postgres"})
    );
}

#[test]
fn fields_take_plain_values_args_and_unknowns() {
    let recording = MemoryMonitor::new().preview(|ctx| {
        let spec = KettleSpecArgs::new(Output::<f64>::unknown())
            .with_mode(kettle::Mode::KeepWarm)
            .with_timers(vec![kettle::Timer::new()]);
        let kettle = Kettle::new(ctx, "kettle", KettleArgs::new(spec), ResourceOptions::new());
        ctx.export(
            "mode",
            kettle
                .spec()
                .mode()
                .map(|mode| mode.map(|mode| mode.to_string())),
        );
        Ok(())
    });
    let recording = recording.unwrap();
    let inputs = &recording.resource("kettle").unwrap().inputs;
    assert_eq!(inputs.unknown_paths(), ["/spec/litres"]);
    assert_eq!(inputs.to_json()["spec"]["timers"], json!([{}]));
    assert_eq!(recording.exports.to_json()["mode"], "keep-warm");
}

#[test]
fn awkward_roots_keep_their_fields() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let args = awkward::ResultArgs::new("n", awkward::ResultStatusArgs::new()).with_id("own");
        ctx.export(
            "id",
            awkward::Result::new(ctx, "result", args, ResourceOptions::new()).k8s_id(),
        );
        let args = awkward::FreeformArgs::new().with_additional_fields([("spec", json!({"a": 1}))]);
        ctx.export(
            "rest",
            awkward::Freeform::new(ctx, "free", args, ResourceOptions::new()).additional_fields(),
        );
        Ok(())
    });
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"id": "own", "rest": {"spec": {"a": 1}}})
    );
}

#[test]
fn a_known_object_that_breaks_its_schema_fails_the_preview() {
    let failure = |litres: Output<f64>| {
        let outcome = MemoryMonitor::new().preview(|ctx| {
            let args = KettleArgs::new(KettleSpecArgs::new(litres));
            Kettle::new(ctx, "tea", args, ResourceOptions::new());
            Ok(())
        });
        outcome.err().map(|error| error.to_string())
    };
    let start = "kubernetes:home.example.com/v1:Kettle \"tea\": spec.litres:";
    assert_eq!(
        failure(Output::known(2.5)),
        Some(format!("{start} must be at most 2, not 2.5"))
    );
    assert_eq!(
        failure(Output::secret(2.5)),
        Some(format!("{start} must be at most 2, not (hidden)"))
    );
    assert_eq!(failure(Output::known(1.5)), None);
    assert_eq!(failure(Output::unknown()), None);
}

#[test]
fn wire_scalars_take_plain_strings_and_numbers() {
    let recording = MemoryMonitor::new().update(|ctx| {
        let spec = awkward::SampleSpecArgs::new()
            .with_size("1Gi")
            .with_taken_at("2031-03-04T05:06:07Z");
        ctx.export("numbered", spec.with_port(8080));
        ctx.export(
            "named",
            awkward::SampleSpecArgs::new().with_port("http".to_owned()),
        );
        Ok(())
    });
    let numbered = json!({"port": 8080, "size": "1Gi", "takenAt": "2031-03-04T05:06:07Z"});
    assert_eq!(
        recording.unwrap().exports.to_json(),
        json!({"numbered": numbered, "named": {"port": "http"}})
    );
}

#[test]
fn a_resource_has_its_kinds_other_versions_as_aliases() {
    let recording = MemoryMonitor::new().update(|ctx| {
        for name in ["moved", "twice"] {
            v1beta1::Lock::new(ctx, name, v1beta1::LockArgs::new(), ResourceOptions::new());
        }
        v1alpha1::Lock::new(
            ctx,
            "twice",
            v1alpha1::LockArgs::new(),
            ResourceOptions::new(),
        );
        Ok(())
    });
    let old = Alias::Type("kubernetes:pkg.crossplane.io/v1alpha1:Lock".to_owned());
    let registrations = recording.unwrap().resources;
    assert_eq!(registrations.len(), 3);
    for lock in registrations.into_values() {
        let expected = Vec::from_iter((lock.name == "moved").then(|| old.clone()));
        assert_eq!(lock.options.aliases, expected);
    }
}

#[test]
fn a_name_that_auto_naming_may_mend_is_not_refused() {
    let passes = |monitor: MemoryMonitor, name: &str| {
        let outcome = monitor.preview(|ctx| {
            Singleton::new(ctx, name, SingletonArgs::new(), ResourceOptions::new());
            Ok(())
        });
        outcome.is_ok()
    };
    assert!(passes(MemoryMonitor::new(), "default"));
    assert!(!passes(MemoryMonitor::new(), "Other"));
    let setting = r#"{"pattern": "default"}"#;
    assert!(passes(
        MemoryMonitor::new().with_config("pulumi:autonaming", setting),
        "Other"
    ));
}

#[test]
fn a_reference_without_a_name_is_sent_as_the_plain_types_send_it() {
    use crd2rs_workspace::loose::pulumi::loose_example_com::v1::{Mount, MountArgs, MountSpecArgs};
    use k8s_openapi::api::core::v1::{EnvFromSource, LocalObjectReference};
    let recording = MemoryMonitor::new().preview(|ctx| {
        let source = EnvFromSource {
            config_map_ref: Some(Default::default()),
            secret_ref: Some(Default::default()),
            prefix: None,
        };
        let spec = MountSpecArgs::new()
            .with_secret_ref(Output::secret(LocalObjectReference::default()))
            .with_env_from([Output::unknown(), Output::known(source)]);
        Mount::new(
            ctx,
            "m",
            MountArgs::new().with_spec(spec),
            ResourceOptions::new(),
        );
        Ok(())
    });
    let expected = json!({"secretRef": {}, "envFrom": [null, {"configMapRef": {}, "secretRef": {"name": ""}}]});
    assert_eq!(
        recording.unwrap().resource("m").unwrap().inputs.to_json()["spec"],
        expected
    );
}
