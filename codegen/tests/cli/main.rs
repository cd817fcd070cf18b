//! The `crd2rs` command, run as a user runs it.

mod applying;
mod built_in;
mod catalogue;
mod cluster;
mod derived;
mod diff;
mod errors;
mod exclude;
mod files;
mod folder;
mod frozen;
mod input;
mod installing;
#[cfg(target_os = "linux")]
mod kills;
mod listing;
mod lock;
mod names;
mod openapi;
mod provider;
mod publishing;
mod render;
mod reports;
mod repositories;
mod required_version;
mod review;
mod shared_names;
mod sources;
mod steering;
mod targets;
mod unchecked;
mod untidy;
mod updates;
mod validate;
mod writing;
mod yaml;
