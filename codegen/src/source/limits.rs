//! How much input is too much. Each limit is well above real use; `docs/cli.md` lists them.

/// serde_json reads no deeper, so neither could `crd()` or a client.
pub(super) const DEPTH: usize = 127;

/// The memory for one file's values, and the part of it that YAML aliases may take.
pub(super) const MEMORY: usize = 1200 << 20;
pub(super) const ALIAS_MEMORY: usize = 256 << 20;

/// For one kind of an OpenAPI document, with its references replaced. A CronJob has 1,300.
pub(super) const SCHEMA_NODES: usize = 200_000;

/// Roughly what a value takes in memory beside its text, and what a mapping takes on top.
pub(super) const VALUE_WEIGHT: usize = 64;
pub(super) const MAPPING_WEIGHT: usize = 640;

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
