//! What a check left out. Its last line says so, so that a pass never hides a gap.

use std::fmt;

/// The parts that did not run, each with the reason.
#[derive(Default)]
#[must_use]
pub struct Skipped(Vec<String>);

impl Skipped {
    pub fn nothing() -> Self {
        Self::default()
    }

    pub fn one(what: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self(vec![format!("{what} ({why})")])
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

/// The verdict of a check in which nothing failed. `.ci/run` looks for the word `SKIPPED`.
impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_slice() {
            [] => f.write_str("ok"),
            parts => write!(f, "no failure, but SKIPPED {}", parts.join("; ")),
        }
    }
}

#[test]
fn only_a_whole_check_is_ok() {
    let mut skipped = Skipped::nothing();
    assert_eq!(skipped.to_string(), "ok");
    skipped.add(Skipped::one("the engine", "it is not on PATH"));
    assert_eq!(
        skipped.to_string(),
        "no failure, but SKIPPED the engine (it is not on PATH)"
    );
}
