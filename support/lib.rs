//! The module `support` of generated code, with every part that an output can have.

#![expect(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "only generated code uses it"
)]

/// The types that generated fields use.
#[path = "../codegen/support/mod.rs"]
pub mod support;
