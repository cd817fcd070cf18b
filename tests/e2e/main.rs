//! The tests that need a real API server. `cargo xtask e2e` starts one for each suite.

mod admission;
#[path = "../answers/mod.rs"]
mod answers;
mod applying;
mod built_in;
mod caches;
mod cluster;
mod deploy;
mod diff;
#[path = "../../runtime/tests/validate/format_cases.rs"]
mod format_cases;
mod inputs;
mod namespaces;
mod patches;
mod random;
mod requests;
mod server;
mod subject;
mod types;
mod validate;
