//! Keeps a project's copies of its sources: fetches one, and records it in the settings and the lock.

mod add;
mod conflicts;
mod opening;
mod ownership;
mod remove;
mod update;

pub(crate) use self::add::add;
pub(crate) use self::remove::remove;
pub(crate) use self::update::{Wanted, update};
