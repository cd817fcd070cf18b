//! The `crd2rs` command, run as a user runs it.

mod built_in;
mod derived;
mod diff;
mod errors;
mod exclude;
mod files;
mod folder;
mod frozen;
mod input;
mod lock;
mod names;
mod openapi;
mod provider;
mod publishing;
mod reports;
mod repositories;
mod review;
mod sources;
mod steering;
mod targets;
mod untidy;
mod validate;
mod writing;
mod yaml;
