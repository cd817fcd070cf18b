//! The checksum of a value, whatever the order of its keys.

use serde_json::Value;
use sha2::{Digest, Sha256};

pub(super) fn checksum(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    Sha256::digest(sorted.to_string())
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
