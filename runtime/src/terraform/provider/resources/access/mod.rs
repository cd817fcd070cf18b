//! Which cluster the provider reaches, and as whom. The names are those of hashicorp/kubernetes.

mod attributes;
mod choice;
mod config;
#[cfg(test)]
mod tests;

pub(super) use self::attributes::{attributes, exec_block};
pub(super) use self::choice::Access;
