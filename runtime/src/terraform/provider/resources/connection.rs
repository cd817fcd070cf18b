//! The provider's connection, which it makes when an object is first read or changed.

use std::sync::OnceLock;

use kube::api::{ApiResource, GroupVersionKind};
use kube::client::ClientBuilder;
use serde_json::json;
use tokio::runtime::Handle;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;
use tower::util::MapResponseLayer;

use super::cluster_id::ClusterId;
use super::identity;
use super::refusals;
use super::settings::Settings;
use super::warnings;
use crate::causes;
use crate::deploy::{Error, ErrorKind, Object, Session};
use crate::terraform::provider::messages::Diagnostic;

#[derive(Debug, Default)]
pub(super) struct Connection {
    /// It stays empty while a setting is unknown.
    pub settings: OnceLock<Settings>,
    pub stopping: CancellationToken,
    /// With the server's address.
    session: OnceCell<(Session, String)>,
    cluster: OnceCell<ClusterId>,
}

/// Why an object could not be read or changed.
pub(super) struct Setback {
    pub error: Diagnostic,
    /// Whether the server may have done it all the same.
    pub may_be_done: bool,
}

impl From<Setback> for Diagnostic {
    fn from(setback: Setback) -> Self {
        setback.error
    }
}

/// The verb of the requests that send an object's values.
pub(super) const APPLY: &str = "apply";
pub(super) const DESTROY: &str = "destroy";

impl Connection {
    /// It blocks the thread of one call.
    pub fn ask<T>(
        &self,
        verb: &str,
        object: &Object,
        work: impl AsyncFnOnce(&Session) -> Result<T, Error>,
    ) -> Result<T, Setback> {
        let setback = |detail: String, may_be_done| Setback {
            error: Diagnostic::error(&format!("Cannot {verb} {}", object.id), detail),
            may_be_done,
        };
        let work = async {
            let (session, _) = self
                .session
                .get_or_try_init(|| self.connect())
                .await
                .map_err(|cause| setback(cause, false))?;
            let error = match work(session).await {
                Ok(done) => return Ok(done),
                Err(error) => error,
            };
            let live = match verb == APPLY && error.kind() == ErrorKind::Refused {
                true => session.get(object).await.ok().flatten(),
                false => None,
            };
            let detail = refusals::describe(&error, verb == APPLY, object, live.as_ref());
            Err(setback(detail, error.kind() == ErrorKind::TimedOut))
        };
        let run = || Handle::current().block_on(self.stopping.run_until_cancelled(work));
        // Destroying a namespace lists every kind, and those that are deprecated are no concern of this one.
        let outcome = if verb == DESTROY {
            run()
        } else {
            warnings::about(object, run)
        };
        outcome.unwrap_or_else(|| Err(setback("It was interrupted.".to_owned(), true)))
    }

    /// The cluster, if a request has asked which it is.
    pub fn known_cluster(&self) -> Option<&ClusterId> {
        self.cluster.get()
    }

    pub async fn cluster(&self, session: &Session) -> Result<&ClusterId, Error> {
        self.cluster
            .get_or_try_init(|| async {
                let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("", "v1", "Namespace"));
                let namespace =
                    Object::of(json!({"metadata": {"name": "kube-system"}}), kind, false)?;
                let uid = match session.get(&namespace).await {
                    Err(error) if error.kind() == ErrorKind::Refused => None,
                    answer => answer?.as_ref().and_then(identity::uid),
                };
                let server = self
                    .session
                    .get()
                    .map(|(_, server)| server.clone())
                    .unwrap_or_default();
                Ok(ClusterId { server, uid })
            })
            .await
    }

    async fn connect(&self) -> Result<(Session, String), String> {
        let settings = self.settings.get().ok_or("The provider's settings are not known yet. Apply what they depend on first, as with `-target`.")?;
        if settings.offline {
            return Err(
                "The provider has `offline = true`, which forbids any connection.".to_owned(),
            );
        }
        let mut config = settings.access.config().await?;
        // The session does the retrying, and knows how long it may take.
        (config.default_retry, config.read_timeout) = (false, None);
        let url = &config.cluster_url;
        let port = url
            .port()
            .map(|port| format!(":{port}"))
            .unwrap_or_default();
        let server = format!(
            "{}{port}{}",
            url.host().unwrap_or_default(),
            url.path().trim_end_matches('/')
        );
        let builder = ClientBuilder::try_from(config).map_err(|error| {
            format!(
                "There is no connection to {server}: {}.",
                causes::of_error(&error)
            )
        })?;
        let client = builder
            .with_layer(&MapResponseLayer::new(warnings::hear))
            .build();
        Ok((Session::new(&client, settings.timeout), server))
    }
}
