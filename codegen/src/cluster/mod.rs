//! `--from-cluster`: fetches CRDs, and the published schemas of other kinds.

mod connect;
mod describe;
mod discover;
mod documents;

use std::error::Error;

use crd2rs_runtime::kubeconfig;
use crd2rs_runtime::validate::Kubernetes;
use kube::Client;

use self::describe::describe;
use crate::Diagnostic;
use crate::progress::Progress;
use crate::report::Report;
use crate::source::{self, Crd};
use crate::text::Text;

/// The documents that define these kinds. Each name is a kind, a plural or a CRD's name, or a
/// group. With none, it takes everything.
pub(crate) fn texts(names: &[String], progress: &dyn Progress) -> Result<Vec<Text>, Diagnostic> {
    connected(
        async |client| kinds(client, names, progress).await,
        progress,
    )
}

/// The list of the cluster's CRDs.
pub(crate) fn all_crds(progress: &dyn Progress) -> Result<Text, Diagnostic> {
    connected(
        async |client| Ok(documents::all_crds(client).await?),
        progress,
    )
}

/// Every kind that the cluster serves, and its version of Kubernetes if that is a known one.
pub(crate) fn kinds_and_version(
    progress: &dyn Progress,
) -> Result<(Vec<Crd>, Option<Kubernetes>), crate::Error> {
    let ask = async |client: &Client| {
        let version = client.apiserver_version().await?.git_version;
        Ok((version, kinds(client, &[], progress).await?))
    };
    let (version, texts) = connected(ask, progress)?;
    let crds = source::all_crds(&[], &texts, &mut Report::default())?;
    let warn = |cause| {
        progress.warn(&format_args!(
            "{cause}, so the answers may differ from the cluster's"
        ))
    };
    Ok((crds, version.parse().map_err(warn).ok()))
}

async fn kinds(
    client: &Client,
    names: &[String],
    progress: &dyn Progress,
) -> Result<Vec<Text>, Box<dyn Error>> {
    let warn = &|warning| progress.warn(&format_args!("--from-cluster: {warning}"));
    let resources = discover::resources(client, names, warn).await?;
    documents::fetch(client, &resources, names.is_empty(), warn).await
}

fn connected<T>(
    ask: impl AsyncFnOnce(&Client) -> Result<T, Box<dyn Error>>,
    progress: &dyn Progress,
) -> Result<T, Diagnostic> {
    progress.doing("asking the cluster");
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
    run().map_err(|error: Box<dyn Error>| {
        Diagnostic::new(format!("--from-cluster: {}", describe(&*error)))
    })
}
