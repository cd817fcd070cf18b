//! The released names: each type, and the fields and variants of the plain ones. It passes if it compiles.

#![allow(unused, clippy::disallowed_names)]

// Some of these names are kept only by the locks that release 92f8fa8 wrote.
mod crd2rs_generated { include!(concat!(env!("OUT_DIR"), "/shipped-locked.rs")); }
mod crd2rs_workspace { pub mod awkward { include!(concat!(env!("OUT_DIR"), "/awkward-locked.rs")); } }

const _: () = {
    use crd2rs_generated::che_eclipse_org::v1alpha1::{KubernetesImagePuller, KubernetesImagePullerList,
        KubernetesImagePullerSpec, KubernetesImagePullerStatus};
};

const _: () = {
    use crd2rs_generated::che_eclipse_org::v1alpha1::kubernetes_image_puller::{KubernetesImagePuller, List,
        Spec, Status};
    let _ = |KubernetesImagePuller { metadata, spec, status, .. }| ();
    let _ = |Spec { caching_cpu_limit, caching_cpu_request, caching_interval_hours, caching_memory_limit,
        caching_memory_request, config_map_name, daemonset_name, deployment_name, images, node_selector, .. }|
        ();
};

const _: () = {
    use crd2rs_generated::pkg_crossplane_io::v1beta1::{Lock, LockList};
};

const _: () = {
    use crd2rs_generated::pkg_crossplane_io::v1beta1::lock::{Dependencies, List, Lock, Packages};
    let _ = |Lock { metadata, packages, .. }| ();
    let _ = |Packages { dependencies, name, source, r#type, version, .. }| ();
    let _ = |Dependencies { constraints, package, r#type, .. }| ();
};

const _: () = {
    use crd2rs_generated::pkg_crossplane_io::v1alpha1::{ControllerConfig, ControllerConfigList,
        ControllerConfigSpec, Lock, LockList};
};

const _: () = {
    use crd2rs_generated::pkg_crossplane_io::v1alpha1::controller_config::{ControllerConfig, List, Metadata,
        Ports, Spec};
    let _ = |ControllerConfig { metadata, spec, .. }| ();
    let _ = |Spec { affinity, args, env, env_from, image, image_pull_policy, image_pull_secrets, metadata,
        node_name, node_selector, pod_security_context, ports, priority_class_name, replicas, resources,
        runtime_class_name, security_context, service_account_name, tolerations, .. }| ();
    let _ = |Metadata { annotations, labels, .. }| ();
    let _ = |Ports { container_port, host_ip, host_port, name, protocol, .. }| ();
};

const _: () = {
    use crd2rs_generated::pkg_crossplane_io::v1alpha1::lock::{Dependencies, List, Lock, Packages};
    let _ = |Lock { metadata, packages, .. }| ();
};

const _: () = {
    use crd2rs_generated::workload_codeflare_dev::v1beta1::{AppWrapper, AppWrapperList, AppWrapperSpec,
        AppWrapperStatus, SchedulingSpec, SchedulingSpecList, SchedulingSpecSpec};
};

const _: () = {
    use crd2rs_generated::workload_codeflare_dev::v1beta1::app_wrapper::{AppWrapper, Conditions,
        Custompodresources, DispatchDuration, GenericItems, List, Pendingpodconditions,
        PendingpodconditionsConditions, Requeuing, Resources, SchedulingSpec, Service, Spec, Status};
    let _ = |AppWrapper { metadata, spec, status, .. }| ();
    let _ = |Spec { priority, priorityslope, resources, scheduling_spec, selector, service, .. }| ();
    let _ = |Status { succeeded, canrun, conditions, controllerfirstdispatchtimestamp,
        controllerfirsttimestamp, failed, filterignore, isdispatched, local, message, number_of_requeueings,
        pending, pendingpodconditions, queuejobstate, requeueing_time_in_seconds, running, sender, state,
        systempriority, template, totalcpu, totalgpu, totalmemory, .. }| ();
    let _ = |Resources { generic_items, .. }| ();
    let _ = |SchedulingSpec { dispatch_duration, min_available, node_selector, requeuing, .. }| ();
    let _ = |Service { spec, .. }| ();
    let _ = |Conditions { last_transition_micro_time, last_update_micro_time, message, reason, status, r#type,
        .. }| ();
    let _ = |Pendingpodconditions { conditions, podname, .. }| ();
    let _ = |GenericItems { allocated, completionstatus, custompodresources, generictemplate, minavailable,
        priority, priorityslope, replicas, .. }| ();
    let _ = |DispatchDuration { expected, limit, overrun, .. }| ();
    let _ = |Requeuing { growth_type, initial_time_in_seconds, max_num_requeuings, max_time_in_seconds,
        num_requeuings, time_in_seconds, .. }| ();
    let _ = |PendingpodconditionsConditions { last_probe_time, last_transition_time, message, reason, status,
        r#type, .. }| ();
    let _ = |Custompodresources { limits, replicas, requests, .. }| ();
};

const _: () = {
    use crd2rs_generated::workload_codeflare_dev::v1beta1::scheduling_spec::{DispatchDuration, List,
        Requeuing, SchedulingSpec, Spec};
    let _ = |SchedulingSpec { metadata, spec, .. }| ();
};

const _: () = {
    use crd2rs_generated::support::{IntOrString, Timestamp};
};

const _: () = {
    use crd2rs_generated::pulumi::{ObjectMetaArgs, ObjectMetaOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::che_eclipse_org::v1alpha1::{KubernetesImagePuller,
        KubernetesImagePullerArgs, KubernetesImagePullerOutput, KubernetesImagePullerSpecArgs,
        KubernetesImagePullerSpecOutput, KubernetesImagePullerState, KubernetesImagePullerStatusArgs,
        KubernetesImagePullerStatusOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::che_eclipse_org::v1alpha1::kubernetes_image_puller::{*,
        KubernetesImagePuller, KubernetesImagePullerArgs, KubernetesImagePullerOutput,
        KubernetesImagePullerState, SpecArgs, SpecOutput, StatusArgs, StatusOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::pkg_crossplane_io::v1beta1::{Lock, LockArgs, LockOutput, LockState};
};

const _: () = {
    use crd2rs_generated::pulumi::pkg_crossplane_io::v1beta1::lock::{*, DependenciesArgs, DependenciesOutput,
        Lock, LockArgs, LockOutput, LockState, PackagesArgs, PackagesOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::pkg_crossplane_io::v1alpha1::{ControllerConfig, ControllerConfigArgs,
        ControllerConfigOutput, ControllerConfigSpecArgs, ControllerConfigSpecOutput, ControllerConfigState,
        Lock, LockArgs, LockOutput, LockState};
};

const _: () = {
    use crd2rs_generated::pulumi::pkg_crossplane_io::v1alpha1::controller_config::{*, ControllerConfig,
        ControllerConfigArgs, ControllerConfigOutput, ControllerConfigState, MetadataArgs, MetadataOutput,
        PortsArgs, PortsOutput, SpecArgs, SpecOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::pkg_crossplane_io::v1alpha1::lock::{*, DependenciesArgs, DependenciesOutput,
        Lock, LockArgs, LockOutput, LockState, PackagesArgs, PackagesOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::workload_codeflare_dev::v1beta1::{AppWrapper, AppWrapperArgs,
        AppWrapperOutput, AppWrapperSpecArgs, AppWrapperSpecOutput, AppWrapperState, AppWrapperStatusArgs,
        AppWrapperStatusOutput, SchedulingSpec, SchedulingSpecArgs, SchedulingSpecOutput,
        SchedulingSpecSpecArgs, SchedulingSpecSpecOutput, SchedulingSpecState};
};

const _: () = {
    use crd2rs_generated::pulumi::workload_codeflare_dev::v1beta1::app_wrapper::{*, AppWrapper,
        AppWrapperArgs, AppWrapperOutput, AppWrapperState, ConditionsArgs, ConditionsOutput,
        CustompodresourcesArgs, CustompodresourcesOutput, DispatchDurationArgs, DispatchDurationOutput,
        GenericItemsArgs, GenericItemsOutput, PendingpodconditionsArgs, PendingpodconditionsConditionsArgs,
        PendingpodconditionsConditionsOutput, PendingpodconditionsOutput, RequeuingArgs, RequeuingOutput,
        ResourcesArgs, ResourcesOutput, SchedulingSpecArgs, SchedulingSpecOutput, ServiceArgs, ServiceOutput,
        SpecArgs, SpecOutput, StatusArgs, StatusOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::workload_codeflare_dev::v1beta1::scheduling_spec::{*, DispatchDurationArgs,
        DispatchDurationOutput, RequeuingArgs, RequeuingOutput, SchedulingSpec, SchedulingSpecArgs,
        SchedulingSpecOutput, SchedulingSpecState, SpecArgs, SpecOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::k8s::core_v1::{AffinityArgs, AffinityOutput, AppArmorProfileArgs,
        AppArmorProfileOutput, CapabilitiesArgs, CapabilitiesOutput, ClientIPConfigArgs, ClientIPConfigOutput,
        ConfigMapEnvSourceArgs, ConfigMapEnvSourceOutput, ConfigMapKeySelectorArgs,
        ConfigMapKeySelectorOutput, EnvFromSourceArgs, EnvFromSourceOutput, EnvVarArgs, EnvVarOutput,
        EnvVarSourceArgs, EnvVarSourceOutput, LocalObjectReferenceArgs, LocalObjectReferenceOutput,
        NodeAffinityArgs, NodeAffinityOutput, NodeSelectorArgs, NodeSelectorOutput,
        NodeSelectorRequirementArgs, NodeSelectorRequirementOutput, NodeSelectorTermArgs,
        NodeSelectorTermOutput, ObjectFieldSelectorArgs, ObjectFieldSelectorOutput, PodAffinityArgs,
        PodAffinityOutput, PodAffinityTermArgs, PodAffinityTermOutput, PodAntiAffinityArgs,
        PodAntiAffinityOutput, PodSecurityContextArgs, PodSecurityContextOutput, PreferredSchedulingTermArgs,
        PreferredSchedulingTermOutput, ResourceClaimArgs, ResourceClaimOutput, ResourceFieldSelectorArgs,
        ResourceFieldSelectorOutput, ResourceRequirementsArgs, ResourceRequirementsOutput, SELinuxOptionsArgs,
        SELinuxOptionsOutput, SeccompProfileArgs, SeccompProfileOutput, SecretEnvSourceArgs,
        SecretEnvSourceOutput, SecretKeySelectorArgs, SecretKeySelectorOutput, SecurityContextArgs,
        SecurityContextOutput, ServicePortArgs, ServicePortOutput, ServiceSpecArgs, ServiceSpecOutput,
        SessionAffinityConfigArgs, SessionAffinityConfigOutput, SysctlArgs, SysctlOutput, TolerationArgs,
        TolerationOutput, WeightedPodAffinityTermArgs, WeightedPodAffinityTermOutput,
        WindowsSecurityContextOptionsArgs, WindowsSecurityContextOptionsOutput};
};

const _: () = {
    use crd2rs_generated::pulumi::k8s::meta_v1::{LabelSelectorArgs, LabelSelectorOutput,
        LabelSelectorRequirementArgs, LabelSelectorRequirementOutput, ManagedFieldsEntryArgs,
        ManagedFieldsEntryOutput, ObjectMetaArgs, ObjectMetaOutput, OwnerReferenceArgs, OwnerReferenceOutput};
};

const _: () = {
    use crd2rs_generated::terraform::che_eclipse_org::v1alpha1::{KubernetesImagePullerManifest,
        KubernetesImagePullerManifestData};
};

const _: () = {
    use crd2rs_generated::terraform::che_eclipse_org::v1alpha1::kubernetes_image_puller::{*,
        KubernetesImagePullerManifest, KubernetesImagePullerManifestData};
    let _ = |KubernetesImagePullerManifestData { metadata, spec, yaml, .. }| ();
};

const _: () = {
    use crd2rs_generated::terraform::pkg_crossplane_io::v1beta1::{LockManifest, LockManifestData};
};

const _: () = {
    use crd2rs_generated::terraform::pkg_crossplane_io::v1beta1::lock::{*, LockManifest, LockManifestData};
    let _ = |LockManifestData { metadata, packages, yaml, .. }| ();
};

const _: () = {
    use crd2rs_generated::terraform::pkg_crossplane_io::v1alpha1::{ControllerConfigManifest,
        ControllerConfigManifestData, LockManifest, LockManifestData};
};

const _: () = {
    use crd2rs_generated::terraform::pkg_crossplane_io::v1alpha1::controller_config::{*,
        ControllerConfigManifest, ControllerConfigManifestData};
    let _ = |ControllerConfigManifestData { metadata, spec, yaml, .. }| ();
};

const _: () = {
    use crd2rs_generated::terraform::pkg_crossplane_io::v1alpha1::lock::{*, LockManifest, LockManifestData};
    let _ = |LockManifestData { metadata, packages, yaml, .. }| ();
};

const _: () = {
    use crd2rs_generated::terraform::workload_codeflare_dev::v1beta1::{AppWrapperManifest,
        AppWrapperManifestData, SchedulingSpecManifest, SchedulingSpecManifestData};
};

const _: () = {
    use crd2rs_generated::terraform::workload_codeflare_dev::v1beta1::app_wrapper::{*, AppWrapperManifest,
        AppWrapperManifestData};
    let _ = |AppWrapperManifestData { metadata, spec, yaml, .. }| ();
};

const _: () = {
    use crd2rs_generated::terraform::workload_codeflare_dev::v1beta1::scheduling_spec::{*,
        SchedulingSpecManifest, SchedulingSpecManifestData};
    let _ = |SchedulingSpecManifestData { metadata, spec, yaml, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::{Envelope, EnvelopeList, EnvelopeSpec, Freeform,
        FreeformList, Result, ResultList, ResultSpec, ResultStatus, Sample, SampleList, SampleSpec, Switch,
        SwitchList, SwitchSpec, SwitchStatus, Word, WordList, WordSpec, Workload, WorkloadList, WorkloadSpec,
        lowercase, lowercaseList, lowercaseSpec};
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::envelope::{Envelope, List, Marker, Object,
        Settings, Spec, Steps};
    let _ = |Envelope { metadata, spec, .. }| ();
    let _ = |Spec { anything, marker, object, settings, steps, .. }| ();
    let _ = |Object { api_version, data, kind, metadata, .. }| ();
    let _ = |Settings { additional_fields, additional_fields_2, .. }| ();
    let _ = |Steps { run, additional_fields, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::freeform::{Freeform, List};
    let _ = |Freeform { metadata, additional_fields, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::result::{List, ResultObject, Spec, Status};
    let _ = |ResultObject { metadata, id, name, spec, status, yaml, .. }| ();
    let _ = |Status { done, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::sample::{Comparison, Level, List, Owner, Regions,
        Retry, Sample, Spec};
    let _ = |Sample { metadata, spec, .. }| ();
    let _ = |Spec { comparison, count, enabled, gaps, label, labels, level, note, offset, owner, port, ratio,
        regions, retry, size, taken_at, .. }| ();
    let _ = || [Comparison::Less, Comparison::LessOrEqual, Comparison::NotEqual, Comparison::Matches,
        Comparison::Empty, Comparison::Unrecognized2, Comparison::Self2, Comparison::AB, Comparison::AB2,
        Comparison::V2_0, Comparison::V20];
    let _ = || [Level::Low, Level::High];
    let _ = |Owner { name, since, team, .. }| ();
    let _ = |Regions { weight, .. }| ();
    let _ = |Retry { delay, limit, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::switch::{List, Spec, Spec2, Status, Switch};
    let _ = |Switch { metadata, spec, status, .. }| ();
    let _ = |Spec2 { pole, .. }| ();
    let _ = || [Status::Up, Status::Down];
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::word::{Client, List, N2fa, Server, ServerTls,
        Spec, SpecInto, SpecOption, Tls, Word};
    let _ = |Word { metadata, spec, .. }| ();
    let _ = |Spec { all, _2fa, base_url_2, base_url_3, base_url, client, clone, hohe, into, marks, option,
        prose, self_, server, r#type, .. }| ();
    let _ = |N2fa { code, .. }| ();
    let _ = |Client { tls, .. }| ();
    let _ = |SpecInto { a, .. }| ();
    let _ = |SpecOption { b, .. }| ();
    let _ = |Server { tls, .. }| ();
    let _ = |Tls { ca, .. }| ();
    let _ = |ServerTls { cert, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::workload::{Conditions, Containers, Legacy, List,
        Spec, Workload, ZonedTolerations};
    let _ = |Workload { metadata, spec, .. }| ();
    let _ = |Spec { conditions, containers, legacy, tolerations, zoned_tolerations, .. }| ();
    let _ = |Containers { name, .. }| ();
    let _ = |Legacy { conditions, .. }| ();
    let _ = |ZonedTolerations { effect, key, operator, selector, toleration_seconds, value, zone, .. }| ();
    let _ = |Conditions { last_transition_time, message, reason, status, r#type, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1::lowercase_::{List, Lowercase, Spec};
    let _ = |Lowercase { metadata, spec, .. }| ();
    let _ = |Spec { text, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1beta1::{Sample, SampleList, SampleSpec};
};

const _: () = {
    use crd2rs_workspace::awkward::awkward_example_com::v1beta1::sample::{Comparison, Level, List, Owner,
        Regions, Retry, Sample, Spec};
    let _ = |Sample { metadata, spec, .. }| ();
};

const _: () = {
    use crd2rs_workspace::awkward::support::{IntOrString, Timestamp};
};
