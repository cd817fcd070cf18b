//! The deployer's steps for a caller that brings one object at a time, and keeps the order itself.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kube::api::{Patch, PatchParams};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::object::Object;
use super::retry::{self, Setback, unless_gone};
use super::run::{Run, SECOND_CHANCE, Settings};
use super::upgrade::Upgrades;
use super::{Error, ErrorKind, Outcome, apply, client, remove};

/// How long to allow for a step that the caller takes at the same time, such as installing the CRD.
const GRACE: Duration = Duration::from_secs(5);

pub(crate) struct Session {
    client: kube::Client,
    force: bool,
    timeout: Duration,
    /// Whether the last request got no answer for a whole timeout.
    is_away: AtomicBool,
    /// Those that were applied so far.
    crds: Mutex<Vec<Arc<Object>>>,
    upgrades: Upgrades,
}

impl Session {
    pub fn new(client: &kube::Client, force: bool, timeout: Duration) -> Self {
        Self {
            client: client::without_retries(client),
            force,
            timeout,
            is_away: AtomicBool::new(false),
            crds: Mutex::default(),
            upgrades: Upgrades::default(),
        }
    }

    pub async fn get(&self, object: &Object) -> Result<Option<Value>, Error> {
        self.repeat(None, || self.fetch(object)).await
    }

    /// The same, once its kind is served and no namesake is still being deleted.
    pub async fn look_before_creating(&self, object: &Object) -> Result<Option<Value>, Error> {
        let started = Instant::now();
        self.repeat(None, || async {
            match object.api(&self.client).get(&object.id.name).await {
                Err(kube::Error::Api(status))
                    if apply::lacks_kind(&status) && started.elapsed() < GRACE =>
                {
                    Err(Setback::Passing("its kind is not served".to_owned()))
                }
                Ok(live) if live.metadata.deletion_timestamp.is_some() => {
                    Err(Setback::Passing(finalizers(&json!(live))))
                }
                answer => Ok(unless_gone(answer)?.map(|live| json!(live))),
            }
        })
        .await
    }

    pub async fn apply(&self, object: &Object, manager: &str) -> Result<(), Error> {
        let settings = self.settings(manager, self.force);
        let crds = self
            .crds
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let mut run = self.run(&settings);
        run.done
            .extend(crds.iter().map(|crd| (&**crd, Outcome::Changed)));
        let apply = async || self.conclude(apply::apply(&run, object).await, run.timeout);
        if let Err(error) = apply().await {
            // An owner that is recorded for a version which the CRD has lost blocks every apply.
            let message = error.to_string();
            let (_, lost) = message.split_once(retry::LOST_VERSION).ok_or(error)?;
            let is_lost = |entry: &Value| {
                entry["apiVersion"]
                    .as_str()
                    .is_some_and(|own| lost.split_whitespace().next() == Some(own))
            };
            self.edit_owners(object, is_lost, "apiVersion", &object.resource.api_version)
                .await?;
            apply().await?;
        }
        if object.is_crd() {
            self.crds
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(Arc::new(object.clone()));
        }
        Ok(())
    }

    /// Without this, a manager with a new name would conflict with its old one.
    pub async fn hand_over(&self, object: &Object, from: &str, to: &str) -> Result<(), Error> {
        let is_own = |entry: &Value| entry["manager"] == from && entry["operation"] == "Apply";
        self.edit_owners(object, is_own, "manager", to).await
    }

    /// Sets `key` in some entries of `managedFields`.
    async fn edit_owners(
        &self,
        object: &Object,
        is_meant: impl Fn(&Value) -> bool,
        key: &str,
        value: &str,
    ) -> Result<(), Error> {
        self.repeat(None, || async {
            let Some((object, Value::Object(mut live))) = self.find(object).await? else {
                return Ok(());
            };
            let mut metadata = live.remove("metadata").unwrap_or_default();
            let entries = metadata["managedFields"].as_array_mut().into_iter().flatten();
            entries.filter(|entry| is_meant(entry)).for_each(|entry| entry[key] = value.into());
            let patch = json!({"metadata": {"managedFields": metadata["managedFields"], "resourceVersion": metadata["resourceVersion"]}});
            object.api(&self.client).patch(&object.id.name, &PatchParams::default(), &Patch::Merge(patch)).await?;
            Ok(())
        })
        .await
    }

    /// Gives the object once `check` passes.
    pub async fn wait(
        &self,
        object: &Object,
        limit: Option<Duration>,
        check: impl Fn(&Value) -> Result<(), String>,
    ) -> Result<Value, Error> {
        self.repeat(limit, || async {
            let gone =
                || Setback::Lasting(Error::new(ErrorKind::Refused, "it was deleted meanwhile"));
            let live = self.fetch(object).await?.ok_or_else(gone)?;
            check(&live).map(|()| live).map_err(Setback::Passing)
        })
        .await
    }

    /// Waits up to `limit` until it is gone. A CRD that has objects is kept, whatever `force` says.
    pub async fn delete(&self, object: &Object, limit: Duration) -> Result<(), Error> {
        let (settings, started) = (self.settings("", false), Instant::now());
        let run = self.run(&settings);
        self.repeat(None, || async {
            let Some((object, _)) = self.find(object).await? else {
                return Ok(());
            };
            match remove::request(&run, &object).await {
                Err(Setback::Lasting(error))
                    if error.kind() == ErrorKind::Conflict && started.elapsed() < GRACE =>
                {
                    Err(Setback::Passing(error.to_string()))
                }
                outcome => outcome.map(drop),
            }
        })
        .await?;
        self.repeat(Some(limit), || async {
            // One that is not being deleted is a new one, as a controller makes of some.
            let left = self
                .fetch(object)
                .await?
                .filter(|live| !live["metadata"]["deletionTimestamp"].is_null());
            left.map_or(Ok(()), |live| Err(Setback::Passing(finalizers(&live))))
        })
        .await
    }

    async fn fetch(&self, object: &Object) -> Result<Option<Value>, Setback> {
        Ok(self.find(object).await?.map(|(_, live)| live))
    }

    /// An object is not gone just because its version is not served, so the group's others are asked then.
    async fn find<'a>(
        &self,
        object: &'a Object,
    ) -> Result<Option<(Cow<'a, Object>, Value)>, Setback> {
        let get = async |object: &Object| object.api(&self.client).get(&object.id.name).await;
        match get(object).await {
            Err(kube::Error::Api(status)) if apply::lacks_kind(&status) => {}
            answer => {
                return Ok(unless_gone(answer)?.map(|live| (Cow::Borrowed(object), json!(live))));
            }
        }
        let groups = self.client.list_api_groups().await?.groups.into_iter();
        for served in groups
            .filter(|group| group.name == object.id.group)
            .flat_map(|group| group.versions)
        {
            let other = object.in_version(&served.version);
            if let Some(live) = unless_gone(get(&other).await)? {
                return Ok(Some((Cow::Owned(other), json!(live))));
            }
        }
        Ok(None)
    }

    fn settings(&self, manager: &str, force: bool) -> Settings {
        Settings {
            field_manager: manager.to_owned(),
            dry_run: false,
            force,
            timeout: self.timeout,
        }
    }

    fn run<'a>(&'a self, settings: &'a Settings) -> Run<'a> {
        Run {
            settings,
            client: &self.client,
            timeout: self.patience(),
            done: Vec::new(),
            upgrades: &self.upgrades,
        }
    }

    fn patience(&self) -> Duration {
        match self.is_away.load(Ordering::Relaxed) {
            true => self.timeout.min(SECOND_CHANCE),
            false => self.timeout,
        }
    }

    async fn repeat<T, F: Future<Output = Result<T, Setback>>>(
        &self,
        limit: Option<Duration>,
        attempt: impl FnMut() -> F,
    ) -> Result<T, Error> {
        let limit = limit.unwrap_or_else(|| self.patience());
        self.conclude(retry::until_done(limit, attempt).await, limit)
    }

    fn conclude<T>(&self, outcome: Result<T, Setback>, waited: Duration) -> Result<T, Error> {
        self.is_away.store(
            matches!(outcome, Err(Setback::Unreachable(_))),
            Ordering::Relaxed,
        );
        outcome.map_err(|setback| setback.into_error(waited))
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

/// Why an object that is being deleted is still there. A Namespace has finalizers in its `spec` too.
fn finalizers(live: &Value) -> String {
    let lists = [&live["metadata"]]
        .into_iter()
        .chain((live["kind"] == "Namespace").then(|| &live["spec"]));
    let names = lists
        .filter_map(|part| part["finalizers"].as_array())
        .flatten();
    match Vec::from_iter(names.filter_map(Value::as_str)).join(", ") {
        names if names.is_empty() => "it is still being deleted".to_owned(),
        names => format!("it is being deleted, and waits for the finalizers {names}"),
    }
}
