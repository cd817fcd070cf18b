#[cfg(feature = "pkg_crossplane_io")]
pub mod lock;
