//! The code that `build.rs` generates from `tests/fixtures`, compiled once for all the tests.

#[cfg(doctest)]
mod manual;

/// Schemas that trip generators up.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}

/// Built-in kinds, from the server of an end-to-end test.
#[cfg(built_in)]
pub mod built_in {
    include!(env!("CRD2RS_E2E_BUILT_IN"));
}

/// A kind whose two versions need a webhook.
pub mod caches {
    include!(concat!(env!("OUT_DIR"), "/caches.rs"));
}

/// Schemas that allow more, or less, than they seem to.
pub mod loose {
    include!(concat!(env!("OUT_DIR"), "/loose.rs"));
}

/// Every sort of holder for unknown fields.
pub mod nested {
    include!(concat!(env!("OUT_DIR"), "/nested.rs"));
}

/// A kind from an OpenAPI document.
pub mod published {
    include!(concat!(env!("OUT_DIR"), "/published.rs"));
}

/// What a controller's author meets: patches, conditions, choices and rules.
pub mod pumps {
    include!(concat!(env!("OUT_DIR"), "/pumps.rs"));
}

/// Nodes that can be read in more than one way.
pub mod readings {
    include!(concat!(env!("OUT_DIR"), "/readings.rs"));
}

/// One small kind, whose code the snapshots pin.
pub mod small {
    include!(concat!(env!("OUT_DIR"), "/small.rs"));
}

/// The awkward schemas again, under the settings in `steered.toml`.
pub mod steered {
    include!(concat!(env!("OUT_DIR"), "/steered.rs"));
}

/// A struct with more than 64 fields.
pub mod wide {
    include!(concat!(env!("OUT_DIR"), "/wide.rs"));
}
