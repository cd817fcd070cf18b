//! A controller that lists each cert-manager Certificate's DNS names in a ConfigMap, and says so in a
//! condition. `cargo run --example controller` runs it on the cluster of the current kubeconfig.

use std::sync::Arc;
use std::time::Duration;

use crds::cert_manager_io::v1::Certificate;
use crds::cert_manager_io::v1::certificate::ConditionsStatus;
use crds::patch::cert_manager_io::v1::CertificatePatch;
use crds::patch::cert_manager_io::v1::certificate::ConditionPatch;
use futures::StreamExt;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, Resource, ResourceExt};

// `build.rs` generates this from the `crd.yaml` beside this file.
mod crds {
    include!(concat!(env!("OUT_DIR"), "/crds.rs"));
}

const MANAGER: &str = "name-lister";

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Kube(#[from] kube::Error),
    #[error(transparent)]
    Patch(#[from] crds::patch::Error),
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

async fn reconcile(certificate: Arc<Certificate>, client: Arc<Client>) -> Result<Action, Error> {
    let (name, namespace) = (
        certificate.name_any(),
        certificate.namespace().unwrap_or_default(),
    );
    let params = PatchParams::apply(MANAGER).force();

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

    // This starts from what it applied before, so it keeps its condition's time and leaves
    // cert-manager's conditions alone.
    let mut mine = CertificatePatch::extract_status(&certificate, MANAGER)?;
    let listed = ConditionPatch::new()
        .with_type("Listed")
        .with_status(ConditionsStatus::True)
        .with_observed_generation(certificate.metadata.generation.unwrap_or_default());
    if mine.status.get_or_insert_default().set_condition(listed) {
        let certificates = Api::<Certificate>::namespaced(Client::clone(&client), &namespace);
        certificates
            .patch_status(&name, &params, &Patch::Apply(mine))
            .await?;
    }
    Ok(Action::await_change())
}
