//! The targets that the parts judge.

use anyhow::{Result, ensure};

use crate::skipped::Skipped;

#[derive(Default)]
pub struct Targets {
    lines: Vec<String>,
    missed: Vec<String>,
    skipped: Skipped,
}

impl Targets {
    /// A figure that is not a number, as when nothing was measured, misses its target.
    pub fn at_most(&mut self, what: &str, figure: f64, limit: f64) {
        let met = figure <= limit;
        let verdict = if met { "met" } else { "MISSED" };
        let figure = (figure * 1e3).round() / 1e3;
        self.lines
            .push(format!("{verdict}: {what}: {figure}, at most {limit}"));
        if !met {
            self.missed.push(what.into());
        }
    }

    /// For a target that the manual shows to be out of reach. `limit` keeps the figure from getting worse.
    pub fn out_of_reach(&mut self, what: &str, figure: f64, target: f64, limit: f64) {
        match figure <= target {
            true => self.at_most(what, figure, target),
            false => self.at_most(
                &format!("{what}, which is SHORT of its target of {target}"),
                figure,
                limit,
            ),
        }
    }

    pub fn not_judged(&mut self, what: &str, why: &str) {
        self.skipped.add(Skipped::one(what, why));
    }

    /// Prints the verdicts, and fails if a target was missed.
    pub fn conclude(self) -> Result<Skipped> {
        println!("\n### Targets\n");
        for line in &self.lines {
            println!("- {line}");
        }
        ensure!(self.missed.is_empty(), "missed: {}", self.missed.join("; "));
        Ok(self.skipped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(figure: f64) -> bool {
        let mut targets = Targets::default();
        targets.at_most("ratio", figure, 0.1);
        targets.at_most("other", 0.0, 1.0);
        targets.conclude().is_ok()
    }

    #[test]
    fn one_miss_fails_the_run() {
        assert!(passes(0.1));
        assert!(!passes(0.1001));
        assert!(!passes(f64::NAN));
    }

    #[test]
    fn a_target_that_is_out_of_reach_is_named_and_has_a_limit() {
        let mut targets = Targets::default();
        for figure in [1.0, 1.1, 1.3] {
            targets.out_of_reach("ratio", figure, 1.0, 1.2);
        }
        assert_eq!(
            targets.lines,
            [
                "met: ratio: 1, at most 1",
                "met: ratio, which is SHORT of its target of 1: 1.1, at most 1.2",
                "MISSED: ratio, which is SHORT of its target of 1: 1.3, at most 1.2",
            ]
        );
        assert!(targets.conclude().is_err());
    }
}
