//! Keeps kube's client from retrying by itself, which would hide the server's answers for minutes.

use std::convert::Infallible;
use std::fmt;
use std::future::ready;
use std::time::Duration;

use http::{Request, Response, header::RETRY_AFTER};
use kube::Client;
use kube::client::Body;
use kube::core::Status;
use tower::{BoxError, service_fn};

/// An answer that says when to ask again. kube's own error would drop that header.
#[derive(Debug)]
pub(super) struct Busy {
    pub message: String,
    pub pause: Duration,
}

impl fmt::Display for Busy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Busy {}

/// A client that sends each request through `client` once.
pub(super) fn without_retries(client: &Client) -> Client {
    // A built client has no switch for this, but it cannot repeat a body that is a stream. kube's
    // only streams are answers, so each body passes through an echo.
    let echo =
        |request: Request<Body>| ready(Ok::<_, Infallible>(Response::new(request.into_body())));
    let (echo, inner) = (Client::new(service_fn(echo), ""), client.clone());
    let send = move |request: Request<Body>| {
        let (echo, inner) = (echo.clone(), inner.clone());
        async move {
            let (head, body) = request.into_parts();
            let stream = echo.send(Request::new(body)).await?.into_body();
            unless_busy(inner.send(Request::from_parts(head, stream)).await?).await
        }
    };
    Client::new(service_fn(send), client.default_namespace())
}

async fn unless_busy(answer: Response<Body>) -> Result<Response<Body>, BoxError> {
    let header = answer.headers().get(RETRY_AFTER);
    let seconds = header.and_then(|header| header.to_str().ok()?.parse().ok());
    let (429 | 503 | 504, Some(seconds)) = (answer.status().as_u16(), seconds) else {
        return Ok(answer);
    };
    let code = answer.status();
    let body = answer.into_body().collect_bytes().await?;
    let message = match serde_json::from_slice::<Status>(&body) {
        Ok(status) => status.message,
        Err(_) => format!("{code}: {}", String::from_utf8_lossy(&body).trim()),
    };
    let pause = Duration::from_secs(seconds);
    Err(Box::new(Busy { message, pause }))
}
