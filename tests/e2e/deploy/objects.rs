//! One object of each built-in kind, made with the generated types.

use std::collections::BTreeMap;

use crd2rs_workspace::built_in::apiextensions_k8s_io::v1::custom_resource_definition as crd;
use crd2rs_workspace::built_in::apps::v1::{daemon_set, deployment, stateful_set};
use crd2rs_workspace::built_in::autoscaling::v2::horizontal_pod_autoscaler as autoscaler;
use crd2rs_workspace::built_in::batch::v1::job;
use crd2rs_workspace::built_in::core::v1::{
    persistent_volume_claim as claim, pod, replication_controller as controller, service,
};
use crd2rs_workspace::built_in::networking_k8s_io::v1::ingress;
use crd2rs_workspace::built_in::rbac_authorization_k8s_io::v1::{
    cluster_role, cluster_role_binding, role, role_binding,
};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

pub const NAMESPACE: &str = "shop";
const RBAC: &str = "rbac.authorization.k8s.io";

pub fn map<T>(key: &str, value: impl Into<T>) -> BTreeMap<String, T> {
    [(key.to_owned(), value.into())].into()
}

fn labels() -> BTreeMap<String, String> {
    map("app", "web")
}

/// Each kind has a template type of its own.
macro_rules! template {
    ($kind:ident, $restart:ident) => {{
        let container = $kind::Container::new("web").with_image("nginx");
        let spec = $kind::TemplateSpec::new(vec![container])
            .with_restart_policy($kind::RestartPolicy::$restart);
        let metadata = ObjectMeta {
            labels: Some(labels()),
            ..ObjectMeta::default()
        };
        $kind::Template::new()
            .with_metadata(metadata)
            .with_spec(spec)
    }};
}

pub fn definition() -> crd::CustomResourceDefinition {
    let of_type = |name: &str| crd::OpenApiv3Schema::new().with_type(name);
    let spec =
        of_type("object").with_properties(map("price", of_type("integer").with_minimum(0.5)));
    let schema = crd::Schema::new()
        .with_open_apiv3_schema(of_type("object").with_properties(map("spec", spec)));
    let versions =
        vec![crd::CustomResourceDefinitionVersion::new("v1", true, true).with_schema(schema)];
    let spec = crd::Spec::new(
        "example.com",
        crd::Names::new("Offer", "offers"),
        "Cluster",
        versions,
    );
    crd::CustomResourceDefinition::new("offers.example.com", spec)
}

pub fn role() -> role::Role {
    let rule = role::PolicyRule::new(vec!["get".into()])
        .with_api_groups(vec![String::new()])
        .with_resources(vec!["pods".into()]);
    role::Role::new("web")
        .in_namespace(NAMESPACE)
        .with_rules(vec![rule])
}

pub fn role_binding() -> role_binding::RoleBinding {
    role_binding::RoleBinding::new("web", role_binding::RoleRef::new(RBAC, "Role", "web"))
        .in_namespace(NAMESPACE)
        .with_subjects(vec![role_binding::Subject::new("ServiceAccount", "web")])
}

pub fn cluster_role() -> cluster_role::ClusterRole {
    let rule = cluster_role::PolicyRule::new(vec!["get".into()])
        .with_non_resource_urls(vec!["/metrics".into()]);
    cluster_role::ClusterRole::new("shop:web").with_rules(vec![rule])
}

pub fn cluster_role_binding() -> cluster_role_binding::ClusterRoleBinding {
    use cluster_role_binding::{ClusterRoleBinding, RoleRef, Subject};
    ClusterRoleBinding::new("shop:web", RoleRef::new(RBAC, "ClusterRole", "shop:web"))
        .with_subjects(vec![
            Subject::new("ServiceAccount", "web").with_namespace(NAMESPACE),
        ])
}

pub fn claim() -> claim::PersistentVolumeClaim {
    let spec = claim::Spec::new()
        .with_access_modes(vec![claim::AccessMode::ReadWriteOnce])
        .with_resources(
            claim::Resources::new().with_requests(map("storage", Quantity("1Gi".into()))),
        );
    claim::PersistentVolumeClaim::new("data")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn pod() -> pod::Pod {
    use pod::*;
    let hooks = Lifecycle::new()
        .with_post_start(PostStart::new().with_exec(Exec::new().with_command(vec!["true".into()])))
        .with_pre_stop(PreStop::new().with_sleep(Sleep::new(5)));
    let container = Container::new("web")
        .with_image("nginx")
        .with_image_pull_policy(ImagePullPolicy::Never)
        .with_ports(vec![
            ContainerPort::new(80)
                .with_name("http")
                .with_protocol(Protocol::Tcp),
        ])
        .with_liveness_probe(
            LivenessProbe::new().with_http_get(HTTPGet::new("http").with_scheme(Scheme::Https)),
        )
        .with_readiness_probe(ReadinessProbe::new().with_tcp_socket(TcpSocket::new(80)))
        .with_lifecycle(hooks)
        .with_env_from(vec![
            EnvFromSource::new().with_config_map_ref(ConfigMapRef::new().with_name("settings")),
            EnvFromSource::new().with_secret_ref(SecretRef::new().with_name("login")),
        ])
        .with_volume_mounts(vec![VolumeMount::new("/data", "data")]);
    let has_disk = PreferenceMatchExpression::new("disk", MatchExpressionsOperator::Exists);
    let preferred = PreferredDuringSchedulingIgnoredDuringExecution::new(
        Preference::new().with_match_expressions(vec![has_disk]),
        10,
    );
    let nodes = NodeAffinity::new()
        .with_preferred_during_scheduling_ignored_during_execution(vec![preferred]);
    // The server would add any of these that is missing.
    let tolerations = ["not-ready", "unreachable"].map(|taint| {
        Toleration::new()
            .with_key(format!("node.kubernetes.io/{taint}"))
            .with_operator(Operator::Exists)
            .with_effect(Effect::NoExecute)
            .with_toleration_seconds(15)
    });
    let spec = Spec::new(vec![container])
        .with_dns_policy(DnsPolicy::Default)
        .with_service_account_name("web")
        .with_affinity(Affinity::new().with_node_affinity(nodes))
        .with_tolerations(tolerations.into())
        .with_volumes(vec![
            Volume::new("data").with_persistent_volume_claim(PersistentVolumeClaim::new("data")),
            Volume::new("scratch")
                .with_empty_dir(EmptyDir::new().with_size_limit(Quantity("1Mi".into()))),
        ]);
    Pod::new("web").in_namespace(NAMESPACE).with_spec(spec)
}

pub fn replication_controller() -> controller::ReplicationController {
    let spec = controller::Spec::new()
        .with_selector(labels())
        .with_template(template!(controller, Always));
    controller::ReplicationController::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn deployment() -> deployment::Deployment {
    let selector = deployment::Selector::new().with_match_labels(labels());
    let spec = deployment::Spec::new(selector, template!(deployment, Always))
        .with_replicas(0)
        .with_strategy(deployment::Strategy::new().with_type(deployment::Type::Recreate));
    deployment::Deployment::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn stateful_set() -> stateful_set::StatefulSet {
    let selector = stateful_set::Selector::new().with_match_labels(labels());
    let claims = stateful_set::SpecVolumeClaimTemplate::new()
        .with_metadata(ObjectMeta {
            name: Some("data".into()),
            ..ObjectMeta::default()
        })
        .with_spec(serde_json::from_value(serde_json::json!(claim().spec)).unwrap());
    let spec = stateful_set::Spec::new(selector, template!(stateful_set, Always))
        .with_pod_management_policy(stateful_set::PodManagementPolicy::Parallel)
        .with_volume_claim_templates(vec![claims]);
    stateful_set::StatefulSet::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn daemon_set() -> daemon_set::DaemonSet {
    let selector = daemon_set::Selector::new().with_match_labels(labels());
    let spec = daemon_set::Spec::new(selector, template!(daemon_set, Always));
    daemon_set::DaemonSet::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn job() -> job::Job {
    job::Job::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(job::Spec::new(template!(job, Never)))
}

pub fn service() -> service::Service {
    let spec = service::Spec::new()
        .with_type(service::Type::NodePort)
        .with_selector(labels())
        .with_ports(vec![service::ServicePort::new(80).with_target_port("http")]);
    service::Service::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}

pub fn ingress() -> ingress::Ingress {
    use ingress::*;
    let backend =
        Backend::new().with_service(Service::new("web").with_port(Port::new().with_number(80)));
    let rule = IngressRule::new().with_http(HTTPIngressRuleValue::new(vec![
        HTTPIngressPath::new(backend, PathType::Prefix).with_path("/"),
    ]));
    Ingress::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(Spec::new().with_rules(vec![rule]))
}

pub fn autoscaler() -> autoscaler::HorizontalPodAutoscaler {
    use autoscaler::*;
    let cpu = Resource::new(
        "cpu",
        Target::new("Utilization").with_average_utilization(60),
    );
    let spec = Spec::new(
        5,
        ScaleTargetRef::new("Deployment", "web").with_api_version("apps/v1"),
    )
    .with_metrics(vec![MetricSpec::new("Resource").with_resource(cpu)]);
    HorizontalPodAutoscaler::new("web")
        .in_namespace(NAMESPACE)
        .with_spec(spec)
}
