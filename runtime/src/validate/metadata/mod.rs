//! `metadata`, which the server reads as `ObjectMeta` whatever the schema says.

mod embedded;
mod rules;
mod shape;

pub(super) use embedded::check_embedded;
pub(super) use rules::{NameRule, check_root, generate_name};
pub(super) use shape::decode;
