//! Reads JSON that may be nested past serde_json's limit of 128 levels.

use serde::de::DeserializeOwned;

/// A schema and a Terraform type take two levels for each nested field, so real ones pass the limit.
pub(crate) fn read<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    let mut json = serde_json::Deserializer::from_slice(json);
    json.disable_recursion_limit();
    T::deserialize(&mut json)
}
