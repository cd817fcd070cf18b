//! The requests that change one object. Each names the version of the object that it was worked out from.

use crd2rs_schema::Schema;
use kube::api::{Api, DynamicObject, Patch, PatchParams};
use kube::core::Status;
use serde_json::{Value, json};

use super::edit::{self, Change, Edit, Guide, Manager, Staying};
use crate::deploy::{LOST_VERSION, Object, lacks_kind};

/// How many holders around a refused field are searched for a default that blocks it.
const HOLDERS: usize = 2;

pub(super) struct Update<'a> {
    pub object: &'a Object,
    pub change: Change<'a>,
    pub schema: Schema<'a>,
    pub uid: &'a str,
    pub manager: Manager<'a>,
    /// The manager of the last apply.
    pub earlier_manager: Option<&'a str>,
    pub force: bool,
    /// Whether every request is a dry run.
    pub is_rehearsal: bool,
}

pub(super) struct Written {
    /// The object as it was, unless it is new.
    pub found: Option<Value>,
    pub live: Value,
    pub staying: Vec<Staying>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Real,
    DryRun,
}

impl Update<'_> {
    /// `None` if the object is gone.
    pub async fn attempt(&self, api: &Api<DynamicObject>) -> kube::Result<Option<Written>> {
        let found = match api.get(&self.object.id.name).await {
            Err(kube::Error::Api(status)) if status.code == 404 && !lacks_kind(&status) => {
                return Ok(None);
            }
            answer => json!(answer?),
        };
        if found["metadata"]["uid"] != self.uid {
            return Ok(None);
        }
        // Without this, a manager with a new name would conflict with its old one.
        let hand_over = |entry: &mut Value| {
            if entry["operation"] == "Apply" && entry["manager"].as_str() == self.earlier_manager {
                entry["manager"] = self.manager.name.into();
            }
        };
        let live = self
            .edit_owners(api, found.clone(), |entries| {
                entries.iter_mut().for_each(hand_over)
            })
            .await?;
        let outcome = self.write(api, &live).await;
        let lost_version = match &outcome {
            Err(kube::Error::Api(status)) => status.message.split_once(LOST_VERSION),
            _ => None,
        };
        let (live, staying) = match lost_version {
            // An owner that is recorded for a version which the CRD has lost blocks every apply.
            Some((_, lost)) => {
                let rename = |entries: &mut Vec<Value>| {
                    let lost = entries.iter_mut().filter(|entry| {
                        entry["apiVersion"].as_str() == lost.split_whitespace().next()
                    });
                    lost.for_each(|entry| {
                        entry["apiVersion"] = self.object.resource.api_version.clone().into()
                    });
                };
                self.write(api, &self.edit_owners(api, live, rename).await?)
                    .await?
            }
            None => outcome?,
        };
        Ok(Some(Written {
            found: Some(found),
            live,
            staying,
        }))
    }

    async fn write(
        &self,
        api: &Api<DynamicObject>,
        live: &Value,
    ) -> kube::Result<(Value, Vec<Staying>)> {
        let guide = Guide::new(self.schema, live, self.manager);
        let edit = Edit::new(self.change, live, &guide);
        let outcome = match &edit.claim {
            _ if edit.needs_rewrite => self.rewrite_and_apply(api, live, &edit).await,
            Some(claim) => self.apply(api, live, claim, Mode::Real).await,
            None => Ok(live.clone()),
        };
        let refusal = match outcome {
            Err(kube::Error::Api(status)) if status.code == 422 => status,
            outcome => return Ok((outcome?, edit.staying)),
        };
        for scope in scopes(&refusal) {
            let bare = edit::without_suspects(self.change, live, &guide, &scope);
            // They are defaults if the server would put them all back.
            let content = |object: &Value| {
                object.as_object().map(|fields| {
                    Vec::from_iter(
                        fields
                            .clone()
                            .into_iter()
                            .filter(|(key, _)| key != "metadata"),
                    )
                })
            };
            if bare == *live
                || !self
                    .rewrite(api, live, &bare, Mode::DryRun)
                    .await
                    .is_ok_and(|filled| content(&filled) == content(live))
            {
                continue;
            }
            match self
                .rewrite_and_apply(api, live, &Edit::new(self.change, &bare, &guide))
                .await
            {
                Err(kube::Error::Api(status)) if status.code == 422 => {}
                outcome => return Ok((outcome?, edit.staying)),
            }
        }
        Err(kube::Error::Api(refusal))
    }

    /// Makes the whole change in one request. The apply that follows only records the owner.
    async fn rewrite_and_apply(
        &self,
        api: &Api<DynamicObject>,
        live: &Value,
        edit: &Edit,
    ) -> kube::Result<Value> {
        let Some(claim) = &edit.claim else {
            return self.rewrite(api, live, &edit.result, Mode::Real).await;
        };
        // A rewrite knows no conflicts, and the server reports them before it validates.
        match self.apply(api, live, claim, Mode::DryRun).await {
            Err(kube::Error::Api(status)) if status.code == 422 => {}
            outcome => drop(outcome?),
        }
        let rewritten = self.rewrite(api, live, &edit.result, Mode::Real).await?;
        if self.is_rehearsal {
            return Ok(rewritten);
        }
        let applied = self.apply(api, &rewritten, claim, Mode::Real).await?;
        let is_rewrite = |entry: &Value| {
            entry["manager"] == self.manager.name
                && entry["operation"] == "Update"
                && entry["subresource"].is_null()
        };
        let tidied = self
            .edit_owners(api, applied.clone(), |entries| {
                entries.retain(|entry| !is_rewrite(entry))
            })
            .await;
        // Such an entry does no harm if it stays.
        Ok(tidied.unwrap_or(applied))
    }

    async fn apply(
        &self,
        api: &Api<DynamicObject>,
        live: &Value,
        claim: &Value,
        mode: Mode,
    ) -> kube::Result<Value> {
        let (name, mut body) = (&self.object.id.name, claim.clone());
        for key in ["apiVersion", "kind"] {
            body[key] = live[key].clone();
        }
        for key in ["name", "uid", "resourceVersion"] {
            body["metadata"][key] = live["metadata"][key].clone();
        }
        let send = async |force| {
            let params = PatchParams {
                force,
                ..self.params(mode)
            };
            Ok(json!(api.patch(name, &params, &Patch::Apply(&body)).await?))
        };
        let mut conflict = match send(self.force).await {
            Err(kube::Error::Api(status)) if rivals(&status).next().is_some() => status,
            outcome => return outcome,
        };
        if rivals(&conflict).all(|rival| self.manager.succeeds(rival)) {
            return send(true).await;
        }
        // The server reports a conflict before a stale version. Without its causes, it is tried again.
        if json!(api.get(name).await?.metadata.resource_version)
            != live["metadata"]["resourceVersion"]
        {
            conflict.details = None;
        }
        Err(kube::Error::Api(conflict))
    }

    /// Replaces the top-level fields and the parts of `metadata` in which `result` differs from `live`.
    async fn rewrite(
        &self,
        api: &Api<DynamicObject>,
        live: &Value,
        result: &Value,
        mode: Mode,
    ) -> kube::Result<Value> {
        let mut steps = Vec::new();
        for (holder, old, new) in [
            ("", live, result),
            ("/metadata", &live["metadata"], &result["metadata"]),
        ] {
            let keys = [old, new]
                .into_iter()
                .filter_map(Value::as_object)
                .flat_map(|fields| fields.keys());
            for key in std::collections::BTreeSet::from_iter(keys)
                .into_iter()
                .filter(|key| *key != "metadata")
            {
                let path = format!("{holder}/{}", key.replace('~', "~0").replace('/', "~1"));
                match new.get(key) {
                    // So that the step cannot fail on a newer object before its version does.
                    None => steps.extend([
                        json!({"op": "add", "path": path, "value": null}),
                        json!({"op": "remove", "path": path}),
                    ]),
                    Some(value)
                        if old.get(key) != Some(value)
                            || matches!(&*path, "/metadata/uid" | "/metadata/resourceVersion") =>
                    {
                        steps.push(json!({"op": "add", "path": path, "value": value}));
                    }
                    Some(_) => {}
                }
            }
        }
        let patch = Patch::<()>::Json(
            serde_json::from_value(steps.into()).map_err(kube::Error::SerdeError)?,
        );
        Ok(json!(
            api.patch(&self.object.id.name, &self.params(mode), &patch)
                .await?
        ))
    }

    async fn edit_owners(
        &self,
        api: &Api<DynamicObject>,
        live: Value,
        edit: impl FnOnce(&mut Vec<Value>),
    ) -> kube::Result<Value> {
        let mut edited = live.clone();
        edited
            .pointer_mut("/metadata/managedFields")
            .and_then(Value::as_array_mut)
            .map(edit);
        match edited == live {
            true => Ok(live),
            false => self.rewrite(api, &live, &edited, Mode::Real).await,
        }
    }

    fn params(&self, mode: Mode) -> PatchParams {
        PatchParams {
            dry_run: self.is_rehearsal || mode == Mode::DryRun,
            ..PatchParams::apply(self.manager.name).validation_strict()
        }
    }
}

/// What the server would make of the whole object, whoever owns its fields. It stores nothing.
pub(super) async fn rehearse(
    api: &Api<DynamicObject>,
    object: &Object,
    uid: &str,
    manager: &str,
) -> kube::Result<Value> {
    let mut body = object.body_to_apply().into_owned();
    body["metadata"]["uid"] = uid.into();
    let params = PatchParams::apply(manager)
        .validation_strict()
        .force()
        .dry_run();
    Ok(json!(
        api.patch(&object.id.name, &params, &Patch::Apply(body))
            .await?
    ))
}

/// The managers that a refusal names in a conflict.
fn rivals(status: &Status) -> impl Iterator<Item = &str> {
    let causes = status.details.iter().flat_map(|details| &details.causes);
    let conflicts = causes.filter(|cause| cause.reason == "FieldManagerConflict");
    conflicts.map(|cause| cause.message.split('"').nth(1).unwrap_or_default())
}

/// The refused fields and then the holders around them, without indexes. None is a whole `spec`.
fn scopes(refusal: &Status) -> Vec<Vec<&str>> {
    let causes = refusal.details.iter().flat_map(|details| &details.causes);
    let paths = Vec::from_iter(causes.map(|cause| {
        Vec::from_iter(
            cause
                .field
                .split('.')
                .filter_map(|part| part.split('[').next()),
        )
    }));
    let mut scopes = Vec::new();
    for outward in 0..=HOLDERS {
        for path in paths
            .iter()
            .filter(|path| path.len() >= outward + 2 && path[0] != "metadata")
        {
            let scope = path[..path.len() - outward].to_vec();
            if !scopes.contains(&scope) {
                scopes.push(scope);
            }
        }
    }
    scopes
}
