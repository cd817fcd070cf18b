//! Parsing and writing JSON, beside the last release.

use anyhow::{Context, Result};
use crd2rs_schema::{Form, Schema};
use serde_json::Value;

use super::builder::Build;
use super::ours::{self, Written};
use super::previous::GROWTH_ALLOWED;
use super::release::chosen_projects;
use super::shared::Bench;
use super::speed::{self, GROUPS, STEPS, Speed};
use super::table::Table;
use crate::binary::Binary;
use crate::project::{KindId, Project};
use crate::released;
use crate::scratch::Profile;

/// The release drops these fields, so it does less work, and they have no target.
const WITH_UNKNOWN_FIELDS: [(&str, usize); 2] = [
    ("examples, one unknown field in spec", 1),
    ("examples, one in every struct", usize::MAX),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    let (release, mut totals) = (
        Binary::of_the_release(Profile::Release)?,
        [Speed::default(); 4],
    );
    for project in chosen_projects(bench.options)? {
        let speeds = measure(bench, &release, &project).with_context(|| project.name.clone())?;
        totals
            .iter_mut()
            .zip(speeds)
            .for_each(|(total, speed)| total.add(speed));
    }
    let table = Table::start(
        "JSON speed beside the last release",
        "objects",
        &Speed::columns(released::COMMIT),
    );
    let names = GROUPS
        .into_iter()
        .chain(WITH_UNKNOWN_FIELDS.map(|(name, _)| name));
    names
        .zip(totals)
        .for_each(|(name, total)| table.row(name, &total.cells()));
    for (
        group,
        Speed {
            times: [old, new], ..
        },
    ) in GROUPS.into_iter().zip(totals)
    {
        for (step, name) in STEPS.into_iter().enumerate() {
            let what = format!(
                "time to {name} {group} as a multiple of {}'s",
                released::COMMIT
            );
            bench
                .targets
                .at_most(&what, new[step] as f64 / old[step] as f64, GROWTH_ALLOWED);
        }
    }
    Ok(())
}

fn measure(bench: &Bench, release: &Binary, project: &Project) -> Result<Vec<Speed>> {
    let builder = &bench.builder;
    let crates = [
        ours::write_with(release, &builder.scratch, project)?,
        ours::write(&builder.scratch, project, &[])?,
    ];
    let crates = crates.map(|written| Written {
        consumer: written.consumer.built_with(Profile::Release),
        ..written
    });
    let builds = crates
        .each_ref()
        .map(|written| Build::plain(&written.library, Profile::Release));
    builds
        .into_iter()
        .try_for_each(|build| builder.time(build).map(drop))?;

    let (mut speeds, schemas) = (
        speed::measure(project, crates.each_ref())?.to_vec(),
        project.schemas()?,
    );
    let [originals, _] = speed::groups(project, &schemas)?;
    for (_, levels) in WITH_UNKNOWN_FIELDS {
        let mut examples = originals.clone();
        for example in &mut examples {
            let root = Schema::new(&schemas[&KindId::of(example)]);
            if let (Some(spec), Some(schema)) = (example.get_mut("spec"), root.property("spec")) {
                add_unknown_fields(spec, schema, levels);
            }
        }
        speeds.push(speed::race(&Vec::from_iter(&examples), crates.each_ref())?);
    }
    builds
        .into_iter()
        .try_for_each(|build| builder.clean(build))?;
    Ok(speeds)
}

fn add_unknown_fields(value: &mut Value, schema: Schema, levels: usize) {
    match (value, schema.form(), levels.checked_sub(1)) {
        (Value::Array(items), Form::List(item), Some(below)) => {
            items
                .iter_mut()
                .for_each(|one| add_unknown_fields(one, item, below));
        }
        (Value::Object(fields), Form::Object, Some(below)) => {
            for (name, field) in fields.iter_mut() {
                add_unknown_fields(
                    field,
                    schema.child(name).unwrap_or_else(Schema::anything),
                    below,
                );
            }
            fields.insert("fromANewerRelease".into(), "a value".into());
        }
        _ => {}
    }
}
