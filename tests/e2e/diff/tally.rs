//! Runs `diff` on upgrades, and looks for breaks that it did not report.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use crd2rs_runtime::validate::{Reason, Step, Validator, Violation};
use crd2rs_schema::{FieldPath, Schema, Segment};
use fastrand::Rng;
use serde_json::{Value, json};

use super::confirm::{self, Proof};
use super::objects;

const OBJECTS_FOR_A_CHANGE: usize = 100;
const SHARE_WITH_AN_EXAMPLE: f64 = 0.8;

#[derive(Default)]
pub struct Tally {
    /// It keeps this tally's CRDs apart from another's on the server.
    label: &'static str,
    changed: usize,
    shown: usize,
    missed: Vec<String>,
    breaking: usize,
    proofs: Vec<Proof>,
}

impl Tally {
    pub fn new(label: &'static str) -> Self {
        Self {
            label,
            ..Self::default()
        }
    }

    pub fn add(&mut self, upgrade: &str, [old, new]: [Vec<Value>; 2]) -> Result<()> {
        let findings = diff([&old, &new])?;
        for before in &old {
            let is_same = |crd: &&Value| crd["metadata"]["name"] == before["metadata"]["name"];
            let Some(after) = new.iter().find(is_same) else {
                continue;
            };
            let spec = &before["spec"];
            for version in spec["versions"].as_array().unwrap() {
                let subject = [&spec["group"], &spec["names"]["kind"], &version["name"]];
                let is_about = |finding: &&Value| {
                    ["group", "kind", "version"].map(|key| &finding[key]) == subject
                };
                let findings = Vec::from_iter(findings.iter().filter(is_about));
                self.add_version(upgrade, [before, after], &version["name"], &findings)?;
            }
        }
        Ok(())
    }

    fn add_version(
        &mut self,
        upgrade: &str,
        crds: [&Value; 2],
        version: &Value,
        findings: &[&Value],
    ) -> Result<()> {
        let [Some(old), Some(new)] = crds.map(|crd| {
            let mut all = crd["spec"]["versions"].as_array()?.iter();
            let found = all.find(|entry| entry["name"] == *version && entry["served"] == true)?;
            Some(Schema::new(&found["schema"]["openAPIV3Schema"]))
        }) else {
            return Ok(());
        };
        let (version, spec) = (version.as_str().unwrap(), &crds[0]["spec"]);
        let at = |levels: &[&str]| {
            Vec::from_iter(findings.iter().filter(|finding| {
                let [level, change, path] =
                    ["level", "change", "path"].map(|key| finding[key].as_str().unwrap());
                levels.contains(&level) && !path.is_empty() && !change.starts_with("rust-")
            }))
        };
        let (breaking, flagged) = (at(&["breaking"]), at(&["breaking", "notice"]));
        self.breaking += breaking.len();
        let examples = Vec::from_iter(
            findings
                .iter()
                .filter_map(|finding| finding.get("example").cloned()),
        );
        if !examples.is_empty() {
            let crds = crds.map(Value::clone);
            self.proofs.push(Proof {
                upgrade: upgrade.to_owned(),
                crds,
                version: version.to_owned(),
                examples,
            });
        }

        let validators = [
            Validator::new(crds[0], version)?,
            Validator::new(crds[1], version)?,
        ];
        let (rng, mut paths) = (&mut Rng::with_seed(0), Vec::new());
        objects::changed(old, Some(new), FieldPath::default(), &mut paths);
        self.changed += paths.len();
        for path in paths {
            let mut is_shown = false;
            for _ in 0..OBJECTS_FOR_A_CHANGE {
                let mut object = objects::towards(old, path.segments(), rng);
                if !object.is_object() {
                    continue;
                }
                object["apiVersion"] =
                    format!("{}/{version}", spec["group"].as_str().unwrap()).into();
                object["kind"] = spec["names"]["kind"].clone();
                object["metadata"] = json!({"name": "a"});
                let (Ok(warnings), Err(invalid)) = validators
                    .each_ref()
                    .map(|one| one.validate(&object))
                    .into()
                else {
                    continue;
                };
                if warnings
                    .iter()
                    .any(|warning| warning.reason() == Reason::NotChecked)
                {
                    continue;
                }
                is_shown = true;
                let mut errors = invalid
                    .errors()
                    .iter()
                    .filter(|error| error.reason() != Reason::NotChecked);
                // Nobody writes such an object, so a notice is enough.
                let enough = if objects::uses_a_gap(&object, old) {
                    &flagged
                } else {
                    &breaking
                };
                let is_reported = |error: &Violation| {
                    let blamed = schema_path(old, error.path().steps());
                    let mut reported = enough
                        .iter()
                        .map(|finding| FieldPath::parse(finding["path"].as_str().unwrap()));
                    // A rule blames its own node for a change further in.
                    reported.any(|found| is_on_the_way(&found, &blamed))
                };
                if !errors.any(is_reported) {
                    let [from, to] = [old, new].map(|root| {
                        root.at(&path)
                            .map(|node| node.value().to_string())
                            .unwrap_or_default()
                    });
                    self.missed.push(format!("{upgrade}: {path}\n  from {from:.600}\n  to {to:.600}\n  {:.600}\n  {invalid}", object.to_string()));
                    break;
                }
            }
            self.shown += usize::from(is_shown);
        }
        Ok(())
    }

    pub async fn conclude(self) -> Result<()> {
        let Self {
            label,
            changed,
            shown,
            missed,
            breaking,
            proofs,
        } = self;
        let examples: usize = proofs.iter().map(|proof| proof.examples.len()).sum();
        let disputed = confirm::disputed(label, &proofs).await?;
        println!(
            "{label}: {changed} changed nodes, {shown} shown to break, {} missed; {breaking} breaking \
             findings, {examples} examples, {} disputed by the server",
            missed.len(),
            disputed.len()
        );
        ensure!(
            missed.is_empty() && disputed.is_empty(),
            "{}",
            [missed, disputed].concat().join("\n")
        );
        ensure!(shown > 0, "no object shows a break");
        ensure!(
            examples as f64 >= breaking as f64 * SHARE_WITH_AN_EXAMPLE,
            "too few examples"
        );
        Ok(())
    }
}

fn diff(crds: [&[Value]; 2]) -> Result<Vec<Value>> {
    let program = env::var_os("CRD2RS_E2E_PROGRAM").context("run this with `cargo xtask e2e`")?;
    let folder = tempfile::tempdir()?;
    for (name, items) in ["old.json", "new.json"].into_iter().zip(crds) {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": items});
        std::fs::write(folder.path().join(name), list.to_string())?;
    }
    let mut command = Command::new(program);
    let output = command
        .current_dir(&folder)
        .args(["diff", "old.json", "new.json", "--format=json"])
        .output()?;
    ensure!(
        output.status.success() || !output.stdout.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?)
}

/// The place of an error, as a finding spells it.
fn schema_path(root: Schema, steps: &[Step]) -> FieldPath {
    steps
        .iter()
        .fold(FieldPath::default(), |path, step| match step {
            Step::Key(key) => match root.at(&path) {
                Some(node) if node.property(key).is_none() && node.values().is_some() => {
                    path.then(Segment::Values)
                }
                _ => path.field(key),
            },
            _ => path.then(Segment::Items),
        })
}

/// Whether one path leads through the other. `{}` stands for any field.
fn is_on_the_way(a: &FieldPath, b: &FieldPath) -> bool {
    let mut pairs = a.segments().iter().zip(b.segments());
    pairs.all(|(a, b)| a == b || [a, b].contains(&&Segment::Values))
}
