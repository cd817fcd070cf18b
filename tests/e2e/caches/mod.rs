//! One kind over its life: behind the example's webhooks, and then under a newer CRD. Run with
//! `cargo xtask e2e patches`.

#[path = "../../../examples/webhooks/hooks.rs"]
mod hooks;
mod newer;
mod webhooks;

use anyhow::Result;
use crd2rs_workspace::caches;
use kube::Client;

use crate::cluster::cluster_with;

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e patches"]
async fn a_kind_outlives_its_first_version_and_its_crd() -> Result<()> {
    let server = webhooks::Server::start().await?;
    let client: Client = cluster_with(server.crd()?).await?;
    server.register_mutation(&client).await?;
    webhooks::partial_objects_are_converted(&client).await?;
    webhooks::a_required_field_is_filled_in(&client).await?;
    webhooks::fields_are_extracted_across_versions(&client).await?;
    newer::verdicts_and_defaults_are_the_server_s(&client).await?;
    newer::nothing_is_erased(&client).await
}
