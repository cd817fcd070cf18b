//! Reaches the cluster that kubectl would, where kube's own reading of a kubeconfig differs.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use kube::client::{ClientBuilder, retry::RetryPolicy};
use kube::config::{AuthInfo, KubeConfigOptions, Kubeconfig, KubeconfigError};
use kube::{Client, Config};
use tower::{buffer::BufferLayer, retry::RetryLayer};

use crate::cli::loopback::is_loopback;

const PATIENCE: Duration = Duration::from_secs(30);

pub(super) async fn config() -> Result<Config, Box<dyn Error>> {
    let mut config = infer().await?;
    if (config.auth_info.auth_provider.as_ref()).is_some_and(|provider| provider.name == "oidc") {
        refresh_with_kubectl();
        config = infer().await?;
    }
    mend_credentials(&mut config.auth_info)?;
    (config.connect_timeout, config.read_timeout) = (Some(PATIENCE), Some(PATIENCE));
    Ok(config)
}

pub(super) fn client(mut config: Config) -> Result<Client, Box<dyn Error>> {
    // By default, kube would ask an API that is down again and again, for minutes.
    config.default_retry = false;
    let pauses = [100, 1000].map(Duration::from_millis);
    let retry = RetryLayer::new(RetryPolicy::new(pauses[0], pauses[1], 3, true)?);
    let builder = ClientBuilder::try_from(config)?.with_layer(&BufferLayer::new(64));
    Ok(builder.with_layer(&retry).build())
}

async fn infer() -> Result<Config, Box<dyn Error>> {
    let Ok(kubeconfig) = kubeconfig() else {
        // In a pod this finds the service account, and elsewhere it words the error.
        let mut config = Config::infer().await?;
        config.proxy_url = None;
        return Ok(config);
    };
    let own_proxy = own_proxy(&kubeconfig);
    let options = KubeConfigOptions::default();
    let mut config = match Config::from_custom_kubeconfig(kubeconfig, &options).await {
        Ok(config) => config,
        Err(error) => return Config::incluster().map_err(|_| error.into()),
    };
    let url = &config.cluster_url;
    let is_direct = url.scheme_str() != Some("https") || url.host().is_some_and(is_loopback);
    config.proxy_url = match (own_proxy, config.proxy_url.take()) {
        (Some(own), _) => Some(own.parse()?),
        (None, _) if is_direct => None,
        (None, Some(proxy)) if proxy.scheme().is_none() => Some(format!("http://{proxy}").parse()?),
        (None, proxy) => proxy,
    };
    Ok(config)
}

/// kubectl passes over the files in `KUBECONFIG` that do not exist.
fn kubeconfig() -> Result<Kubeconfig, KubeconfigError> {
    let list = env::var_os("KUBECONFIG").unwrap_or_default();
    let mut files = env::split_paths(&list).filter(|file| file.exists());
    let Some(first) = files.next() else {
        return Kubeconfig::read();
    };
    files.try_fold(Kubeconfig::read_from(first)?, |all, file| {
        all.merge(Kubeconfig::read_from(file)?)
    })
}

/// The kubeconfig's `proxy-url`, which counts for any server.
fn own_proxy(kubeconfig: &Kubeconfig) -> Option<String> {
    let current = kubeconfig.current_context.as_ref()?;
    let context = (kubeconfig.contexts.iter()).find(|context| context.name == *current)?;
    let name = &context.context.as_ref()?.cluster;
    let cluster = (kubeconfig.clusters.iter()).find(|cluster| cluster.name == *name)?;
    (cluster.cluster.as_ref()?.proxy_url.clone()).filter(|url| !url.is_empty())
}

/// A provider may void a refresh token once it is used, and only kubectl stores the next one. Without
/// kubectl, kube refreshes the token for this run.
fn refresh_with_kubectl() {
    let _ = Command::new("kubectl")
        .args([
            "get",
            "--raw=/version",
            &format!("--request-timeout={PATIENCE:?}"),
        ])
        .stdin(Stdio::null())
        .output();
}

fn mend_credentials(user: &mut AuthInfo) -> Result<(), String> {
    if let Some(file) = user.token_file.take() {
        match fs::read_to_string(&file) {
            Ok(token) => user.token = Some(token.trim().into()),
            Err(_) if user.token.is_some() => {}
            Err(error) => return Err(format!("tokenFile {file}: {error}")),
        }
    }
    if let Some(provider) = user
        .auth_provider
        .as_mut()
        .filter(|provider| provider.name == "oidc")
    {
        // A public client has none.
        provider
            .config
            .entry("client-secret".to_owned())
            .or_default();
    }
    Ok(())
}
