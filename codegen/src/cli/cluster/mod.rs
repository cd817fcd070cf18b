//! `--from-cluster`: fetches CRDs, and the published schemas of other kinds.

mod connect;
mod describe;
mod discover;
mod documents;

use std::error::Error;

use crd2rs_runtime::kubeconfig;
use kube::Client;

use self::describe::describe;
pub(super) use self::documents::Fetched;

/// Each name is a kind, a plural or a CRD's name, or a group. With none, it takes everything.
pub(super) fn fetch(names: &[String], warn: &dyn Fn(String)) -> Result<Vec<Fetched>, String> {
    connected(async |client| kinds(client, names, warn).await)
}

/// Everything, after the server's version, such as `v1.34.3`.
pub(super) fn fetch_with_version(warn: &dyn Fn(String)) -> Result<(String, Vec<Fetched>), String> {
    connected(async |client| {
        let version = client.apiserver_version().await?.git_version;
        Ok((version, kinds(client, &[], warn).await?))
    })
}

async fn kinds(
    client: &Client,
    names: &[String],
    warn: &dyn Fn(String),
) -> Result<Vec<Fetched>, Box<dyn Error>> {
    let warn = &|warning| warn(format!("--from-cluster: {warning}"));
    let resources = discover::resources(client, names, warn).await?;
    documents::fetch(client, &resources, names.is_empty(), warn).await
}

fn connected<T>(ask: impl AsyncFnOnce(&Client) -> Result<T, Box<dyn Error>>) -> Result<T, String> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let config = kubeconfig::load(None, None).await.map_err(|error| {
                format!(
                    "{}; set KUBECONFIG to a file that works with kubectl",
                    describe(&*error)
                )
            })?;
            let url = config.cluster_url.clone();
            let answer = async { ask(&connect::client(config)?).await };
            (answer.await).map_err(|error| format!("{url}: {}", describe(&*error)).into())
        })
    };
    run().map_err(|error: Box<dyn Error>| format!("--from-cluster: {}", describe(&*error)))
}
