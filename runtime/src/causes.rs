//! Errors and panics as text.

use std::any::Any;
use std::error::Error;

/// The error with its causes, which `Display` leaves out by convention.
pub(crate) fn of_error(error: &(dyn Error + 'static)) -> String {
    #[cfg(feature = "deploy")]
    if let Some(text) = of_credential_program(error) {
        return text;
    }
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

/// kube quotes what the program printed, which may hold a token.
#[cfg(feature = "deploy")]
fn of_credential_program(error: &(dyn Error + 'static)) -> Option<String> {
    use kube::client::AuthError;

    let mut causes = std::iter::successors(Some(error), |&cause| cause.source());
    let fault = causes.find_map(|cause| match cause.downcast_ref()? {
        AuthError::AuthExecRun { cmd, out } => Some(format!("{cmd:?} failed ({})", out.status)),
        AuthError::AuthExecParse(_) => Some("did not print an ExecCredential".to_owned()),
        _ => None,
    })?;
    Some(format!(
        "the program for the credentials {fault}; run it yourself to see why"
    ))
}

/// `panicked`, with the message if there is one.
pub(crate) fn of_panic(payload: Box<dyn Any + Send>) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    match owned.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) => format!("panicked: {message}"),
        None => "panicked".to_owned(),
    }
}
