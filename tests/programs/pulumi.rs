//! The programs of `cargo xtask e2e pulumi`. The configuration's `scenario` picks one.

use std::time::Duration;

use crd2rs_generated::che_eclipse_org::v1alpha1 as plain;
use crd2rs_generated::pulumi::ObjectMetaArgs;
use crd2rs_generated::pulumi::che_eclipse_org::v1alpha1::{
    KubernetesImagePuller, KubernetesImagePullerArgs, KubernetesImagePullerSpecArgs as SpecArgs,
    KubernetesImagePullerState,
};
use crd2rs_generated::pulumi::k8s::core_v1::EnvVarArgs;
use crd2rs_generated::pulumi::pkg_crossplane_io::v1alpha1::{
    ControllerConfig, ControllerConfigArgs, ControllerConfigSpecArgs,
};
use crd2rs_generated::pulumi::pkg_crossplane_io::{v1alpha1, v1beta1};
use crd2rs_runtime::pulumi::{
    self, Alias, Component, Context, Input, IntoJson, Object, Output, ProgramResult, Provider,
    Resource, ResourceOptions, Severity,
};
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, Secret};

fn main() {
    pulumi::run(
        |ctx| match ctx.config().require::<String>("scenario")?.as_str() {
            "protocol" => protocol(ctx),
            "cluster" => cluster(ctx),
            "move" => moving(ctx),
            "panic" => {
                Object::new(ctx, "early", Namespace::default(), ResourceOptions::new())
                    .urn()
                    .map::<()>(|_| panic!("no more room"));
                Ok(())
            }
            "invalid" => {
                let metadata = ObjectMetaArgs::new().with_name("Not a name");
                let args = KubernetesImagePullerArgs::new().with_metadata(metadata);
                KubernetesImagePuller::new(ctx, "invalid", args, ResourceOptions::new());
                Ok(())
            }
            other => Err(format!("there is no scenario {other}").into()),
        },
    )
}

fn puller(
    ctx: &Context,
    name: &str,
    namespace: &Output<String>,
    spec: SpecArgs,
    options: ResourceOptions,
) -> KubernetesImagePuller {
    let metadata = ObjectMetaArgs::new()
        .with_name(name)
        .with_namespace(namespace);
    let args = KubernetesImagePullerArgs::new()
        .with_metadata(metadata)
        .with_spec(spec);
    KubernetesImagePuller::new(ctx, name, args, options)
}

fn named<K: Default + serde::Serialize>(name: &str) -> Input<K> {
    Input::<K>::from(K::default()).with_value_at("/metadata/name", name)
}

/// Registers a built-in kind, and returns a field of it.
#[cfg(built_in)]
fn service(ctx: &Context, options: ResourceOptions) -> Output<Option<String>> {
    use crd2rs_workspace::built_in::core::v1::service::{Protocol, Type};
    use crd2rs_workspace::built_in::pulumi::core::v1::service::ServicePortArgs;
    use crd2rs_workspace::built_in::pulumi::core::v1::{Service, ServiceArgs, ServiceSpecArgs};

    // No pod runs that the provider could wait for.
    let metadata = ObjectMetaArgs::new()
        .with_name("web")
        .with_annotations([("pulumi.com/skipAwait", "true")]);
    let port = ServicePortArgs::new(53)
        .with_protocol(Protocol::Udp)
        .with_target_port("dns");
    let spec = ServiceSpecArgs::new()
        .with_type(Type::ClusterIp)
        .with_ports([port]);
    let args = ServiceArgs::new().with_metadata(metadata).with_spec(spec);
    let service_type = Service::new(ctx, "web", args, options).spec().r#type();
    service_type.map(|found| found.map(|found| found.to_string()))
}

#[cfg(not(built_in))]
fn service(_: &Context, _: ResourceOptions) -> Output<Option<String>> {
    panic!("no built-in kinds: build this with `cargo xtask e2e pulumi`")
}

/// `xtask/pulumi/program.py` is the same program on the official SDK.
fn protocol(ctx: &Context) -> ProgramResult {
    let version: String = ctx.config().require("version")?;
    let options = || ResourceOptions::new().version(&version);
    let token = ctx.config().require_secret::<String>("token")?;
    ctx.log(Severity::Info, "starting");
    ctx.log(Severity::Warning, "still starting");

    let provider = Provider::new(
        ctx,
        "staging",
        [
            ("context", Output::known("staging".to_owned())),
            ("kubeconfig", token.clone()),
        ],
        options(),
    );
    let namespace = Object::new(ctx, "shop", named::<Namespace>("shop"), options());
    let large = named::<ConfigMap>("large").with_value_at("/data/text", "a".repeat(5 << 20));
    let large = Object::new(ctx, "large", large, options());
    let secret = named::<Secret>("login").with_value_at("/stringData/user", "admin");
    let secret = Object::new(ctx, "login", secret, options());

    let group = Component::new(
        ctx,
        "e2e:index:Group",
        "group",
        ResourceOptions::new().provider(&provider).protect(true),
    );
    let spec = SpecArgs::new().with_images(token.map(|token| format!("web={token}")));
    let first = puller(
        ctx,
        "first",
        &namespace.name(),
        spec,
        options().parent(&group),
    );
    let spec = SpecArgs::new()
        .with_images(first.spec().images())
        .with_config_map_name(first.metadata().uid())
        .with_daemonset_name(first.id().map(|id| id.replace('/', "-")));
    let every_option = options()
        .parent(&first)
        .depends_on(&secret)
        .protect(false)
        .ignore_changes(["spec.nodeSelector"])
        .delete_before_replace(true)
        .retain_on_delete(true)
        .import("shop/second")
        .aliases([
            Alias::Name("old".into()),
            Alias::Type("kubernetes:che.eclipse.org/v0:KubernetesImagePuller".into()),
            Alias::NoParent,
            Alias::Urn("urn:pulumi:dev::e2e::kubernetes:core/v1:Pod::older".into()),
        ])
        .create_timeout(Duration::from_secs(300))
        .update_timeout(Duration::from_millis(1500))
        .delete_timeout(Duration::from_secs(60));
    let second = puller(ctx, "second", &namespace.name(), spec, every_option);
    group.register_outputs([("first", first.id().into_json())]);

    let state = KubernetesImagePullerState::default;
    let existing = KubernetesImagePuller::get(
        ctx,
        "existing",
        "shop/existing",
        state(),
        options().provider(&provider),
    );
    let env = [
        EnvVarArgs::new("IMAGES").with_value(existing.spec().images()),
        EnvVarArgs::new("TOKEN").with_value(&token),
    ];
    let spec = ControllerConfigSpecArgs::new()
        .with_env(env)
        .with_replicas(ctx.config().require::<i64>("replicas")?);
    let config = ControllerConfig::new(
        ctx,
        "config",
        ControllerConfigArgs::new().with_spec(spec),
        options().depends_on(&group),
    );
    let spec = ControllerConfigSpecArgs::new().with_replicas(9_007_199_254_740_991);
    let many = ControllerConfig::new(
        ctx,
        "many",
        ControllerConfigArgs::new().with_spec(spec),
        options(),
    );

    ctx.export("config", config.id());
    ctx.export("service", service(ctx, options()));
    ctx.export("images", second.spec().images());
    ctx.export(
        "replicas",
        many.spec()
            .replicas()
            .map(|count| count.map(|count| count.to_string())),
    );
    ctx.export(
        "size",
        large
            .value_at::<String>("/data/text")
            .map(|text| text.map(|text| text.len())),
    );
    Ok(())
}

fn provider(ctx: &Context) -> Result<Provider, pulumi::Error> {
    let settings = [("kubeconfig", ctx.config().require::<String>("kubeconfig")?)];
    Ok(Provider::new(
        ctx,
        "cluster",
        settings,
        ResourceOptions::new(),
    ))
}

/// One lock, in the version that the configuration names.
fn moving(ctx: &Context) -> ProgramResult {
    let options = ResourceOptions::new().provider(&provider(ctx)?);
    let crd = crd2rs_generated::pkg_crossplane_io::v1beta1::Lock::crd();
    let crd = Object::new(ctx, "crd", crd, options.clone());
    let (options, metadata) = (
        options.depends_on(&crd),
        ObjectMetaArgs::new().with_name("lock"),
    );
    let uid = match ctx.config().require::<String>("version")?.as_str() {
        "v1alpha1" => {
            let args = v1alpha1::LockArgs::new().with_metadata(metadata);
            v1alpha1::Lock::new(ctx, "lock", args, options)
                .metadata()
                .uid()
        }
        "v1beta1" => {
            let args = v1beta1::LockArgs::new().with_metadata(metadata);
            v1beta1::Lock::new(ctx, "lock", args, options)
                .metadata()
                .uid()
        }
        // The server refuses it, while the program still waits.
        _ => {
            let args = v1beta1::LockArgs::new().with_metadata(metadata);
            let bad = Object::new(
                ctx,
                "bad",
                named::<Namespace>("Not a name"),
                options.clone(),
            );
            v1beta1::Lock::new(ctx, "lock", args, options.depends_on(&bad))
                .metadata()
                .uid()
        }
    };
    ctx.export("uid", uid);
    ctx.export("folder", std::env::current_dir()?.display().to_string());
    Ok(())
}

fn cluster(ctx: &Context) -> ProgramResult {
    let provider = provider(ctx)?;
    let app = Component::new(
        ctx,
        "e2e:index:App",
        "app",
        ResourceOptions::new().provider(&provider),
    );
    let options = || ResourceOptions::new().parent(&app);

    let crd = Object::new(ctx, "crd", plain::KubernetesImagePuller::crd(), options());
    // No controller runs here that would finish deleting a namespace.
    let namespace = Object::new(
        ctx,
        "shop",
        named::<Namespace>("shop"),
        options().retain_on_delete(true),
    );
    let spec = SpecArgs::new()
        .with_images(ctx.config().require::<String>("images")?)
        .with_node_selector(ctx.config().require_secret::<String>("token")?);
    let first = puller(
        ctx,
        "first",
        &namespace.name(),
        spec,
        options().depends_on(&crd),
    );
    let spec = SpecArgs::new()
        .with_images(first.spec().images())
        .with_config_map_name(first.metadata().uid());
    let second = puller(ctx, "second", &namespace.name(), spec, options());
    let default = Object::<Namespace>::get(ctx, "default", "default", options());

    ctx.log(Severity::Warning, "this is only a test");
    ctx.export("images", second.spec().images());
    ctx.export("service", service(ctx, options()));
    ctx.export("token", first.spec().node_selector());
    ctx.export("phase", default.value_at::<String>("/status/phase"));
    ctx.export(
        "crd",
        crd.output()
            .map(|crd| crd.spec.versions == plain::KubernetesImagePuller::crd().spec.versions),
    );
    Ok(())
}
