//! IP addresses and CIDR ranges.

use std::net::IpAddr;

use ipnet::IpNet;

use super::Val::{Bool, Cidr, Int, Ip, Str};
use super::{Fault, Outcome, Val};
use crate::validate::message::excerpt;

pub(super) const NAMES: &[&str] = &[
    "cidr",
    "containsCIDR",
    "containsIP",
    "family",
    "ip",
    "ip.isCanonical",
    "isCIDR",
    "isGlobalUnicast",
    "isIP",
    "isLinkLocalMulticast",
    "isLinkLocalUnicast",
    "isLoopback",
    "isUnspecified",
    "masked",
    "prefixLength",
];

pub(super) fn call<'a>(name: &str, arguments: &[Val<'a>]) -> Outcome<'a> {
    Ok(match (name, arguments) {
        ("isIP", [Str(text)]) => Bool(address(text).is_ok()),
        ("ip", [Str(text)]) => Ip(address(text)?),
        ("ip.isCanonical", [Str(text)]) => Bool(address(text)?.to_string() == *text),
        ("family", [Ip(ip)]) => Int(if ip.is_ipv4() { 4 } else { 6 }),
        ("isLoopback", [Ip(ip)]) => Bool(ip.is_loopback()),
        ("isUnspecified", [Ip(ip)]) => Bool(ip.is_unspecified()),
        ("isLinkLocalUnicast", [Ip(ip)]) => Bool(is_link_local(ip)),
        ("isLinkLocalMulticast", [Ip(IpAddr::V4(ip))]) => {
            Bool(matches!(ip.octets(), [224, 0, 0, _]))
        }
        ("isLinkLocalMulticast", [Ip(IpAddr::V6(ip))]) => Bool(ip.segments()[0] & 0xff0f == 0xff02),
        ("isGlobalUnicast", [Ip(IpAddr::V4(ip))]) if ip.is_broadcast() => Bool(false),
        ("isGlobalUnicast", [Ip(ip)]) => Bool(
            !(ip.is_unspecified() || ip.is_loopback() || ip.is_multicast() || is_link_local(ip)),
        ),
        ("isCIDR", [Str(text)]) => Bool(range(text).is_ok()),
        ("cidr", [Str(text)]) => Cidr(range(text)?),
        ("ip", [Cidr(cidr)]) => Ip(cidr.addr()),
        ("masked", [Cidr(cidr)]) => Cidr(cidr.trunc()),
        ("prefixLength", [Cidr(cidr)]) => Int(cidr.prefix_len().into()),
        ("containsIP", [Cidr(cidr), Ip(ip)]) => Bool(cidr.contains(ip)),
        ("containsIP", [Cidr(cidr), Str(text)]) => Bool(cidr.contains(&address(text)?)),
        ("containsCIDR", [Cidr(cidr), Cidr(other)]) => Bool(cidr.contains(other)),
        ("containsCIDR", [Cidr(cidr), Str(text)]) => Bool(cidr.contains(&range(text)?)),
        _ => return Err(Fault::NoOverload),
    })
}

fn address(text: &str) -> Result<IpAddr, Fault> {
    let is_unmapped = |ip: &IpAddr| ip.to_canonical() == *ip;
    let ip = text.parse().ok().filter(is_unmapped);
    ip.ok_or_else(|| {
        Fault::about((
            "IP Address ",
            excerpt(text),
            " parse error during conversion from string",
        ))
    })
}

/// Stricter than `IpNet`'s parser, which allows leading zeros.
fn range(text: &str) -> Result<IpNet, Fault> {
    let network = text.split_once('/').and_then(|(ip, digits)| {
        let length = digits
            .parse()
            .ok()
            .filter(|length: &u8| length.to_string() == digits)?;
        IpNet::new(address(ip).ok()?, length).ok()
    });
    network.ok_or_else(|| {
        Fault::about((
            "network address ",
            excerpt(text),
            " parse error during conversion from string",
        ))
    })
}

fn is_link_local(ip: &IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}
