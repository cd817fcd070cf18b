//! URLs as Go reads them. Unlike a browser's, they are never normalized.

use std::collections::BTreeMap;
use std::rc::Rc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::Val::{Bool, Str};
use super::formats::has_format;
use super::{Fault, Outcome, Val};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b',')
    .remove(b'-')
    .remove(b'.')
    .remove(b'/')
    .remove(b':')
    .remove(b';')
    .remove(b'=')
    .remove(b'@')
    .remove(b'_')
    .remove(b'~');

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

#[derive(PartialEq)]
pub(in super::super) struct Url {
    scheme: String,
    user: String,
    /// With the port.
    host: String,
    opaque: String,
    escaped_path: String,
    query: String,
    fragment: String,
}

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("isURL", [Str(text)]) => Bool(has_format("uri", text)),
        ("url", [Str(text)]) if has_format("uri", text) => Val::Url(Rc::new(Url::split(text))),
        ("url", [Str(text)]) => {
            return Err(Fault::error(format!(
                "URL parse error during conversion from string: {text:?}"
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

impl Url {
    /// `text` must be valid.
    fn split(text: &str) -> Self {
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let scheme = rest.split_once(':').filter(|_| !rest.starts_with('/'));
        let (scheme, rest) = scheme.unwrap_or(("", rest));
        let (opaque, authority, path) = match rest.strip_prefix("//") {
            Some(tail) if !scheme.is_empty() || !tail.starts_with('/') => {
                let (authority, path) = tail.split_at(tail.find('/').unwrap_or(tail.len()));
                ("", authority, path)
            }
            None if !scheme.is_empty() && !rest.starts_with('/') => (rest, "", ""),
            _ => ("", "", rest),
        };
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        Self {
            scheme: scheme.to_ascii_lowercase(),
            user: user.to_owned(),
            host: decode(host),
            opaque: opaque.to_owned(),
            escaped_path: escape_path(path),
            query: query.to_owned(),
            fragment: fragment.to_owned(),
        }
    }

    fn host_and_port(&self) -> (&str, &str) {
        let is_port = |(_, port): &(&str, &str)| port.bytes().all(|byte| byte.is_ascii_digit());
        let (host, port) = self
            .host
            .rsplit_once(':')
            .filter(is_port)
            .unwrap_or((&self.host, ""));
        let bare = host
            .strip_prefix('[')
            .and_then(|host| host.strip_suffix(']'));
        (bare.unwrap_or(host), port)
    }
}

/// A path keeps its spelling unless something in it must be escaped.
fn escape_path(path: &str) -> String {
    if path
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && !b"\"<>\\^`{|}".contains(&byte))
    {
        return path.to_owned();
    }
    let bytes: Vec<u8> = percent_decode_str(path).collect();
    percent_encode(&bytes, ESCAPED_IN_PATH).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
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
