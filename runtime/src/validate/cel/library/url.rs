//! The functions on URLs.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::super::url::{Url, decode};
use super::Val::{Bool, Str};
use super::formats::has_format;
use super::{Fault, Outcome, Val};
use crate::validate::message::quoted;

pub(super) const NAMES: &[&str] = &[
    "getEscapedPath",
    "getHost",
    "getHostname",
    "getPort",
    "getQuery",
    "getScheme",
    "isURL",
    "url",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("isURL", [Str(text)]) => Bool(has_format("uri", text)),
        ("url", [Str(text)]) if has_format("uri", text) => Val::Url(Rc::new(Url::split(text))),
        ("url", [Str(text)]) => {
            return Err(Fault::about((
                "URL parse error during conversion from string: ",
                quoted(format_args!("{text:?}")),
            )));
        }
        ("getScheme", [Val::Url(url)]) => Val::text(&url.scheme),
        ("getHost", [Val::Url(url)]) => Val::text(&url.host),
        ("getHostname", [Val::Url(url)]) => Val::text(url.host_and_port().0),
        ("getPort", [Val::Url(url)]) => Val::text(url.host_and_port().1),
        ("getEscapedPath", [Val::Url(url)]) => Val::text(&url.escaped_path),
        ("getQuery", [Val::Url(url)]) => query(&url.query),
        _ => return Err(Fault::NoOverload),
    })
}

/// Go drops a pair that has a `;` or a broken escape.
fn query<'a>(query: &str) -> Val<'a> {
    let is_escape = |tail: &str| {
        tail.get(..2)
            .is_some_and(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for pair in query.replace('+', " ").split('&') {
        if !pair.is_empty() && !pair.contains(';') && pair.split('%').skip(1).all(is_escape) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            values
                .entry(decode(key))
                .or_default()
                .push(Val::text(decode(value)));
        }
    }
    let entries = values
        .into_iter()
        .map(|(key, values)| (Val::text(key), Val::list(values)));
    Val::Map(Rc::new(entries.collect()))
}
