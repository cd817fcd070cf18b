//! ConfigMaps, Secrets and storage.

use base64::prelude::{BASE64_STANDARD, Engine};
use num_bigint::BigInt;
use serde_json::{Map, Value};

use crate::validate::Reason;
use crate::validate::built_in::cursor::At;
use crate::validate::message::aside;

const MAX_BYTES: usize = 1 << 20;

pub(super) fn config_map(at: At) {
    let (texts, bytes) = (at.get("data"), at.get("binaryData"));
    for (_, entry) in bytes
        .entries()
        .filter(|(key, _)| !texts.value[key].is_null())
    {
        entry.refuse(Reason::Duplicate, "is in `data` too");
    }
    check_size(texts, bytes);
}

pub(super) fn secret(at: At) {
    let (texts, bytes) = (at.get("stringData"), at.get("data"));
    check_size(texts, bytes);
    // `stringData` wins.
    let entry = |key| {
        if texts.get(key).value.is_null() {
            bytes.get(key)
        } else {
            texts.get(key)
        }
    };
    let is_missing = |key| entry(key).value.is_null();
    let demand = |key| {
        if is_missing(key) {
            entry(key).require("for this `type`");
        }
    };
    match at.get("type").text() {
        Some("kubernetes.io/tls") => ["tls.crt", "tls.key"].into_iter().for_each(demand),
        Some("kubernetes.io/ssh-auth") => entry("ssh-privatekey").require("for this `type`"),
        Some("kubernetes.io/basic-auth") if is_missing("username") => demand("password"),
        Some("kubernetes.io/service-account-token") => {
            at.at("metadata.annotations")
                .get("kubernetes.io/service-account.name")
                .require("for this `type`");
        }
        Some(sort @ ("kubernetes.io/dockercfg" | "kubernetes.io/dockerconfigjson")) => {
            let key = if sort.ends_with("json") {
                ".dockerconfigjson"
            } else {
                ".dockercfg"
            };
            demand(key);
            let json = match (texts.value[key].as_str(), bytes.value[key].as_str()) {
                (Some(text), _) => Some(text.as_bytes().to_vec()),
                (_, Some(encoded)) if texts.get(key).value.is_null() => {
                    BASE64_STANDARD.decode(encoded).ok()
                }
                _ => None,
            };
            // Go's reader also takes bytes that are not UTF-8.
            let is_object = |json: &[u8]| {
                serde_json::from_str::<Option<Map<String, Value>>>(&String::from_utf8_lossy(json))
                    .is_ok()
            };
            if json.is_some_and(|json| !is_object(&json)) {
                entry(key).invalid("must hold a JSON object");
            }
        }
        _ => {}
    }
}

fn check_size(texts: At, encoded: At) {
    let own = texts
        .entries()
        .filter_map(|(_, entry)| entry.text())
        .map(str::len);
    let others = encoded
        .entries()
        .filter(|(key, _)| texts.value[key].is_null())
        .filter_map(|(_, entry)| entry.text());
    let decoded =
        others.map(|text| text.bytes().filter(|byte| !b"=\r\n".contains(byte)).count() * 3 / 4);
    let size: usize = own.chain(decoded).sum();
    if size > MAX_BYTES {
        texts.root().refuse(
            Reason::TooLong,
            (
                format_args!("may hold at most {MAX_BYTES} bytes"),
                aside(format_args!(", not {size}")),
            ),
        );
    }
}

pub(super) fn claim(spec: At) {
    let size = spec.at("resources.requests.storage");
    if size.value.is_null() {
        size.require("");
    } else if size.quantity().is_some_and(|size| size <= BigInt::ZERO) {
        size.invalid("must be more than 0");
    }
}

pub(super) fn volume(spec: At) {
    if spec.get("capacity").is_set() {
        spec.at("capacity.storage").require("");
    }
    if spec.get("local").is_set() {
        spec.get("nodeAffinity").require("for a local volume");
    }
}
