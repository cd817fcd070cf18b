//! Serves the example's webhooks on loopback, to the API server.

use std::net::TcpListener;
use std::time::Duration;

use anyhow::Result;
use axum_server::tls_rustls::RustlsConfig;
use k8s_openapi::ByteString;
use k8s_openapi::api::admissionregistration::v1::MutatingWebhookConfiguration;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Patch, PatchParams, PostParams};
use kube::{Api, Client};
use serde_json::{Value, from_value, json};
use tokio::time::{sleep, timeout};

use super::caches::patch::Error;
use super::caches::patch::shop_example_com::{v1, v1alpha1};
use super::caches::shop_example_com::v1::Cache;
use crate::requests::PATIENCE;

pub struct Server {
    url: String,
    certificate: String,
}

impl Server {
    pub async fn start() -> Result<Self> {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let (certificate, key) = (made.cert.pem(), made.signing_key.serialize_pem());
        let tls = RustlsConfig::from_pem(certificate.clone().into(), key.into()).await?;
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let url = format!("https://{}", listener.local_addr()?);
        let server = axum_server::from_tcp_rustls(listener, tls)?;
        tokio::spawn(server.serve(super::hooks::routes().into_make_service()));
        Ok(Self { url, certificate })
    }

    fn client_config(&self, path: &str) -> Value {
        json!({"url": format!("{}/{path}", self.url), "caBundle": ByteString(self.certificate.clone().into())})
    }

    pub fn crd(&self) -> Result<CustomResourceDefinition> {
        let mut crd = json!(Cache::crd());
        crd["spec"]["conversion"]["webhook"]["clientConfig"] = self.client_config("convert");
        Ok(from_value(crd)?)
    }

    pub async fn register_mutation(&self, client: &Client) -> Result<()> {
        let configuration = json!({"metadata": {"name": "caches"}, "webhooks": [{
            "name": "caches.shop.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "clientConfig": self.client_config("mutate"),
            "rules": [{
                "apiGroups": ["shop.example.com"],
                "apiVersions": ["v1"],
                "resources": ["caches"],
                "operations": ["CREATE", "UPDATE"],
            }],
        }]});
        let api = Api::<MutatingWebhookConfiguration>::all(client.clone());
        api.create(&PostParams::default(), &from_value(configuration)?)
            .await?;
        Ok(())
    }
}

fn both_versions(client: &Client) -> (Api<v1alpha1::CachePatch>, Api<v1::CachePatch>) {
    (
        Api::default_namespaced(client.clone()),
        Api::default_namespaced(client.clone()),
    )
}

pub async fn partial_objects_are_converted(client: &Client) -> Result<()> {
    let (old, new) = both_versions(client);
    let first =
        v1alpha1::CachePatch::new("a").with_spec(v1alpha1::CacheSpecPatch::new().with_image("r:1"));
    old.patch("a", &PatchParams::apply("first"), &Patch::Apply(first))
        .await?;
    for replicas in [2, 3] {
        let spec = v1::CacheSpecPatch::new()
            .with_replicas(replicas)
            .with_ttl("1h");
        let second = Patch::Apply(v1::CachePatch::new("a").with_spec(spec));
        new.patch("a", &PatchParams::apply("second"), &second)
            .await?;
    }
    // What the old version has no place for survives a write through it.
    let mut read = old.get("a").await?;
    assert_eq!(
        json!(read.spec),
        json!({"image": "r:1", "size": 3, "eviction": "LRU"})
    );
    read.spec.get_or_insert_default().size = 4.into();
    old.replace("a", &PostParams::default(), &read).await?;
    let stored = new.get("a").await?;
    let expected = json!({"image": "r:1", "replicas": 4, "eviction": "LRU", "ttl": "1h", "tuning": {"threads": 4}});
    assert_eq!(json!(stored.spec), expected);
    assert_eq!(stored.metadata.annotations, None);
    Ok(())
}

pub async fn a_required_field_is_filled_in(client: &Client) -> Result<()> {
    let (_, new) = both_versions(client);
    let cache =
        v1::CachePatch::new("b").with_spec(from_value(json!({"image": "r:1", "backup": {}}))?);
    // The server refuses it until it has taken up the webhook.
    let created = async {
        loop {
            match new.create(&PostParams::default(), &cache).await {
                Err(kube::Error::Api(status)) if status.code == 422 => {
                    sleep(Duration::from_millis(100)).await
                }
                outcome => return outcome,
            }
        }
    };
    assert_eq!(
        json!(timeout(PATIENCE, created).await??)["spec"]["backup"],
        json!({"schedule": "@daily", "keep": 3})
    );
    Ok(())
}

pub async fn fields_are_extracted_across_versions(client: &Client) -> Result<()> {
    let ((old, new), params) = (both_versions(client), PatchParams::apply("op"));
    let spec = v1alpha1::CacheSpecPatch::new()
        .with_image("r:1")
        .with_size(5);
    old.patch(
        "c",
        &params,
        &Patch::Apply(v1alpha1::CachePatch::new("c").with_spec(spec)),
    )
    .await?;
    let status = json!({"observedGeneration": 1, "phase": "Ready"});
    let applied = v1alpha1::CachePatch::new("c").with_status(from_value(status.clone())?);
    old.patch_status("c", &params, &Patch::Apply(applied))
        .await?;

    let live = new.get("c").await?;
    let mine = v1::CachePatch::extract_status(&live, "op")?;
    assert_eq!(json!(mine.status), status);
    assert_eq!(
        json!(
            new.patch_status("c", &params, &Patch::Apply(mine))
                .await?
                .status
        ),
        status
    );

    let recorded = "shop.example.com/v1alpha1".to_owned();
    assert_eq!(
        v1::CachePatch::extract(&live, "op"),
        Err(Error::OtherVersion { recorded })
    );
    let (mut mine, mut left) =
        v1::CachePatch::from_version(&v1alpha1::CachePatch::extract(&old.get("c").await?, "op")?);
    mine.spec.get_or_insert_default().replicas = from_value(left.take("spec.size").unwrap())?;
    let moved = new.patch("c", &params, &Patch::Apply(&mine)).await?;
    assert_eq!(moved.spec, live.spec);
    assert_eq!(v1::CachePatch::extract(&moved, "op")?, mine);
    Ok(())
}
