//! Plain HTTP to the API server, through `kubectl proxy` on loopback.

use std::net::{Ipv4Addr, TcpStream};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

use super::server::Server;

const PAUSE: Duration = Duration::from_millis(100);
const ATTEMPTS: usize = 300;

pub struct Api {
    agent: Agent,
    port: u16,
    _proxy: Server,
}

impl Api {
    pub(super) fn connect(mut proxy: Server, port: u16) -> Result<Self> {
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            proxy.ensure_running()?;
            sleep(PAUSE);
        }
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        Ok(Self {
            agent: config.build().into(),
            port,
            _proxy: proxy,
        })
    }

    /// The status and the body of the answer, which is null unless it is JSON. A `PATCH` is a merge patch.
    pub fn request(&self, method: &str, path: &str, body: Option<&Value>) -> Result<(u16, Value)> {
        let content = if method == "PATCH" {
            "application/merge-patch+json"
        } else {
            "application/json"
        };
        let request = Request::builder()
            .method(method)
            .uri(format!("http://127.0.0.1:{}{path}", self.port));
        let request = request
            .header("Content-Type", content)
            .body(body.map(Value::to_string).unwrap_or_default())?;
        let mut answer = self.agent.run(request)?;
        let body = serde_json::from_reader(answer.body_mut().as_reader()).unwrap_or_default();
        Ok((answer.status().as_u16(), body))
    }

    /// The status and the body of the answer. It waits for a kind that is not served yet.
    pub fn post(&self, path: &str, body: &Value) -> Result<(u16, Value)> {
        for _ in 0..ATTEMPTS {
            let (status, answer) = self.request("POST", path, Some(body))?;
            if !matches!(status, 404 | 405 | 503) {
                return Ok((status, answer));
            }
            sleep(PAUSE);
        }
        bail!("{path} is not served")
    }
}
