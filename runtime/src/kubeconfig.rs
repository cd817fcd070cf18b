//! Finds the cluster that kubectl would, where kube's own reading of a kubeconfig differs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use crd2rs_schema::names::is_loopback;
use kube::Config;
use kube::config::{AuthInfo, KubeConfigOptions, Kubeconfig, KubeconfigError};

type BoxError = Box<dyn std::error::Error + Send + Sync>;

const PATIENCE: Duration = Duration::from_secs(30);

/// The settings that kubectl has with these values of `--kubeconfig` and `--context`, and timeouts of
/// 30 s. It runs `kubectl` to refresh a token of the `oidc` provider, and makes no other request.
///
/// # Errors
///
/// If there is neither a usable kubeconfig nor a pod's service account.
pub async fn load(file: Option<&Path>, context: Option<&str>) -> Result<Config, BoxError> {
    let mut config = infer(file, context).await?;
    if (config.auth_info.auth_provider.as_ref()).is_some_and(|provider| provider.name == "oidc") {
        refresh_with_kubectl(file, context);
        config = infer(file, context).await?;
    }
    finish(config)
}

/// The settings of the current context of a kubeconfig that is in no file.
#[cfg(feature = "terraform-resources")]
pub(crate) async fn of(kubeconfig: Kubeconfig) -> Result<Config, BoxError> {
    finish(current(kubeconfig).await?)
}

fn finish(mut config: Config) -> Result<Config, BoxError> {
    mend_credentials(&mut config.auth_info)?;
    (config.connect_timeout, config.read_timeout) = (Some(PATIENCE), Some(PATIENCE));
    Ok(config)
}

async fn infer(file: Option<&Path>, context: Option<&str>) -> Result<Config, BoxError> {
    // What was named never gives way to another cluster.
    let is_named = file.is_some() || context.is_some();
    let mut kubeconfig = match file.map_or_else(kubeconfig, Kubeconfig::read_from) {
        Ok(kubeconfig) => kubeconfig,
        Err(error) if is_named => return Err(error.into()),
        Err(_) => {
            // In a pod this finds the service account, and elsewhere it words the error.
            let mut config = Config::infer().await?;
            config.proxy_url = None;
            return Ok(config);
        }
    };
    kubeconfig.current_context = context.map(str::to_owned).or(kubeconfig.current_context);
    match current(kubeconfig).await {
        Err(error) if !is_named => Config::incluster().map_err(|_| error),
        outcome => outcome,
    }
}

async fn current(kubeconfig: Kubeconfig) -> Result<Config, BoxError> {
    let own_proxy = own_proxy(&kubeconfig);
    let mut config =
        Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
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
pub(crate) fn kubeconfig() -> Result<Kubeconfig, KubeconfigError> {
    let list = env::var_os("KUBECONFIG").unwrap_or_default();
    merged(env::split_paths(&list).filter(|file| file.exists()))
}

/// With no file, it reads the default one.
pub(crate) fn merged(
    mut files: impl Iterator<Item = PathBuf>,
) -> Result<Kubeconfig, KubeconfigError> {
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
fn refresh_with_kubectl(file: Option<&Path>, context: Option<&str>) {
    let _ = Command::new("kubectl")
        .envs(file.map(|file| ("KUBECONFIG", file)))
        .args(context.map(|context| format!("--context={context}")))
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
