//! What the deployer does without a cluster.

use std::future::{pending, ready};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crd2rs_generated::pkg_crossplane_io::{v1alpha1, v1beta1};
use crd2rs_runtime::deploy::{Controllers, Deployer, ErrorKind};
use http::{Request, Response};
use k8s_openapi::api::admissionregistration::v1::ValidatingWebhookConfiguration;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, Service, ServiceAccount};
use k8s_openapi::api::rbac::v1::{Role, RoleBinding};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::client::{Body, retry::RetryPolicy};

fn named<K: Default + k8s_openapi::Metadata<Ty = ObjectMeta>>(name: &str) -> K {
    let mut object = K::default();
    object.metadata_mut().name = Some(name.to_owned());
    object
}

fn unreachable_server() -> kube::Client {
    let refuse = |_: Request<Body>| ready(Err::<Response<Body>, _>(io::Error::other("no route")));
    kube::Client::new(tower::service_fn(refuse), "default")
}

#[test]
fn export_puts_what_is_needed_first() -> anyhow::Result<()> {
    let mut deployer = Deployer::new("test");
    deployer
        .add(&v1beta1::Lock::new("a"))?
        .add(&named::<ValidatingWebhookConfiguration>("a"))?
        .add(&named::<Deployment>("a"))?
        .add(&named::<Service>("a"))?
        .add(&named::<ConfigMap>("a"))?
        .add(&named::<RoleBinding>("a"))?
        .add(&named::<Role>("a"))?
        .add(&named::<ServiceAccount>("a"))?
        .add(&v1beta1::Lock::crd())?
        .add(&v1alpha1::Lock::crd())?
        .add(&named::<Namespace>("a"))?;
    let yaml = deployer.export()?;
    let kinds = Vec::from_iter(yaml.lines().filter_map(|line| line.strip_prefix("kind: ")));
    assert_eq!(
        kinds.join(" "),
        "Namespace CustomResourceDefinition ServiceAccount Role RoleBinding ConfigMap Service \
         Deployment ValidatingWebhookConfiguration Lock"
    );
    Ok(())
}

#[test]
fn export_leaves_out_what_the_server_wrote() -> anyhow::Result<()> {
    let mut namespace = named::<Namespace>("no");
    namespace.metadata.resource_version = Some("7".into());
    let yaml = Deployer::new("test").add(&namespace)?.export()?;
    assert_eq!(
        yaml,
        "---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: \"no\"\n"
    );
    Ok(())
}

#[test]
fn unusable_objects_are_refused_when_added() {
    let mut deployer = Deployer::new("test");
    deployer.add(&named::<ConfigMap>("a")).unwrap();
    let other = ConfigMap {
        immutable: Some(true),
        ..named("a")
    };
    let errors = [ConfigMap::default(), named("../a"), other]
        .map(|object| deployer.add(&object).unwrap_err().to_string());
    assert_eq!(
        errors,
        [
            "a ConfigMap has no `metadata.name`",
            "a ConfigMap cannot have the name or namespace \"../a\"",
            "ConfigMap a was already added, with other contents"
        ]
    );
}

#[tokio::test(start_paused = true)]
async fn without_a_server_every_object_times_out_and_no_controller_starts() -> anyhow::Result<()> {
    let mut deployer = Deployer::new("test");
    deployer
        .add(&named::<Namespace>("a"))?
        .add(&named::<ConfigMap>("a"))?;
    let controllers = Controllers::new().with("early", |_, _| async { Err("it started".into()) });
    let report = deployer
        .deploy_and_run(&unreachable_server(), controllers, pending())
        .await;
    let kinds = Vec::from_iter(report.failures().map(|(_, error)| error.kind()));
    assert_eq!(kinds, [ErrorKind::TimedOut; 2]);
    assert!(report.to_string().contains("no route"), "{report}");
    assert_eq!(report.controller_errors, []);
    Ok(())
}

#[tokio::test(start_paused = true)]
async fn controllers_are_stopped_and_their_errors_collected() {
    let controllers = Controllers::new()
        .with("deaf", |_, _| pending())
        .with("obedient", |_, stop| async move {
            stop.requested().await;
            Ok(())
        })
        .with("failing", |_, _| async { Err("no luck".into()) })
        .with("panicking", |_, _| async { panic!("no room") });
    let shutdown = tokio::time::sleep(Duration::from_secs(1));
    let report = Deployer::new("test")
        .deploy_and_run(&unreachable_server(), controllers, shutdown)
        .await;
    let errors = Vec::from_iter(
        report
            .controller_errors
            .iter()
            .map(|(name, error)| format!("{name}: {error}")),
    );
    assert_eq!(
        errors,
        [
            "deaf: it did not stop within 60s",
            "failing: no luck",
            "panicking: panicked: no room"
        ]
    );
}

#[tokio::test(start_paused = true)]
async fn a_timeout_gives_the_servers_cause_though_the_client_would_retry() -> anyhow::Result<()> {
    for (code, pause, requests) in [(429, Some(25), 3), (503, None, 35), (504, Some(999), 1)] {
        let count = Arc::new(AtomicUsize::new(0));
        let seen = Arc::clone(&count);
        let busy = tower::service_fn(move |_: Request<Body>| {
            seen.fetch_add(1, Ordering::Relaxed);
            let status = serde_json::json!({"code": code, "message": "etcd is\nfull"});
            let mut answer = Response::new(Body::from(status.to_string().into_bytes()));
            *answer.status_mut() = http::StatusCode::from_u16(code).unwrap();
            let header = pause.map(|seconds: u32| (http::header::RETRY_AFTER, seconds.into()));
            answer.headers_mut().extend(header);
            ready(Ok::<_, tower::BoxError>(answer))
        });
        // The layer that `Config::default_retry` adds.
        let retrying = tower::retry::Retry::new(RetryPolicy::server_retry(), busy);
        let client = kube::Client::new(retrying, "default");
        let report = Deployer::new("test")
            .add(&named::<Namespace>("a"))?
            .deploy(&client)
            .await;
        assert_eq!(
            report.to_string(),
            r"Namespace a: failed: after 60s: etcd is\nfull"
        );
        assert_eq!(count.load(Ordering::Relaxed), requests, "{code}");
    }
    Ok(())
}
