//! The variables of `postBuild`, and their substitution in what was built.

use std::path::Path;

use serde_json::Value;

use super::objects::{Index, items, text};
use crate::render::blame::Tracer;
use crate::render::building::read;
use crate::render::envsubst::{self, Fault};
use crate::render::unit::{Object, Unit, Variable, Variables};

const OPT_OUT: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// A later source wins over an earlier one, and `substitute` over all.
pub(super) fn of(kustomization: Object, index: &Index, units: &[Unit]) -> Variables {
    let (post_build, mut variables) = (
        &kustomization.value(units)["spec"]["postBuild"],
        Variables::default(),
    );
    let mut holders: Vec<(Object, &[&str])> = Vec::new();
    for reference in items(&post_build["substituteFrom"]) {
        match index.find(reference, kustomization, units) {
            Some(source) => holders.extend([(source, &["data"][..]), (source, &["stringData"])]),
            None => variables.has_unseen_source = true,
        }
    }
    holders.push((kustomization, &["spec", "postBuild", "substitute"]));
    for holder @ (object, keys) in holders {
        let object = object.value(units);
        for (name, value) in keys
            .iter()
            .fold(object, |value, key| &value[key])
            .as_object()
            .into_iter()
            .flatten()
        {
            // A value that is no text is an error of its own object.
            let value = value
                .as_str()
                .filter(|value| object["kind"] != "Secret" && !value.starts_with("ENC["));
            variables.known.insert(
                name.clone(),
                Variable {
                    value: value.map(|value| value.replace('\n', "")),
                    holder,
                },
            );
        }
    }
    variables
}

/// Reads the unit's output, with its variables filled in. Flux fills them into the text, so a value can change its type.
pub(super) fn substitute(unit: &mut Unit, spec: &Value, cluster: &Path, tracer: &Tracer) {
    let variables = &unit.variables;
    let is_always = spec["postBuild"]["substituteStrategy"] == "Always";
    if variables.known.is_empty() && !variables.has_unseen_source && !is_always {
        return unit.read_output(cluster);
    }
    let invalid = variables
        .known
        .keys()
        .filter(|name| !envsubst::is_name(name));
    let invalid = Vec::from_iter(invalid.map(|name| {
        tracer.variable(variables, name).diagnostic(format!(
            "Flux refuses {name:?} as the name of a variable; use letters, digits and `_`"
        ))
    }));
    unit.faults.extend(invalid);
    let output = unit.output.clone();
    for written in output
        .strip_suffix('\n')
        .unwrap_or(&output)
        .split("\n---\n")
        .map(|document| format!("{document}\n"))
    {
        let (mut used, mut unset) = (Vec::new(), Vec::new());
        let filled = match opts_out(&written, cluster) {
            true => Ok(written),
            false => envsubst::expand(&written, &mut |name, has_default| {
                let value = unit.variables.value(name);
                used.push(name.to_owned());
                unset.extend((value.is_none() && !has_default).then(|| name.to_owned()));
                value.unwrap_or_default()
            }),
        };
        let filled = match filled {
            Ok(filled) => filled,
            Err(Fault { start }) => {
                let cause = format!(
                    "Flux cannot read the variable that starts with `{start}`; write `$${{` to keep it as text"
                );
                unit.faults
                    .push(tracer.text(unit, &start).diagnostic(cause));
                continue;
            }
        };
        match read(filled, cluster) {
            Ok(documents) => {
                for name in unset {
                    let cause = format!(
                        "the variable {name} is not set, so Flux fails or puts nothing here; set it, give it a default, or write `$${{{name}}}`"
                    );
                    unit.unset_variables.push((
                        unit.documents.len(),
                        tracer.text(unit, &format!("${{{name}")).diagnostic(cause),
                    ));
                }
                unit.documents.extend(documents);
            }
            Err(error) => {
                let has_marks = |name: &&String| {
                    unit.variables
                        .known
                        .get(*name)
                        .and_then(|variable| variable.value.as_ref())
                        .is_some_and(|value| value.contains(|c| ":#{}[]*&!|>'\"%@`".contains(c)))
                };
                let place = used
                    .iter()
                    .find(has_marks)
                    .map_or(unit.place.clone(), |name| {
                        tracer.variable(&unit.variables, name)
                    });
                unit.faults.push(place.diagnostic(format!(
                    "once Flux has filled in the variables, an object {}",
                    error.message()
                )));
            }
        }
    }
}

fn opts_out(document: &str, cluster: &Path) -> bool {
    let is_disabled = |object: &Value| {
        ["annotations", "labels"]
            .iter()
            .any(|list| text(&object["metadata"][list][OPT_OUT]) == "disabled")
    };
    document.contains(OPT_OUT)
        && read(document.to_owned(), cluster)
            .is_ok_and(|all| all.iter().any(|document| is_disabled(&document.value)))
}
