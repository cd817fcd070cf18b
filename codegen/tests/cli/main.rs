//! The `crd2rs` command, run as a user runs it.

mod diff;
mod errors;
mod files;
mod folder;
mod frozen;
mod input;
mod lock;
mod names;
mod openapi;
mod review;
mod steering;
mod untidy;
mod validate;
mod writing;
mod yaml;
