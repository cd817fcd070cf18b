//! Asks a web server for a file, through redirects and while it is busy.

use std::sync::Arc;
use std::time::Duration;

use iri_string::types::{UriAbsoluteStr, UriReferenceStr};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::location::Location;
use super::proxy;
use crate::progress::Progress;

/// How long to wait for a connection, for the answer, and for each piece of it.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
const REDIRECTS: usize = 10;
const RETRIES: u32 = 3;
/// What people and servers leave in a URL, although it may not stand there.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'{')
    .add(b'}')
    .add(b'|');

pub(super) fn body(location: &Location, progress: &dyn Progress) -> Result<Body, String> {
    let first = web_address(&location.address)
        .ok_or("is not a URL that starts with https:// or http://; list a local file under `inputs` instead")?;
    let mut url = first.clone();
    for _ in 0..=REDIRECTS {
        let is_at_home = origin(&url) == origin(&first);
        let credentials = location.credentials.as_ref().filter(|_| is_at_home);
        let response = patiently(&url, credentials.map(|own| own.encoded()), progress)?;
        let target = response
            .headers()
            .get("location")
            .and_then(|target| target.to_str().ok());
        match (response.status(), target) {
            (StatusCode::OK, _) => return Ok(response.into_body()),
            (status, Some(target)) if status.is_redirection() => {
                let is_as_safe =
                    |target: &Uri| [url.scheme_str(), Some("https")].contains(&target.scheme_str());
                url = (resolved(target, &url).filter(is_as_safe)).ok_or(
                    "the server redirects to a URL that is not https://, which is not followed",
                )?;
            }
            (status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN), _) if !is_at_home => {
                let other = origin(&url);
                return Err(format!(
                    "it redirects to {other}, which answers {status} and gets no credentials; give that URL instead"
                ));
            }
            (status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN), _) => {
                return Err(format!(
                    "the server answers {status}; {}",
                    location.credentials_hint()
                ));
            }
            (status, _) if is_busy(status) => {
                return Err(format!(
                    "the server keeps answering {status}; try again later"
                ));
            }
            (status, _) => {
                return Err(format!(
                    "the server answers {status}; check the URL and the version"
                ));
            }
        }
    }
    Err(format!("the server redirects more than {REDIRECTS} times"))
}

fn web_address(text: &str) -> Option<Uri> {
    let url: Uri = utf8_percent_encode(text, ESCAPED)
        .to_string()
        .parse()
        .ok()?;
    matches!(url.scheme_str(), Some("http" | "https")).then_some(url)
}

fn resolved(target: &str, base: &Uri) -> Option<Uri> {
    let [target, base] =
        [target, &base.to_string()].map(|text| utf8_percent_encode(text, ESCAPED).to_string());
    let whole = || {
        Some(
            UriReferenceStr::new(&target)
                .ok()?
                .resolve_against(UriAbsoluteStr::new(&base).ok()?)
                .to_string(),
        )
    };
    web_address(&target).or_else(|| web_address(&whole()?))
}

fn origin(url: &Uri) -> String {
    let scheme = url.scheme_str().unwrap_or_default();
    let port = url
        .port_u16()
        .unwrap_or(if scheme == "https" { 443 } else { 80 });
    format!(
        "{scheme}://{}:{port}",
        url.host().unwrap_or_default().to_ascii_lowercase()
    )
}

fn is_busy(status: StatusCode) -> bool {
    matches!(status.as_u16(), 429 | 502 | 503 | 504)
}

fn patiently(
    url: &Uri,
    credentials: Option<String>,
    progress: &dyn Progress,
) -> Result<Response<Body>, String> {
    let (agent, mut retries) = (agent(url)?, 0..RETRIES);
    loop {
        progress.doing("connecting");
        let authorization = credentials.iter().map(|encoded| format!("Basic {encoded}"));
        let request = authorization.fold(agent.get(url), |request, value| {
            request.header("Authorization", value)
        });
        let response = request
            .call()
            .map_err(|error| format!("cannot be fetched: {error}; check the URL and your proxy"))?;
        let asked = response
            .headers()
            .get("retry-after")
            .and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        let pause = retries
            .next()
            .map(|retry| Duration::from_secs(asked.unwrap_or(1 << retry)));
        match pause.filter(|pause| is_busy(response.status()) && *pause <= PATIENCE) {
            Some(pause) => {
                progress.doing("waiting for a busy server");
                std::thread::sleep(pause);
            }
            None => return Ok(response),
        }
    }
}

#[expect(
    deprecated,
    reason = "kube has ring, and rustls makes a program with two backends pick one"
)]
fn agent(uri: &Uri) -> Result<Agent, String> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy::for_url(uri, |name| std::env::var(name).ok())?)
        // Each step gets its own proxy, and credentials only if it has the first one's origin.
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(concat!("crd2rs/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE));
    Ok(config.build().into())
}
