//! The validator's answers, which are those of kube-apiserver 1.34.

#![cfg(feature = "validate")]

mod api;
mod cel;
mod cost;
mod defaults;
mod format_cases;
mod formats;
mod metadata;
mod patterns;
mod random;
mod secrets;
mod structure;
mod support;
mod updates;
mod values;
