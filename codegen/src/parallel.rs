//! Work that the command spreads over the cores. A build script does it in turn, because compiling
//! rayon would take longer than the threads save.

#[cfg(feature = "cli")]
pub(crate) use rayon::join;

#[cfg(not(feature = "cli"))]
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    (first(), second())
}

/// The results are in the order of the items.
pub(crate) fn map<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(feature = "cli")]
    {
        use rayon::prelude::*;
        items.par_iter().map(work).collect()
    }
    #[cfg(not(feature = "cli"))]
    items.iter().map(work).collect()
}
