//! One project's way from CRDs to round-tripped objects.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use crd2rs::Generated;
use crd2rs_schema::{Schema, Type};
use serde_json::Value;

use super::compare::compare;
use super::report::{Report, length};
use crate::project::{KindId, Origin, Project, Sample, Schemas};
use crate::scratch::{Consumer, Purpose, RootType, Scratch, ScratchCrate};
use crate::{fill, workspace};

const LONGEST_NAME_ALLOWED: usize = 60;
const DIFFERENCES_SHOWN: usize = 3;

/// A project whose crate and consumer are written.
pub struct Trial {
    pub library: ScratchCrate,
    pub consumer: Consumer,
    purpose: Purpose,
    schemas: Schemas,
    samples: Vec<Sample>,
    kinds_with_a_type: usize,
}

impl Trial {
    /// Reads the project first, so that the report counts its kinds even if generating fails.
    pub fn prepare(
        project: &Project,
        scratch: &Scratch,
        purpose: Purpose,
        report: &mut Report,
    ) -> Result<Self> {
        let schemas = project.schemas()?;
        let filled = schemas.iter().map(|(kind, schema)| Sample {
            origin: Origin::Filled,
            label: format!("{kind} with every field"),
            object: fill::object(kind, schema),
        });
        let mut samples: Vec<_> = filled.chain(project.samples(&schemas)?).collect();
        samples.retain(|sample| {
            let schema = schemas.get(&KindId::of(&sample.object));
            let is_ill_typed = schema.is_some_and(|schema| {
                has_list_for_formatted_string(Schema::new(schema), &sample.object)
            });
            if is_ill_typed {
                report.notes.push(format!(
                    "left out: {} has a list for a string with a format",
                    sample.label
                ));
            }
            !is_ill_typed
        });
        report.compiled.of = schemas.len();
        for sample in &samples {
            report.round_trips(sample.origin).of += 1;
        }

        let library = scratch.place(&project.name);
        let generated = catch_unwind(AssertUnwindSafe(|| generate(project, &library, scratch)))
            .map_err(|_| anyhow!("the generator panicked"))??;
        record_summary(&generated, report);
        let roots = RootType::all(&generated);
        let mut kinds_with_a_type = 0;
        for kind in schemas.keys() {
            if roots.iter().any(|root| root.kind == *kind) {
                kinds_with_a_type += 1;
            } else {
                report.failures.push(format!("{kind} was not generated"));
            }
        }
        Ok(Self {
            consumer: Consumer::write(scratch, &library, &roots, purpose)?,
            purpose,
            library,
            schemas,
            samples,
            kinds_with_a_type,
        })
    }

    /// Sends every sample through the consumer, which must have been built.
    pub fn round_trip(&self, report: &mut Report) -> Result<()> {
        report.compiled.passed = self.kinds_with_a_type;
        let objects: Vec<_> = self.samples.iter().map(|sample| &sample.object).collect();
        for (sample, answer) in self.samples.iter().zip(self.consumer.round_trip(&objects)?) {
            match answer.and_then(|written| self.judge(sample, &written)) {
                Ok(()) => report.round_trips(sample.origin).passed += 1,
                Err(why) => report.failures.push(format!("{}: {why}", sample.label)),
            }
        }
        if self.purpose == Purpose::Patches {
            for (sample, answer) in self
                .samples
                .iter()
                .zip(self.consumer.answers("patch", &objects)?)
            {
                let outcome = answer.and_then(|written| self.judge(sample, &written));
                report.patches.count(outcome.is_ok());
                (report.failures).extend(
                    outcome
                        .err()
                        .map(|why| format!("{}, as a patch: {why}", sample.label)),
                );
            }
        }
        Ok(())
    }

    fn judge(&self, sample: &Sample, written: &str) -> Result<(), String> {
        let kind = KindId::of(&sample.object);
        let schema = self.schemas.get(&kind).ok_or("no CRD serves this kind")?;
        let comparison = compare(schema, &sample.object, written);
        let mut differences = comparison.differences;
        let count = differences.len();
        if count == 0 {
            return Ok(());
        }
        differences.truncate(DIFFERENCES_SHOWN);
        let first = differences.join("\n    ");
        Err(format!("differences: {count}\n    {first}"))
    }
}

fn generate(project: &Project, library: &ScratchCrate, scratch: &Scratch) -> Result<Generated> {
    let generator = (scratch.target.generator())
        .input(project.crds())
        .out(&library.library_dir)
        .crate_name(&library.library_package)
        .runtime(workspace::root().join("runtime"));
    let generated = generator.generate()?;
    generated.write()?;
    Ok(generated)
}

fn record_summary(generated: &Generated, report: &mut Report) {
    let summary = generated.summary();
    report.structs = summary.structs;
    report.enums = summary.enums;
    report.longest_name = summary.longest_name.clone();
    if length(&report.longest_name) > LONGEST_NAME_ALLOWED {
        report.failures.push(format!(
            "the type name {} is longer than {LONGEST_NAME_ALLOWED} characters",
            report.longest_name
        ));
    }
    // The scratch workspace starts from the project's own lock, whatever the target is.
    let is_of_the_lock = |file: &str| file.ends_with("Cargo.lock");
    let warnings = generated.warnings().iter();
    for warning in warnings.filter(|warning| !warning.file().is_some_and(is_of_the_lock)) {
        report.notes.push(format!("warning: {warning}"));
    }
}

/// kube-apiserver checks no type where a string has a format and the value is a list, so it stores
/// such a list. No typed client can read it.
fn has_list_for_formatted_string(schema: Schema, value: &Value) -> bool {
    let inside = |schema: Option<Schema>, value| {
        schema.is_some_and(|schema| has_list_for_formatted_string(schema, value))
    };
    match value {
        Value::Array(_) if schema.ty() == Some(Type::String) => schema.format().is_some(),
        Value::Array(items) => items.iter().any(|item| inside(schema.items(), item)),
        Value::Object(fields) => {
            (fields.iter()).any(|(name, value)| inside(schema.child(name), value))
        }
        _ => false,
    }
}
