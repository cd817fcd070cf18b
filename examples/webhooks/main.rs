//! A conversion webhook and a mutating one, for the kind in `crd.yaml`.
//!
//! `cargo run --example webhooks -- 127.0.0.1:8443 tls.crt tls.key` serves `/convert` and `/mutate`.

mod hooks;

use anyhow::{Context, Result};
use axum_server::tls_rustls::RustlsConfig;

// `build.rs` generates this from the `crd.yaml` beside this file.
mod caches {
    include!(concat!(env!("OUT_DIR"), "/caches.rs"));
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [address, certificate, key] = arguments
        .as_array()
        .context("usage: webhooks ADDRESS CERTIFICATE KEY")?;
    let tls = RustlsConfig::from_pem_file(certificate, key).await?;
    let server = axum_server::bind_rustls(address.parse::<std::net::SocketAddr>()?, tls);
    Ok(server.serve(hooks::routes().into_make_service()).await?)
}
