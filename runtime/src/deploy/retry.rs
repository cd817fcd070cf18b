//! Tells passing problems from lasting ones, and waits for the former.

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use super::client::Busy;
use super::{Error, ErrorKind};
use crate::causes;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The server calls these two internal errors, but they last until the object is changed.
pub(crate) const UNFIT_LIVE_OBJECT: &str = "failed to create typed live object";
pub(crate) const LOST_VERSION: &str = "request to convert CR to an invalid group/version: ";

/// Why one attempt did not succeed.
pub(super) enum Setback {
    /// It may go away by itself.
    Passing(String),
    /// The server asks for a pause.
    Busy(Busy),
    /// The server did not answer.
    Unreachable(String),
    Lasting(Error),
}

impl Setback {
    pub fn into_error(self, waited: Duration) -> Error {
        match self {
            Self::Lasting(error) => error,
            Self::Passing(cause)
            | Self::Busy(Busy { message: cause, .. })
            | Self::Unreachable(cause) => Error::new(
                ErrorKind::TimedOut,
                format_args!("after {waited:?}: {cause}"),
            ),
        }
    }
}

impl From<kube::Error> for Setback {
    fn from(error: kube::Error) -> Self {
        let error = match error {
            kube::Error::Service(cause) => match cause.downcast() {
                Ok(busy) => return Self::Busy(*busy),
                Err(cause) => kube::Error::Service(cause),
            },
            error => error,
        };
        let status = match &error {
            kube::Error::Api(status) => status,
            kube::Error::HyperError(_) | kube::Error::Service(_) => {
                return Self::Unreachable(causes::of_error(&error));
            }
            _ => return Self::Lasting(Error::new(ErrorKind::Refused, causes::of_error(&error))),
        };
        let message = status.message.trim().to_owned();
        let mut causes = status.details.iter().flat_map(|details| &details.causes);
        match status.code {
            409 if causes.any(|cause| cause.reason == "FieldManagerConflict") => {
                Self::Lasting(Error::new(ErrorKind::Conflict, message))
            }
            500 if is_about_schema(status)
                || message.contains(UNFIT_LIVE_OBJECT)
                || message.contains(LOST_VERSION) =>
            {
                Self::Lasting(Error::new(ErrorKind::Refused, message))
            }
            408 | 409 | 429 | 500 | 502..=504 => Self::Passing(message),
            // A controller gives each new namespace this account.
            403 if message.contains(r#"serviceaccount "default" not found"#) => {
                Self::Passing(message)
            }
            _ => Self::Lasting(Error::new(ErrorKind::Refused, message)),
        }
    }
}

/// The server calls an object that does not fit its schema or its Go type an internal error.
pub(super) fn is_about_schema(status: &kube::core::Status) -> bool {
    const SIGNS: [&str; 2] = [
        "failed to create typed patch object",
        "unable to convert unstructured object",
    ];
    matches!(status.code, 400 | 422) || SIGNS.iter().any(|sign| status.message.contains(sign))
}

/// Repeats `attempt` until it succeeds, fails for good, or `limit` has passed.
pub(super) async fn until_done<T, F>(
    limit: Duration,
    mut attempt: impl FnMut() -> F,
) -> Result<T, Setback>
where
    F: Future<Output = Result<T, Setback>>,
{
    let started = Instant::now();
    let left = || limit.saturating_sub(started.elapsed());
    let mut last = Setback::Unreachable("the API server did not answer".to_owned());
    let mut pause = FIRST_PAUSE;
    loop {
        match timeout(left(), attempt()).await {
            Ok(done @ (Ok(_) | Err(Setback::Lasting(_)))) => return done,
            Ok(Err(setback)) => last = setback,
            Err(_) => return Err(last),
        }
        let asked = match &last {
            Setback::Busy(busy) => busy.pause,
            _ => Duration::ZERO,
        };
        sleep(pause.max(asked).min(left())).await;
        if left().is_zero() {
            return Err(last);
        }
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}

/// A kind whose CRD is gone answers 404 too.
pub(super) fn unless_gone<T>(answer: kube::Result<T>) -> kube::Result<Option<T>> {
    match answer {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
        answer => answer.map(Some),
    }
}
