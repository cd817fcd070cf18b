//! The forms of text in built-in kinds, by their names in `fields.txt`.

use crd2rs_schema::names::{self, Fault};

use crate::validate::Kubernetes;
use crate::validate::formats::{is_cidr, lenient_ip};

/// From this version on, a Service's name may start with a digit.
pub(super) const RELAXED_SERVICE_NAMES: u32 = 36;

pub(super) type Grammar = fn(&str, Kubernetes) -> Fault;

pub(super) fn named(name: &str) -> Option<Grammar> {
    Some(match name {
        "absolute" => |text, _| (!text.starts_with('/')).then_some("must start with '/'"),
        "annotation-key" => |text, _| names::qualified(&names::lowercase(text)),
        "cidr" => |text, _| (!is_cidr(text.trim())).then_some("must be a range such as 10.0.0.0/8"),
        "config-key" => |text, _| config_key(text),
        "driver" => |text, _| names::subdomain(&names::lowercase(text)),
        "env-name" => |text, _| {
            let is_plain = text
                .bytes()
                .all(|byte| (b' '..=b'~').contains(&byte) && byte != b'=');
            (!is_plain).then_some("must be printable ASCII without '='")
        },
        "file" => {
            |text, _| relative(text).or(text.starts_with("..").then_some("may not start with '..'"))
        }
        "header" => |text, _| {
            let is_plain = text
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
            (!is_plain).then_some("must be letters, digits and '-'")
        },
        "host" => |text, _| names::subdomain(text.strip_prefix("*.").unwrap_or(text)),
        "ip" => |text, _| ip(text),
        "kind" => |text, _| names::kind(text),
        "label" => |text, _| names::dns_label(text),
        "label-1035" => |text, _| names::dns1035_label(text),
        "label-value" => |text, _| names::label_value(text),
        "limit-type" => |text, _| {
            let is_known =
                text.contains('/') || ["Container", "PersistentVolumeClaim", "Pod"].contains(&text);
            names::qualified(text)
                .or((!is_known).then_some("must be Container, PersistentVolumeClaim or Pod"))
        },
        "no-backsteps" => |text, _| no_backsteps(text),
        "percentage" => |text, _| {
            percentage(text)
                .is_none()
                .then_some("must be an integer, or a percentage such as 25%")
        },
        "percentage-to-100" => |text, _| share(text),
        "port-name" => |text, _| port_name(text),
        "qualified" => |text, _| names::qualified(text),
        "relative" => |text, _| relative(text),
        "segment" => |text, _| names::path_segment(text),
        "service" => |text, kubernetes| match kubernetes.is_at_least(RELAXED_SERVICE_NAMES) {
            true => names::dns_label(text),
            false => names::dns1035_label(text),
        },
        "subdomain" => |text, _| names::subdomain(text),
        "three-part-name" => |text, _| {
            let is_short = text.split('.').count() < 3;
            names::subdomain(text)
                .or(is_short.then_some("must have at least three parts, such as check.example.com"))
        },
        _ => return None,
    })
}

pub(super) fn ip(text: &str) -> Fault {
    lenient_ip(text)
        .is_none()
        .then_some("must be an IP address")
}

/// The number before the `%`.
pub(super) fn percentage(text: &str) -> Option<f64> {
    let digits = text.strip_suffix('%')?;
    digits
        .parse()
        .ok()
        .filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn share(text: &str) -> Fault {
    percentage(text)
        .is_none_or(|share| share > 100.0)
        .then_some("must be an integer, or a percentage up to 100%")
}

fn config_key(key: &str) -> Fault {
    let is_plain = key
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    (!is_plain || !(1..=253).contains(&key.len()) || key == "." || key.starts_with("..")).then_some(
        "must be 1 to 253 letters, digits, '-', '_' and '.', and may not start with '..'",
    )
}

fn port_name(name: &str) -> Fault {
    let has_letter = name.bytes().any(|byte| byte.is_ascii_lowercase());
    (names::dns_label(name).is_some() || name.len() > 15 || name.contains("--") || !has_letter)
        .then_some("is no port name: that has at most 15 lowercase letters, digits and single inner '-', and at least one letter")
}

fn relative(path: &str) -> Fault {
    path.starts_with('/')
        .then_some("must be a relative path")
        .or(no_backsteps(path))
}

fn no_backsteps(path: &str) -> Fault {
    path.split('/')
        .any(|part| part == "..")
        .then_some("may not contain '..'")
}
