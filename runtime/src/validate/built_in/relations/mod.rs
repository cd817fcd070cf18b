//! The rules that join several fields.

mod access;
mod configuration;
mod containers;
mod definitions;
mod networking;
mod pods;
mod rules;
mod selectors;
mod structural;
mod workloads;

use super::cursor::At;

pub(super) fn check(ty: &str, at: At) {
    let rule: fn(At) = match ty {
        "admissionregistration.v1.MutatingWebhook"
        | "admissionregistration.v1.ValidatingWebhook" => access::webhook,
        "admissionregistration.v1.RuleWithOperations" => access::webhook_rule,
        "apiextensions.v1.CustomResourceDefinition" => definitions::crd,
        "apiextensions.v1.CustomResourceDefinitionVersion" => definitions::version,
        "apiregistration.v1.APIService" => definitions::api_service,
        "apps.v1.DaemonSetSpec" => workloads::daemon_set,
        "apps.v1.DeploymentSpec" => workloads::deployment,
        "apps.v1.ReplicaSetSpec" => workloads::long_running,
        "apps.v1.StatefulSetSpec" => workloads::stateful_set,
        "autoscaling.v1.HorizontalPodAutoscalerSpec"
        | "autoscaling.v2.HorizontalPodAutoscalerSpec" => workloads::autoscaler,
        "batch.v1.CronJobSpec" => workloads::cron_job,
        "batch.v1.JobSpec" => workloads::job,
        "core.v1.AppArmorProfile" | "core.v1.SeccompProfile" => containers::profile,
        "core.v1.ConfigMap" => configuration::config_map,
        "core.v1.Container" => containers::container,
        "core.v1.DownwardAPIVolumeFile" => containers::downward_file,
        "core.v1.EnvVarSource" => containers::env_source,
        "core.v1.NodeSelectorRequirement" | "meta.v1.LabelSelectorRequirement" => {
            selectors::requirement
        }
        "core.v1.PersistentVolumeClaimSpec" => configuration::claim,
        "core.v1.PersistentVolumeSpec" => configuration::volume,
        "core.v1.PodSpec" => pods::pod,
        "core.v1.ReplicationControllerSpec" => workloads::replication_controller,
        "core.v1.Secret" => configuration::secret,
        "core.v1.ServiceSpec" => networking::service,
        "core.v1.Toleration" => pods::toleration,
        "discovery.v1.EndpointSlice" => networking::endpoint_slice,
        "networking.v1.HTTPIngressPath" => networking::ingress_path,
        "networking.v1.IngressSpec" => networking::ingress,
        "networking.v1.NetworkPolicyPeer" => networking::peer,
        "policy.v1.PodDisruptionBudgetSpec" => workloads::disruption_budget,
        "rbac.v1.PolicyRule" => access::rule,
        "rbac.v1.Subject" => access::subject,
        "scheduling.v1.PriorityClass" => workloads::priority_class,
        _ => return,
    };
    rule(at);
}
