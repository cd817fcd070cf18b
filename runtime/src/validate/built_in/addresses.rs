//! The stricter reading of IP addresses and ranges that Kubernetes has from 1.36 on.

use std::net::IpAddr;

use crd2rs_schema::names::Fault;
use ipnet::IpNet;

use super::cursor::At;
use crate::validate::formats::{is_cidr, lenient_ip};

/// A text that is no address or range at all is another rule's to refuse.
pub(super) fn check(at: At) {
    if at.kubernetes().is_at_least(36) {
        at.check(|text| ambiguity(text.trim()));
    }
}

/// For the fields in which an update may keep a value that a create would refuse.
pub(super) fn check_if_new(at: At) {
    if at.kubernetes().is_at_least(36) && !at.is_in_old() {
        check(at);
    }
}

fn ambiguity(text: &str) -> Fault {
    if lenient_ip(text).is_none() && !is_cidr(text) {
        return None;
    }
    let (address, length) = text
        .split_once('/')
        .map_or((text, None), |(address, length)| (address, Some(length)));
    let is_padded = length.is_some_and(|length| length.len() > 1 && length.starts_with('0'));
    let Some(address) = address.parse::<IpAddr>().ok().filter(|_| !is_padded) else {
        return Some("may not have leading zeros");
    };
    if address.to_canonical() != address {
        return Some("may not be an IPv4 address in the form of an IPv6 one");
    }
    let range = IpNet::new(address, length?.parse().ok()?).ok()?;
    (range.trunc() != range).then_some("may not have bits set beyond its prefix length")
}
