//! Tasks that run once a deployment is in place.

use std::{fmt, panic::AssertUnwindSafe, pin::pin, time::Duration};

use futures::FutureExt;
use futures::future::{self, BoxFuture, Either};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::{Error, ErrorKind};
use crate::causes;

type BoxError = Box<dyn std::error::Error + Send + Sync>;
type Start = Box<dyn FnOnce(kube::Client, Stop) -> BoxFuture<'static, Result<(), BoxError>> + Send>;

/// Named tasks for [`Deployer::deploy_and_run`](super::Deployer::deploy_and_run).
#[derive(Default)]
#[must_use]
pub struct Controllers(Vec<(String, Start)>);

/// Tells a controller to stop.
#[derive(Clone, Debug)]
pub struct Stop(CancellationToken);

impl Stop {
    /// Completes when it is time to stop. It suits kube's `Controller::graceful_shutdown_on`.
    pub fn requested(&self) -> impl Future<Output = ()> + Send + Sync + use<> {
        self.0.clone().cancelled_owned()
    }

    /// Whether it is time to stop.
    pub fn is_requested(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Controllers {
    /// No controllers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a controller, which runs as a Tokio task. Its failure does not stop the others.
    pub fn with<F>(
        mut self,
        name: impl Into<String>,
        start: impl FnOnce(kube::Client, Stop) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<(), BoxError>> + Send + 'static,
    {
        self.0.push((
            name.into(),
            Box::new(|client, stop| Box::pin(async { start(client, stop).await })),
        ));
        self
    }

    /// Returns the errors in the order of adding.
    pub(super) async fn run(
        self,
        client: &kube::Client,
        shutdown: impl Future<Output = ()>,
        grace: Duration,
    ) -> Vec<(String, Error)> {
        let stop = Stop(CancellationToken::new());
        let mut tasks = JoinSet::new();
        let mut outcomes = Vec::new();
        for (index, (name, start)) in self.0.into_iter().enumerate() {
            let late = Error::new(
                ErrorKind::TimedOut,
                format_args!("it did not stop within {grace:?}"),
            );
            outcomes.push((name, Some(late)));
            let task = AssertUnwindSafe(start(client.clone(), stop.clone())).catch_unwind();
            tasks.spawn(async move {
                let failure = match task.await {
                    Ok(outcome) => outcome.err().map(|error| causes::of_error(&*error)),
                    Err(payload) => Some(causes::of_panic(payload)),
                };
                (
                    index,
                    failure.map(|cause| Error::new(ErrorKind::Controller, cause)),
                )
            });
        }
        let mut deadline = pin!(async {
            shutdown.await;
            stop.0.cancel();
            tokio::time::sleep(grace).await;
        });
        // Dropping the set aborts the tasks that are left.
        while let Either::Left((Some(Ok((index, error))), _)) =
            future::select(pin!(tasks.join_next()), &mut deadline).await
        {
            outcomes[index].1 = error;
        }
        outcomes
            .into_iter()
            .filter_map(|(name, error)| Some((name, error?)))
            .collect()
    }
}

impl fmt::Debug for Controllers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|(name, _)| name))
            .finish()
    }
}
