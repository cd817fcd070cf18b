//! `--from-cluster`: fetches CRDs, and the published schemas of other kinds.

mod connect;
mod describe;
mod discover;
mod documents;

use std::error::Error;

use self::describe::describe;
pub(super) use self::documents::Fetched;

/// Each name is a kind, a plural or a CRD's name, or a group. With none, it takes everything.
pub(super) fn fetch(names: &[String], warn: &dyn Fn(String)) -> Result<Vec<Fetched>, String> {
    let warn = &|warning| warn(format!("--from-cluster: {warning}"));
    let fetch = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let config = connect::config().await?;
            let url = config.cluster_url.clone();
            let documents = async {
                let client = connect::client(config)?;
                let resources = discover::resources(&client, names, warn).await?;
                documents::fetch(&client, &resources, names.is_empty(), warn).await
            };
            (documents.await).map_err(|error| format!("{url}: {}", describe(&*error)).into())
        })
    };
    fetch().map_err(|error: Box<dyn Error>| format!("--from-cluster: {}", describe(&*error)))
}
