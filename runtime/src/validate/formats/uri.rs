//! What Go's `url.ParseRequestURI` accepts. URL libraries follow other standards and disagree.

use super::network::is_ipv6;

pub(super) fn is_request_uri(text: &str) -> bool {
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        return false;
    }
    let after_scheme = text
        .split_once(':')
        .filter(|(scheme, _)| is_scheme(scheme))
        .map(|(_, rest)| rest);
    let rest = after_scheme.unwrap_or(text);
    // The query is not checked, and `#` is an ordinary character.
    let rest = rest.split_once('?').map_or(rest, |(rest, _)| rest);
    if !rest.starts_with('/') {
        return after_scheme.is_some() || text == "*";
    }
    match rest.strip_prefix("//").filter(|_| after_scheme.is_some()) {
        Some(rest) => {
            let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
            is_authority(authority) && has_escapes(path, |_| true)
        }
        None => has_escapes(rest, |_| true),
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

fn is_authority(text: &str) -> bool {
    let (user, host) = text.rsplit_once('@').unwrap_or(("", text));
    user.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%@".contains(&byte))
        && has_escapes(user, |_| true)
        && is_host_and_port(host)
}

fn is_host_and_port(text: &str) -> bool {
    let is_port = |port: &str| port.bytes().all(|byte| byte.is_ascii_digit());
    if !text
        .bytes()
        .all(|byte| !byte.is_ascii() || byte == b'%' || is_host_byte(byte))
    {
        return false;
    }
    let Some((_, bracketed)) = text.rsplit_once('[') else {
        return text.rsplit_once(':').is_none_or(|(_, port)| is_port(port))
            && has_escapes(text, |byte| !byte.is_ascii() || byte == b'%');
    };
    bracketed.rsplit_once(']').is_some_and(|(host, port)| {
        let (address, zone) = host.split_once("%25").unwrap_or((host, "none"));
        (port.is_empty() || port.strip_prefix(':').is_some_and(is_port))
            && is_ipv6(address)
            && !zone.is_empty()
            && has_escapes(zone, |byte| {
                matches!(byte, b'%' | b' ') || is_host_byte(byte)
            })
    })
}

fn is_host_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.~!$&'()*+,;=:[]<>\"".contains(&byte)
}

/// Whether each `%` starts the escape of an allowed byte.
fn has_escapes(text: &str, is_allowed: fn(u8) -> bool) -> bool {
    text.split('%').skip(1).all(|rest| {
        let digits = rest.get(..2).filter(|digits| !digits.starts_with('+'));
        digits
            .and_then(|digits| u8::from_str_radix(digits, 16).ok())
            .is_some_and(is_allowed)
    })
}
