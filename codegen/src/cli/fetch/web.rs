//! One file from a web server.

use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use crd2rs_schema::names::is_loopback;
use indicatif::HumanBytes;
use ureq::config::RedirectAuthHeaders;
use ureq::http::{StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::download::Download;
use super::location::Location;
use crate::Diagnostic;
use crate::cli::progress;
use crate::text::{FILE_BYTES, Text};

const CREDENTIALS: &str = "CRD2RS_CREDENTIALS";
pub(super) const CREDENTIALS_HINT: &str = "put USER:PASSWORD in the variable CRD2RS_CREDENTIALS";

/// How long to wait for a connection, for the answer, and for each piece of it.
const PATIENCE: Duration = Duration::from_secs(30);
const PIECE_BYTES: u64 = 32 << 10;
const DEADLINE: Duration = Duration::from_secs(300);

pub(super) fn download(url: &Location) -> Result<Download, Diagnostic> {
    let body = get(url).map_err(|cause| url.error(cause))?;
    if body.starts_with(b"\x1f\x8b") || body.starts_with(b"PK\x03\x04") {
        return Err(url.error(
            "is an archive; give the URL of a YAML or JSON file, or use `--git` or `--helm`",
        ));
    }
    let text = Text::decode(Path::new(&url.shown), &body)?;
    if text.text.trim_start().starts_with('<') {
        return Err(url.error("is an HTML page, not YAML or JSON; give the URL of the raw file"));
    }
    Ok(Download {
        texts: vec![text],
        commit: None,
        if_empty: url.error(
            "holds no CustomResourceDefinition; give the URL of a raw YAML or JSON file that does",
        ),
    })
}

fn get(url: &Location) -> Result<Vec<u8>, String> {
    let uri = url.shown.parse::<Uri>().ok();
    let uri = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    let uri = uri.ok_or("is not a URL that starts with https:// or http://; list a local file under `inputs` instead")?;
    let spinner = progress::spinner().with_message("connecting");
    let mut request = agent(&uri).get(uri);
    if let Some(credentials) = url
        .credentials()
        .or_else(|| std::env::var(CREDENTIALS).ok())
    {
        let colon = if credentials.contains(':') { "" } else { ":" };
        let encoded = BASE64_STANDARD.encode(credentials + colon);
        request = request.header("Authorization", format!("Basic {encoded}"));
    }
    let response = request
        .call()
        .map_err(|error| format!("cannot be fetched: {error}; check the URL and your proxy"))?;
    match response.status() {
        StatusCode::OK => {}
        status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => {
            return Err(format!("the server answers {status}; {CREDENTIALS_HINT}"));
        }
        status => {
            return Err(format!(
                "the server answers {status}; check the URL and the version"
            ));
        }
    }
    let body = response.into_body();
    let length = body.content_length();
    if length.is_some_and(|length| length > FILE_BYTES as u64) {
        return Err(too_large());
    }
    let total = length
        .map(|length| format!(" of {}", HumanBytes(length)))
        .unwrap_or_default();
    read(body.into_reader(), PATIENCE, |done| {
        spinner.set_message(format!("downloaded {}{total}", HumanBytes(done as u64)));
    })
}

#[expect(
    deprecated,
    reason = "kube has ring, and rustls makes a program with two backends pick one"
)]
fn agent(uri: &Uri) -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .https_only(uri.scheme_str() == Some("https"))
        .proxy(Proxy::try_from_env().filter(|_| !uri.host().is_some_and(is_loopback)))
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .http_status_as_error(false)
        .user_agent(concat!("crd2rs/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE));
    config.build().into()
}

/// A download can be endless by its size, or by trickling.
fn read(
    mut body: impl Read + Send + 'static,
    patience: Duration,
    show: impl Fn(usize),
) -> Result<Vec<u8>, String> {
    // On a thread of its own, since a read cannot be given up.
    let (sender, pieces) = mpsc::sync_channel::<io::Result<Vec<u8>>>(1);
    std::thread::spawn(move || {
        loop {
            let mut piece = Vec::new();
            let outcome = body.by_ref().take(PIECE_BYTES).read_to_end(&mut piece);
            if sender.send(outcome.map(|_| piece)).is_err() {
                break;
            }
        }
    });
    let (mut bytes, started) = (Vec::new(), Instant::now());
    while started.elapsed() < DEADLINE {
        let done = HumanBytes(bytes.len() as u64);
        match pieces.recv_timeout(patience) {
            Ok(Ok(piece)) if piece.is_empty() => return Ok(bytes),
            Ok(Ok(piece)) if bytes.len() + piece.len() > FILE_BYTES => return Err(too_large()),
            Ok(Ok(piece)) => bytes.extend(piece),
            Ok(Err(error)) => return Err(format!("the download was cut off ({error}); try again")),
            Err(_) => return Err(format!("the download stalled after {done}; try again")),
        }
        show(bytes.len());
    }
    Err(format!(
        "the download did not end within {} minutes; try again, or download the file yourself and list it under `inputs`",
        DEADLINE.as_secs() / 60
    ))
}

fn too_large() -> String {
    format!(
        "the download is over the limit of {} MiB; give the URL of a file with only the CRDs",
        FILE_BYTES >> 20
    )
}

#[test]
fn a_download_that_stalls_is_given_up() {
    let (silent, _kept_open) = io::pipe().unwrap();
    let outcome = read(silent, Duration::from_millis(10), |_| {});
    assert_eq!(
        outcome.unwrap_err(),
        "the download stalled after 0 B; try again"
    );
}
