//! Tells generated code whether it goes with this runtime.

/// Each face of generated code starts with this. A macro fails before rustc looks up any name, so
/// its message comes first. Raise the number whenever a release changes what generated code calls.
#[doc(hidden)]
#[macro_export]
macro_rules! __require_interface {
    (2) => {};
    ($other:tt) => {
        ::core::compile_error!(
            "this code comes from another version of crd2rs than its crd2rs-runtime: run \
             `crd2rs gen` with the crd2rs of the runtime's version"
        );
    };
}
