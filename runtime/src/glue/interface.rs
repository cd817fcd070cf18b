//! Tells generated code whether this runtime has what it calls.

/// Each face of generated code starts with this. A macro fails before rustc looks up any name, so
/// its message comes first. Add an arm when the generator starts to call something new.
#[doc(hidden)]
#[macro_export]
macro_rules! __require_interface {
    (1) => {};
    ($other:tt) => {
        ::core::compile_error!(
            "this code comes from a newer crd2rs than its crd2rs-runtime: run `cargo update \
             crd2rs-runtime`, or generate the code again with the crd2rs of the runtime's release"
        );
    };
}
