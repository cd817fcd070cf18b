//! A client's error in one line.

use std::error::Error;

/// kube's messages hold their first cause, but the last is the one that says what to do.
pub(super) fn describe(error: &(dyn Error + 'static)) -> String {
    if let Some(kube::Error::Api(status)) = error.downcast_ref() {
        return status.message.trim().to_owned();
    }
    let message = error.to_string();
    match std::iter::successors(error.source(), |&cause| cause.source())
        .last()
        .map(ToString::to_string)
    {
        Some(cause) if !message.contains(&cause) => format!("{message}: {cause}"),
        _ => message,
    }
}
