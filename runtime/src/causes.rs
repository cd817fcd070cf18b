//! Errors and panics as text.

use std::any::Any;
use std::error::Error;

/// The error with its causes, which `Display` leaves out by convention.
pub(crate) fn of_error(error: &dyn Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

/// `panicked`, with the message if there is one.
pub(crate) fn of_panic(payload: Box<dyn Any + Send>) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    match owned.or(payload.downcast_ref::<&str>().copied()) {
        Some(message) => format!("panicked: {message}"),
        None => "panicked".to_owned(),
    }
}
