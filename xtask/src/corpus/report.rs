//! What the corpus check found, for one project or for all.

use std::fmt;

use crate::project::Origin;

/// A generator fault tends to fail every sample in the same way.
const FAILURES_SHOWN: usize = 10;

/// How many passed, of how many.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub passed: usize,
    pub of: usize,
}

impl Score {
    pub fn count(&mut self, passed: bool) {
        self.passed += usize::from(passed);
        self.of += 1;
    }

    fn add(&mut self, other: Self) {
        self.passed += other.passed;
        self.of += other.of;
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.passed, self.of))
    }
}

#[derive(Default)]
pub struct Report {
    pub compiled: Score,
    filled: Score,
    examples: Score,
    edited: Score,
    stored: Score,
    pub patches: Score,
    pub verdicts: Score,
    pub defaults: Score,
    pub structs: usize,
    pub enums: usize,
    pub longest_name: String,
    pub notes: Vec<String>,
    pub failures: Vec<String>,
}

impl Report {
    pub fn round_trips(&mut self, origin: Origin) -> &mut Score {
        match origin {
            Origin::Filled => &mut self.filled,
            Origin::Example => &mut self.examples,
            Origin::Edited => &mut self.edited,
            Origin::Stored => &mut self.stored,
        }
    }

    /// Adds a project's figures to these totals.
    pub fn add(&mut self, project: Self) {
        self.compiled.add(project.compiled);
        self.filled.add(project.filled);
        self.examples.add(project.examples);
        self.edited.add(project.edited);
        self.stored.add(project.stored);
        self.patches.add(project.patches);
        self.verdicts.add(project.verdicts);
        self.defaults.add(project.defaults);
        self.structs += project.structs;
        self.enums += project.enums;
        if length(&project.longest_name) > length(&self.longest_name) {
            self.longest_name = project.longest_name;
        }
    }

    pub fn print_heading(name_width: usize) {
        println!(
            "{:name_width$}        compiled  all fields  examples    edited    stored  verdicts  \
             structs  enums  longest name",
            "project"
        );
    }

    pub fn print_project(&self, name: &str, name_width: usize) {
        let verdict = if self.failures.is_empty() {
            "ok"
        } else {
            "FAIL"
        };
        println!(
            "{name:name_width$}  {verdict:4}  {:>8}  {:>10}  {:>8}  {:>8}  {:>8}  {:>8}  {:>7}  {:>5}  {:>12}",
            self.compiled,
            self.filled,
            self.examples,
            self.edited,
            self.stored,
            self.verdicts,
            self.structs,
            self.enums,
            length(&self.longest_name),
        );
        let failures = self.failures.iter().take(FAILURES_SHOWN);
        for line in self.notes.iter().chain(failures).flat_map(|s| s.lines()) {
            println!("    {line}");
        }
        if self.failures.len() > FAILURES_SHOWN {
            let hidden = self.failures.len() - FAILURES_SHOWN;
            println!("    and {hidden} more failures");
        }
    }

    pub fn print_totals(&self) {
        let name = &self.longest_name;
        let rows: [(&str, &dyn fmt::Display); 11] = [
            ("kinds compiled", &self.compiled),
            ("kinds that round-trip with every field", &self.filled),
            ("accepted examples that round-trip", &self.examples),
            ("accepted edits that round-trip", &self.edited),
            ("stored objects that round-trip", &self.stored),
            ("objects that round-trip as patches", &self.patches),
            ("verdicts that agree", &self.verdicts),
            ("defaults that equal the stored object", &self.defaults),
            ("structs", &self.structs),
            ("enums", &self.enums),
            ("longest type name", &format!("{} ({name})", length(name))),
        ];
        println!();
        for (label, value) in rows {
            println!("{label:40}{value}");
        }
    }
}

/// A name's length in characters.
pub fn length(name: &str) -> usize {
    name.chars().count()
}
