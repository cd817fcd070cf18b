//! A URL as Go reads it. Unlike a browser's, it is never normalized.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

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

#[derive(PartialEq)]
pub(super) struct Url {
    pub(super) scheme: String,
    user: String,
    /// The host, and the port if the URL has one.
    pub(super) host: String,
    opaque: String,
    pub(super) escaped_path: String,
    pub(super) query: String,
    fragment: String,
}

impl Url {
    /// `text` must be valid.
    pub(super) fn split(text: &str) -> Self {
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

    pub(super) fn host_and_port(&self) -> (&str, &str) {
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

pub(super) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
