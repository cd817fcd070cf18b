//! Builds a unit's files, and reads what comes out.

use std::path::Path;

use super::blame::Tracer;
use super::builder::{Builder, Program};
use super::unit::Unit;
use crate::program::Failure;
use crate::source::document::{self, Document};
use crate::text::Text;
use crate::{Diagnostic, Error};

/// What Helm and Kustomize say when a template, a value or an object is not there.
const SIGNS_OF_A_GAP: [&str; 5] = [
    "no template",
    "nil pointer",
    "no matches for",
    "no resource matches",
    "nothing selected",
];

impl Unit {
    /// Fills in the output or the faults. It fails only if no build could run.
    pub(super) fn build(
        &mut self,
        program: Program,
        builder: &Builder,
        tracer: &Tracer,
    ) -> Result<(), Error> {
        if !self.faults.is_empty() {
            return Ok(());
        }
        self.elsewhere.extend(
            self.stage
                .missing_charts
                .iter()
                .map(|name| format!("the chart {name}, in {}", self.label)),
        );
        match builder.build(program, &self.stage) {
            Ok(output) => self.output = output,
            Err(Failure::Refused(said))
                if !self.stage.missing_charts.is_empty()
                    && SIGNS_OF_A_GAP.iter().any(|sign| said.contains(sign)) =>
            {
                self.elsewhere
                    .push(format!("{}, which needs it", self.label))
            }
            Err(Failure::Refused(said)) => self.faults.push(tracer.failure(self, &said)),
            Err(failure) => {
                return Err(self
                    .place
                    .diagnostic(format!("`--render`: {}", failure.text()))
                    .into());
            }
        }
        Ok(())
    }

    /// Takes the output as it is.
    pub(super) fn read_output(&mut self, cluster: &Path) {
        match read(self.output.to_string(), cluster) {
            Ok(documents) => self.documents = documents,
            Err(error) => self.faults.push(
                self.place
                    .diagnostic(format!("what it renders {}", error.message())),
            ),
        }
    }
}

/// The documents are named after their cluster's folder, so that each gets the nearest CRD.
pub(super) fn read(text: String, cluster: &Path) -> Result<Vec<Document>, Diagnostic> {
    document::split(Text {
        name: cluster.join("<rendered>"),
        text,
    })
}
