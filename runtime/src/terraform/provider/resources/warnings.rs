//! Brings the server's warnings, such as that a version is deprecated, to the call that caused them.
//!
//! All calls share one client, but each awaits its answers on its own thread.

use std::cell::RefCell;
use std::collections::BTreeSet;

use http::Response;
use http::header::WARNING;
use tokio::task::LocalKey;

use super::refusals;
use crate::deploy::Object;
use crate::terraform::provider::messages::Diagnostic;

tokio::task_local! {
    static HEARD: RefCell<BTreeSet<String>>;
    /// Each with its summary.
    static WORDED: RefCell<BTreeSet<(String, String)>>;
}

/// Gives the warnings of every request that `call` makes through [`about`].
pub(super) fn during<T>(call: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
    let (outcome, worded) = collect(&WORDED, call);
    (
        outcome,
        worded
            .iter()
            .map(|(summary, text)| Diagnostic::warning(summary, text))
            .collect(),
    )
}

/// A webhook's warning may quote the object's values.
pub(super) fn about<T>(object: &Object, requests: impl FnOnce() -> T) -> T {
    let (outcome, heard) = collect(&HEARD, requests);
    let word = |text: &String| {
        (
            format!("The server has a warning about {}", object.id),
            refusals::without_values(text, object),
        )
    };
    let _ = WORDED.try_with(|worded| worded.borrow_mut().extend(heard.iter().map(word)));
    outcome
}

/// A header reads `299 - "text"`.
pub(super) fn hear<Body>(answer: Response<Body>) -> Response<Body> {
    let headers = answer.headers().get_all(WARNING).iter();
    let texts = headers.filter_map(|header| {
        serde_json::from_slice::<String>(header.as_bytes().strip_prefix(b"299 - ")?).ok()
    });
    let _ = HEARD.try_with(|heard| heard.borrow_mut().extend(texts));
    answer
}

fn collect<T, Notes: Default>(
    key: &'static LocalKey<RefCell<Notes>>,
    work: impl FnOnce() -> T,
) -> (T, Notes) {
    key.sync_scope(RefCell::default(), || (work(), key.with(RefCell::take)))
}
