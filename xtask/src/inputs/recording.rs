//! Records what a real API server says to a project's examples, and to seeded edits of them.
//!
//! A line of `verdicts.jsonl` has the example's file as `source`, the `edit` or `"none"`, the `object`
//! that was sent, and whether it was `accepted`. It then has the object as `stored` without its
//! metadata, or the server's `causes`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail};
use crd2rs_schema::CrdView;
use fastrand::Rng;
use random_crds::slips;
use serde_json::{Value, json};

use crate::cluster::{Api, Cluster};
use crate::fill;
use crate::project::{self, KindId, Project};

const SEED: u64 = 1;
const EDITS: usize = 120;
/// Each edit repeats its whole object in the file.
const EDITED_BYTES: usize = 6000;

struct Served {
    collection: String,
    is_namespaced: bool,
    /// An object of the kind with every field set.
    filled: Value,
}

struct Recorder {
    api: Api,
    kinds: BTreeMap<KindId, Served>,
    lines: String,
}

/// Writes the `verdicts.jsonl` of the project in `folder`, with a server of its own.
pub fn record(folder: &Path) -> Result<()> {
    let (cluster, project) = (
        Cluster::start()?,
        project::find(&[folder.to_owned()])?.remove(0),
    );
    let mut recorder = Recorder::new(&cluster, &project)?;
    let mut accepted = Vec::new();
    for (file, mut object) in project.examples()? {
        let Some(kind) = recorder.kinds.get(&KindId::of(&object)) else {
            continue;
        };
        object["metadata"] =
            json!({"name": object["metadata"]["name"].as_str().unwrap_or("example")});
        if kind.is_namespaced {
            object["metadata"]["namespace"] = "default".into();
        }
        let source = file.file_name().unwrap_or_default().display().to_string();
        if recorder.ask(&source, "none", &object)? && object.to_string().len() < EDITED_BYTES {
            accepted.push((source, object));
        }
    }
    let rng = &mut Rng::with_seed(SEED);
    for (source, object) in accepted.iter().cycle().take(EDITS) {
        let edit = match rng.u8(..3) {
            0 => slips::addition(object, &recorder.kinds[&KindId::of(object)].filled, rng),
            _ => slips::random(object, rng),
        };
        // Another namespace would be refused before the object is read.
        if let Some(edit) = edit.filter(|edit| edit.object["metadata"] == object["metadata"]) {
            recorder.ask(
                source,
                &format!("{} at {}", edit.change, edit.place),
                &edit.object,
            )?;
        }
    }
    Ok(fs_err::write(
        folder.join("verdicts.jsonl"),
        recorder.lines,
    )?)
}

impl Recorder {
    fn new(cluster: &Cluster, project: &Project) -> Result<Self> {
        let (api, schemas, mut kinds) = (cluster.api()?, project.schemas()?, BTreeMap::new());
        for (mut crd, served) in project.definitions()? {
            // No webhook runs here.
            crd["spec"]["conversion"] = json!({"strategy": "None"});
            let (status, answer) = api.post(
                "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                &crd,
            )?;
            let view = CrdView::new(&crd);
            if status != 201 {
                eprintln!(
                    "{} has no verdicts: {:.200}",
                    view.name(),
                    answer["message"].to_string()
                );
                continue;
            }
            for kind in served {
                let scope = if view.is_namespaced() {
                    "namespaces/default/"
                } else {
                    ""
                };
                let served = Served {
                    collection: format!("/apis/{}/{scope}{}", kind.api_version, view.plural()),
                    is_namespaced: view.is_namespaced(),
                    filled: fill::object(&kind, &schemas[&kind]),
                };
                kinds.insert(kind, served);
            }
        }
        cluster.wait_for_crds()?;
        let lines = String::new();
        Ok(Self { api, kinds, lines })
    }

    /// Records the answer to a strict dry run, and says whether the object was accepted.
    fn ask(&mut self, source: &str, edit: &str, object: &Value) -> Result<bool> {
        let Some(kind) = self.kinds.get(&KindId::of(object)) else {
            return Ok(false);
        };
        let url = format!("{}?dryRun=All&fieldValidation=Strict", kind.collection);
        let (status, mut answer) = self.api.post(&url, object)?;
        let mut line =
            json!({"source": source, "edit": edit, "object": object, "accepted": status == 201});
        match status {
            201 => {
                answer
                    .as_object_mut()
                    .map(|fields| fields.remove("metadata"));
                line["stored"] = answer;
            }
            400 | 422 if answer["details"]["causes"].is_array() => {
                line["causes"] = answer["details"]["causes"].take()
            }
            400 | 422 => line["causes"] = json!([{"message": answer["message"]}]),
            _ => bail!(
                "{source}, edit: {edit}: the server answers {status}: {}",
                answer["message"]
            ),
        }
        writeln!(self.lines, "{line}")?;
        Ok(status == 201)
    }
}
