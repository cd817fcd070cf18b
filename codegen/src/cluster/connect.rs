//! A client that gives up soon.

use std::error::Error;
use std::time::Duration;

use kube::client::{ClientBuilder, retry::RetryPolicy};
use kube::{Client, Config};
use tower::{buffer::BufferLayer, retry::RetryLayer};

pub(super) fn client(mut config: Config) -> Result<Client, Box<dyn Error>> {
    // By default, kube would ask an API that is down again and again, for minutes.
    config.default_retry = false;
    let pauses = [100, 1000].map(Duration::from_millis);
    let retry = RetryLayer::new(RetryPolicy::new(pauses[0], pauses[1], 3, true)?);
    let builder = ClientBuilder::try_from(config)?.with_layer(&BufferLayer::new(64));
    Ok(builder.with_layer(&retry).build())
}
