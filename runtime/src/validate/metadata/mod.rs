//! `metadata`, which the server reads as `ObjectMeta` whatever the schema says.

mod names;
mod rules;
mod shape;

pub(super) use rules::{check_embedded, check_root, generate_name};
pub(super) use shape::decode;
