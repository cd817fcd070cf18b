//! A controller that lists each cert-manager Certificate's DNS names in a ConfigMap, and says so in a
//! condition. `cargo run --example controller` runs it on the cluster of the current kubeconfig.

use std::sync::Arc;
use std::time::Duration;

use crds::cert_manager_io::v1::certificate::{Conditions, ConditionsStatus};
use crds::cert_manager_io::v1::{Certificate, CertificateStatus};
use futures::StreamExt;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, Resource, ResourceExt};

// `build.rs` generates this from the `crd.yaml` beside this file.
mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds.rs"));
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> kube::Result<()> {
    let client = Client::try_default().await?;
    let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(5));
    Controller::new(Api::<Certificate>::all(client.clone()), Default::default())
        .owns(Api::<ConfigMap>::all(client.clone()), Default::default())
        .shutdown_on_signal()
        .run(reconcile, retry, Arc::new(client))
        .for_each(async |outcome| match outcome {
            Ok((certificate, _)) => println!("reconciled {certificate}"),
            Err(error) => eprintln!("{error}"),
        })
        .await;
    Ok(())
}

async fn reconcile(certificate: Arc<Certificate>, client: Arc<Client>) -> kube::Result<Action> {
    let (name, namespace) = (
        certificate.name_any(),
        certificate.namespace().unwrap_or_default(),
    );
    let params = PatchParams::apply("name-lister").force();

    let names = certificate
        .spec
        .as_ref()
        .and_then(|spec| spec.dns_names.as_deref());
    let names = names.unwrap_or_default().join("\n");
    let mut list = ConfigMap {
        data: Some([("names".into(), names)].into()),
        ..ConfigMap::default()
    };
    list.metadata.name = Some(format!("{name}-names"));
    list.owner_references_mut()
        .extend(certificate.controller_owner_ref(&()));
    let lists = Api::<ConfigMap>::namespaced(Client::clone(&client), &namespace);
    lists
        .patch(&list.name_any(), &params, &Patch::Apply(list))
        .await?;

    // Unset fields are not sent, so this claims one condition and leaves cert-manager's alone.
    let mut listed = Conditions::new(ConditionsStatus::True, "Listed");
    listed.observed_generation = certificate.metadata.generation;
    let update =
        Certificate::new(&name).with_status(CertificateStatus::new().with_conditions(vec![listed]));
    let certificates = Api::<Certificate>::namespaced(Client::clone(&client), &namespace);
    certificates
        .patch_status(&name, &params, &Patch::Apply(update))
        .await?;
    Ok(Action::await_change())
}
