//! The further inputs that `cargo xtask release` gives a test.

use std::{env, fs};

use anyhow::Result;
use serde::de::DeserializeOwned;

/// Each line of JSON in the file that the variable names. There are none if it is not set.
pub fn lines<T: DeserializeOwned>(variable: &str) -> Result<Vec<T>> {
    let text = env::var_os(variable).map(fs::read_to_string).transpose()?;
    let text = text.unwrap_or_default();
    Ok(text
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}
