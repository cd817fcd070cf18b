/// The one that is there, if exactly one is.
pub fn only<T, const N: usize>(candidates: [Option<T>; N]) -> Option<T> {
    let mut present = candidates.into_iter().flatten();
    present.next().filter(|_| present.next().is_none())
}
