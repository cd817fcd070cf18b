//! Looks for an object that shows a change: one that the old CRD accepts and the new one refuses.

mod focus;
mod hints;
mod judge;
mod patterns;
mod prover;
mod repair;
mod samples;
mod scalars;
mod updates;

pub(super) use self::prover::Prover;
