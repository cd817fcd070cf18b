//! How much input is too much. Each limit is well above real use; `docs/cli.md` lists them.

use serde_json::Value;

/// serde_json reads no deeper, so neither could `crd()` or a client.
pub(super) const DEPTH: usize = 127;

/// The memory for one file's values, and the part of it that YAML aliases may take.
pub(super) const MEMORY: usize = 1200 << 20;
pub(super) const ALIAS_MEMORY: usize = 256 << 20;

/// For one kind of an OpenAPI document, with its references replaced. A CronJob has 1,300.
pub(super) const SCHEMA_NODES: usize = 200_000;
/// The most memory that all the kinds of an OpenAPI document may take, with `$ref` followed.
pub(super) const INLINED_MEMORY: usize = 600 << 20;

/// The most that a value takes in memory beside its text, and what a mapping takes on top.
pub(super) const VALUE_WEIGHT: usize = 64;
pub(super) const MAPPING_WEIGHT: usize = 640;
pub(super) const DOCUMENT_WEIGHT: usize = 256;
/// A remark is held once for each reading of the file, and then as a message.
pub(super) const REMARK_WEIGHT: usize = 512;

/// What a mapping's next entry takes beside its key and value. The first ones share a block.
pub(super) fn entry_weight(index: usize) -> usize {
    if index < 11 { 0 } else { 128 }
}

pub(super) fn weight(value: &Value) -> usize {
    let entry = |(index, (key, value)): (usize, (&String, _))| {
        entry_weight(index) + VALUE_WEIGHT + key.len() + weight(value)
    };
    VALUE_WEIGHT
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(entries) => {
                MAPPING_WEIGHT + entries.iter().enumerate().map(entry).sum::<usize>()
            }
            _ => 0,
        }
}

pub(super) fn too_deep() -> String {
    format!("it is nested more than {DEPTH} levels deep")
}

pub(super) fn too_many_nodes() -> String {
    format!("with its references replaced, the kind has more than {SCHEMA_NODES} fields")
}

pub(super) fn too_large() -> String {
    format!(
        "its values would take more than {} MiB of memory; split the file",
        MEMORY >> 20
    )
}

pub(super) fn too_many_aliases() -> String {
    format!("its aliases expand to more than {} MiB", ALIAS_MEMORY >> 20)
}

pub(super) fn too_much_inlined() -> String {
    format!(
        "with their references replaced, the document's kinds would take more than {} MiB of \
         memory; choose some with `--kind`",
        INLINED_MEMORY >> 20
    )
}
