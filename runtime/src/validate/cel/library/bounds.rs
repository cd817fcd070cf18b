//! How much a function builds.

use super::Fault;

/// A bound on built strings and lists, far above what the server's cost limit allows.
const MAX_BUILT_BYTES: usize = 64 << 20;

pub(super) fn check_size<T>(count: usize) -> Result<(), Fault> {
    if count.saturating_mul(size_of::<T>()) > MAX_BUILT_BYTES {
        return Err(Fault::Unsupported("it builds too large a value".to_owned()));
    }
    Ok(())
}

/// Go's convention for a count: a negative one means all.
pub(super) fn limit(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}
