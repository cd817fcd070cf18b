//! The code that `build.rs` generates from `tests/fixtures`, compiled once for all the tests.

#![deny(missing_docs)]

/// Schemas that trip generators up.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}

/// One small kind, whose code the snapshots pin.
pub mod small {
    include!(concat!(env!("OUT_DIR"), "/small.rs"));
}

/// The awkward schemas again, under the settings in `steered.toml`.
pub mod steered {
    include!(concat!(env!("OUT_DIR"), "/steered.rs"));
}
