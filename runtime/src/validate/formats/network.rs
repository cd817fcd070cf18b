//! Addresses and host names.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::LazyLock;

use regex_automata::meta::Regex;

use super::codes::{decimal, is_hex};

/// An IPv6 address that ends in dotted form counts too.
pub(super) fn is_ipv4(text: &str) -> bool {
    text.contains('.') && lenient_ip(text).is_some()
}

pub(super) fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

pub(in crate::validate) fn is_cidr(text: &str) -> bool {
    text.split_once('/')
        .and_then(|(address, prefix)| Some((lenient_ip(address)?, decimal(prefix)?)))
        .is_some_and(|(address, prefix)| prefix <= if address.is_ipv4() { 32 } else { 128 })
}

/// Kubernetes still allows leading zeros, which Go and Rust refuse.
pub(in crate::validate) fn lenient_ip(text: &str) -> Option<IpAddr> {
    let mut plain = String::with_capacity(text.len());
    for part in text.split_inclusive(['.', ':']) {
        let significant = part.trim_start_matches('0');
        if significant.len() < part.len()
            && !significant.starts_with(|c: char| c.is_ascii_hexdigit())
        {
            plain.push('0');
        }
        plain.push_str(significant);
    }
    plain.parse().ok()
}

/// 6, 8 or 20 bytes, as `00:00:5e:...`, `00-00-5e-...` or `0000.5e00....`.
pub(super) fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)]
        .into_iter()
        .any(|(separator, width)| {
            text.split(separator).all(|group| is_hex(group, width))
                && matches!(text.split(separator).count() * width / 2, 6 | 8 | 20)
        })
}

/// Letters and symbols of any script count. A name without dots may have a dash only as its second
/// character, and the last label of any other name is two or more letters.
pub(super) fn is_hostname(text: &str) -> bool {
    static HOSTNAME: LazyLock<Regex> = LazyLock::new(|| {
        let plain = r"[0-9\pS\pL]";
        let label = format!("{plain}(?:-*{plain})*");
        Regex::new(&format!(r"^(?:{plain}-?{plain}*|(?:{label}\.)+\pL{{2,}})$"))
            .expect("the pattern is valid")
    });
    text.len() <= 255 && text.split('.').all(|label| label.len() <= 63) && HOSTNAME.is_match(text)
}
