//! The client's settings. The credentials stay in memory, and no error quotes one.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use crd2rs_schema::names::is_loopback;
use kube::Config;
use kube::config::{AuthInfo, Cluster, Kubeconfig};
use serde_json::json;

use super::attributes::{CONTEXT, HOST, Part};
use super::choice::Access;
use crate::{causes, kubeconfig};

const OVERRIDES: [&str; 2] = ["config_context_cluster", "config_context_auth_info"];

impl Access {
    pub async fn config(&self) -> Result<Config, String> {
        let names_kubeconfig = !self.files.is_empty() || self.has(Part::Kubeconfig);
        let has_credentials = self.has(Part::User);
        // kubectl's current cluster would get the credentials, and the objects, that are meant for another.
        if self.text(HOST).is_none() && !names_kubeconfig && (has_credentials || self.lacks_host) {
            return Err("The provider's `host` is empty or missing. Set it, or name a kubeconfig by `config_path` or `config_context`.".to_owned());
        }
        let is_plain = !has_credentials
            && !self.has(Part::Server)
            && self.files.len() < 2
            && OVERRIDES.iter().all(|name| self.text(name).is_none());
        if is_plain {
            let file = self.files.first().map(|file| &**file);
            return kubeconfig::load(file, self.text(CONTEXT))
                .await
                .map_err(|error| no_kubeconfig(&*error));
        }
        let (mut cluster, mut user) = match self.text(HOST).is_none() || names_kubeconfig {
            true => self.in_kubeconfig()?,
            false => Default::default(),
        };
        self.direct(&mut cluster)?;
        if has_credentials {
            user = self.user()?;
        }
        let mut whole: Kubeconfig = serde_json::from_value(json!({
            "current-context": "own",
            "contexts": [{"name": "own", "context": {"cluster": "own", "user": "own"}}],
            "clusters": [{"name": "own"}],
            "users": [{"name": "own"}],
        }))
        .expect("this is a kubeconfig");
        (whole.clusters[0].cluster, whole.auth_infos[0].auth_info) = (Some(cluster), Some(user));
        let config = kubeconfig::of(whole).await.map_err(|error| {
            format!(
                "The provider's settings cannot be used: {}.",
                causes::of_error(&*error)
            )
        })?;
        let url = &config.cluster_url;
        if (has_credentials || names_kubeconfig)
            && url.scheme_str() != Some("https")
            && !url.host().is_some_and(is_loopback)
        {
            return Err("Credentials never go over plain HTTP to another machine. Give `host` an address with `https://`.".to_owned());
        }
        Ok(config)
    }

    fn in_kubeconfig(&self) -> Result<(Cluster, AuthInfo), String> {
        let all = match self.files.is_empty() {
            true => kubeconfig::kubeconfig(),
            false => kubeconfig::merged(self.files.iter().cloned()),
        }
        .map_err(|error| no_kubeconfig(&error))?;
        let lacks = |what: &str, name: &str| format!("The kubeconfig has no {what} {name:?}.");
        let context = self
            .text(CONTEXT)
            .or(all.current_context.as_deref())
            .filter(|name| !name.is_empty())
            .map(|name| {
                let found = all.contexts.iter().find(|context| context.name == name);
                found
                    .and_then(|found| found.context.clone())
                    .ok_or_else(|| lacks("context", name))
            });
        let context = context.transpose()?.unwrap_or_default();
        let [cluster, user] = OVERRIDES.map(|name| self.text(name));
        let cluster = cluster
            .or(Some(&*context.cluster))
            .filter(|name| !name.is_empty())
            .map(|name| {
                let found = all.clusters.iter().find(|cluster| cluster.name == name);
                found
                    .and_then(|found| found.cluster.clone())
                    .ok_or_else(|| lacks("cluster", name))
            });
        let user = user
            .or(context.user.as_deref())
            .filter(|name| !name.is_empty())
            .map(|name| {
                let found = all.auth_infos.iter().find(|user| user.name == name);
                found
                    .map(|found| found.auth_info.clone().unwrap_or_default())
                    .ok_or_else(|| lacks("user", name))
            });
        Ok((
            cluster.transpose()?.unwrap_or_default(),
            user.transpose()?.unwrap_or_default(),
        ))
    }

    fn direct(&self, cluster: &mut Cluster) -> Result<(), String> {
        if let Some(host) = self.text(HOST).map(str::trim) {
            let scheme = if host.contains("://") { "" } else { "https://" };
            cluster.server = Some(format!("{scheme}{host}"));
        }
        if let Some(authority) = self.pem("cluster_ca_certificate")? {
            (
                cluster.certificate_authority_data,
                cluster.insecure_skip_tls_verify,
            ) = (Some(authority), None);
        }
        if let Some(text) = self.text("insecure") {
            cluster.insecure_skip_tls_verify = Some(match &*text.to_ascii_lowercase() {
                "true" | "t" | "1" => true,
                "false" | "f" | "0" => false,
                _ => return Err("KUBE_INSECURE must be true or false.".to_owned()),
            });
        }
        for (name, field) in [
            ("tls_server_name", &mut cluster.tls_server_name),
            ("proxy_url", &mut cluster.proxy_url),
        ] {
            *field = self.text(name).map(str::to_owned).or(field.take());
        }
        Ok(())
    }

    fn user(&self) -> Result<AuthInfo, String> {
        let (certificate, key) = (self.pem("client_certificate")?, self.pem("client_key")?);
        if certificate.is_some() != key.is_some() {
            return Err(
                "The provider needs `client_certificate` and `client_key` together.".to_owned(),
            );
        }
        let variables = self.exec["env"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| value.is_string());
        let exec = self.exec.is_object().then(|| {
            serde_json::from_value(json!({
                "apiVersion": self.exec["api_version"],
                "command": self.exec["command"],
                "args": self.exec["args"],
                "env": Vec::from_iter(variables.map(|(name, value)| json!({"name": name, "value": value}))),
                // The provider has no terminal, and the CLI would log what the program prints.
                "interactiveMode": "Never",
            }))
        });
        Ok(AuthInfo {
            token: self.text("token").map(|token| token.trim().into()),
            username: self.text("username").map(str::to_owned),
            password: self.text("password").map(Into::into),
            client_certificate_data: certificate,
            client_key_data: key.map(Into::into),
            exec: exec
                .transpose()
                .map_err(|_| "The provider's `exec` block has a null among its `args`.")?,
            ..AuthInfo::default()
        })
    }

    /// In base64, as a kubeconfig has it.
    fn pem(&self, name: &str) -> Result<Option<String>, String> {
        let encode = |text: &str| match text.contains("-----BEGIN ") {
            true => Ok(BASE64_STANDARD.encode(format!("{}\n", text.trim()))),
            false => Err(format!(
                "The provider's `{name}` is not PEM. If it is in base64, wrap it in `base64decode()`."
            )),
        };
        self.text(name).map(encode).transpose()
    }
}

fn no_kubeconfig(error: &(dyn Error + 'static)) -> String {
    format!(
        "There is no usable kubeconfig: {}. Set KUBECONFIG, or the provider's `host`, `config_path` or `config_context`.",
        causes::of_error(error)
    )
}
