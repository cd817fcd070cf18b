//! Seeded random schemas, and values that mostly fit them.

pub mod schemas;
pub mod values;
