//! The life of a deployment that has one object of each kind.

use anyhow::Result;
use crd2rs_generated::che_eclipse_org::v1alpha1::KubernetesImagePuller;
use crd2rs_generated::pkg_crossplane_io::v1alpha1::{ControllerConfig, ControllerConfigSpec};
use crd2rs_generated::pkg_crossplane_io::v1beta1::Lock;
use crd2rs_generated::workload_codeflare_dev::v1beta1::{
    AppWrapper, AppWrapperSpec, SchedulingSpec,
};
use crd2rs_runtime::deploy::{Deployer, Outcome, Report};
use crd2rs_runtime::tolerations::{self, Stay};
use crd2rs_workspace::built_in::core::v1::{ConfigMap, Namespace, Secret, ServiceAccount};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::Client;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::objects::{self, NAMESPACE, map};
use crate::cluster::connect;

/// An object of any type.
trait Sample {
    fn add_to(&self, deployer: &mut Deployer);
    fn url(&self) -> String;
    /// The server must hold all that was sent, and the type all that the server holds.
    fn check_against(&self, stored: Value);
}

impl<K> Sample for K
where
    K: k8s_openapi::Metadata<Ty = ObjectMeta, Scope: 'static> + Serialize + DeserializeOwned,
{
    fn add_to(&self, deployer: &mut Deployer) {
        deployer.add(self).unwrap();
    }

    fn url(&self) -> String {
        let ObjectMeta {
            name, namespace, ..
        } = self.metadata();
        let collection = <K as kube::Resource>::url_path(&(), namespace.as_deref());
        format!("{collection}/{}", name.as_ref().unwrap())
    }

    fn check_against(&self, stored: Value) {
        assert!(
            holds(&stored, &json!(self)),
            "{stored:#} lacks some of {:#}",
            json!(self)
        );
        let read = json!(serde_json::from_value::<K>(stored.clone()).unwrap());
        assert!(holds(&read, &stored), "{read:#} lacks some of {stored:#}");
    }
}

/// Go writes `null` for what is unset.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (_, Value::Null) => true,
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, field)| holds(&whole[key], field))
        }
        (Value::Array(all), Value::Array(items)) => {
            all.len() == items.len() && all.iter().zip(items).all(|(a, b)| holds(a, b))
        }
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => whole == part,
    }
}

fn samples(colour: &str) -> Vec<Box<dyn Sample>> {
    let patient =
        ControllerConfigSpec::new().with_tolerations(tolerations::node_failures(Stay::Forever));
    vec![
        Box::new(Namespace::new(NAMESPACE)),
        Box::new(objects::definition()),
        Box::new(ServiceAccount::new("web").in_namespace(NAMESPACE)),
        Box::new(objects::role()),
        Box::new(objects::role_binding()),
        Box::new(objects::cluster_role()),
        Box::new(objects::cluster_role_binding()),
        Box::new(
            ConfigMap::new("settings")
                .in_namespace(NAMESPACE)
                .with_data(map("colour", colour)),
        ),
        Box::new(
            Secret::new("login")
                .in_namespace(NAMESPACE)
                .with_data(map("user", "YWRtaW4=")),
        ),
        Box::new(objects::claim()),
        Box::new(objects::pod()),
        Box::new(objects::replication_controller()),
        Box::new(objects::deployment()),
        Box::new(objects::stateful_set()),
        Box::new(objects::daemon_set()),
        Box::new(objects::job()),
        Box::new(objects::service()),
        Box::new(objects::ingress()),
        Box::new(objects::autoscaler()),
        Box::new(AppWrapper::new("web", AppWrapperSpec::default()).in_namespace(NAMESPACE)),
        Box::new(SchedulingSpec::new("web").in_namespace(NAMESPACE)),
        Box::new(KubernetesImagePuller::new("web").in_namespace(NAMESPACE)),
        Box::new(Lock::new("lock")),
        Box::new(ControllerConfig::new("patient").with_spec(patient)),
        Box::new(AppWrapper::crd()),
        Box::new(SchedulingSpec::crd()),
        Box::new(KubernetesImagePuller::crd()),
        Box::new(Lock::crd()),
        Box::new(ControllerConfig::crd()),
    ]
}

fn shuffled(colour: &str, seed: u64) -> Deployer {
    let (mut samples, mut deployer) = (samples(colour), Deployer::new("e2e"));
    fastrand::Rng::with_seed(seed).shuffle(&mut samples);
    samples
        .iter()
        .for_each(|sample| sample.add_to(&mut deployer));
    deployer
}

/// The lines of the report that have another outcome.
fn apart_from(usual: Outcome, mut report: Report) -> Vec<String> {
    assert_eq!(report.objects.len(), 29);
    report.objects.retain(|(_, outcome)| *outcome != usual);
    super::lines(&report)
}

async fn stored(client: &Client) -> Result<Vec<Option<Value>>> {
    let mut found = Vec::new();
    for sample in samples("") {
        found.push(
            match client
                .request(http::Request::get(sample.url()).body(Vec::new())?)
                .await
            {
                Err(kube::Error::Api(status)) if status.code == 404 => None,
                answer => Some(answer?),
            },
        );
    }
    Ok(found)
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e deploy"]
async fn every_kind_is_deployed_read_back_and_undeployed() -> Result<()> {
    let client = connect().await?;
    let nothing: [&str; 0] = [];

    let report = shuffled("red", 1).dry_run(true).deploy(&client).await;
    assert_eq!(apart_from(Outcome::Created, report), nothing);
    assert!(stored(&client).await?.iter().all(Option::is_none));

    assert_eq!(
        apart_from(Outcome::Created, shuffled("red", 2).deploy(&client).await),
        nothing
    );
    let before = stored(&client).await?;
    for (sample, stored) in samples("red").iter().zip(&before) {
        sample.check_against(stored.clone().unwrap());
    }

    assert_eq!(
        apart_from(Outcome::Unchanged, shuffled("red", 3).deploy(&client).await),
        nothing
    );
    let changed = ["ConfigMap shop/settings: changed"];
    let report = shuffled("blue", 4).dry_run(true).deploy(&client).await;
    assert_eq!(apart_from(Outcome::Unchanged, report), changed);
    let report = shuffled("red", 5).dry_run(true).undeploy(&client).await;
    assert_eq!(apart_from(Outcome::Deleted, report), nothing);
    let contents = |objects: Vec<Option<Value>>| {
        Vec::from_iter(
            objects
                .into_iter()
                .map(|one| one.map(|one| (one["spec"].clone(), one["data"].clone()))),
        )
    };
    assert_eq!(contents(stored(&client).await?), contents(before));
    assert_eq!(
        apart_from(
            Outcome::Unchanged,
            shuffled("blue", 6).deploy(&client).await
        ),
        changed
    );

    assert_eq!(
        apart_from(
            Outcome::Deleted,
            shuffled("blue", 7).undeploy(&client).await
        ),
        nothing
    );
    // No controller runs that would finish deleting a claim or a namespace.
    let terminating = [
        "PersistentVolumeClaim shop/data: deleted",
        "Namespace shop: deleted",
    ];
    assert_eq!(
        apart_from(
            Outcome::AlreadyGone,
            shuffled("blue", 8).undeploy(&client).await
        ),
        terminating
    );
    let left = stored(&client)
        .await?
        .into_iter()
        .flatten()
        .map(|object| object["metadata"]["deletionTimestamp"].is_string());
    assert_eq!(Vec::from_iter(left), [true, true]);
    Ok(())
}

#[test]
#[ignore = "needs built-in kinds: cargo xtask e2e deploy"]
fn the_validator_takes_what_the_server_takes() {
    use crd2rs_workspace::built_in::core::v1::pod::DnsPolicy;
    let mut pod = objects::pod();
    pod.validate().unwrap();
    objects::definition().validate().unwrap();
    objects::cluster_role().validate().unwrap();
    objects::stateful_set().validate().unwrap();
    pod.spec.as_mut().unwrap().dns_policy = Some(DnsPolicy::Unrecognized("Guess".into()));
    assert!(
        pod.validate()
            .unwrap_err()
            .to_string()
            .contains("spec.dnsPolicy")
    );
}
