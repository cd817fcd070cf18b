//! The deployer's steps for a caller that brings one object at a time, and keeps the order itself.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use kube::api::{Api, DynamicObject};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::object::Object;
use super::retry::{self, Setback, unless_gone};
use super::run::{Run, SECOND_CHANCE, Settings};
use super::upgrade::Upgrades;
use super::{Error, ErrorKind, Outcome, apply, client, remove};

/// How long to allow for a step that the caller takes at the same time, such as installing the CRD.
const GRACE: Duration = Duration::from_secs(5);

/// Why an object is not yet as it is awaited.
#[derive(Debug, PartialEq)]
pub(crate) enum Unmet {
    SoFar(String),
    ForGood(String),
}

pub(crate) struct Session {
    client: kube::Client,
    timeout: Duration,
    /// Whether the last request got no answer for a whole timeout.
    is_away: AtomicBool,
    /// The CRDs that were applied so far.
    crds: Mutex<Vec<Arc<Object>>>,
    upgrades: Upgrades,
}

impl Session {
    pub fn new(client: &kube::Client, timeout: Duration) -> Self {
        Self {
            client: client::without_retries(client),
            timeout,
            is_away: AtomicBool::new(false),
            crds: Mutex::default(),
            upgrades: Upgrades::default(),
        }
    }

    pub async fn get(&self, object: &Object) -> Result<Option<Value>, Error> {
        self.repeat(None, || self.fetch(object)).await
    }

    /// The stored object with this name, once its kind is served and no namesake is still being deleted.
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

    /// Repeats `attempt` until it is done, also while the server lacks what an earlier CRD brings.
    pub async fn write<T>(
        &self,
        object: &Object,
        exists: bool,
        attempt: impl AsyncFn(&Api<DynamicObject>) -> kube::Result<T>,
    ) -> Result<T, Error> {
        let (settings, api) = (self.settings(), object.api(&self.client));
        let crds = self
            .crds
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let mut run = self.run(&settings);
        run.done
            .extend(crds.iter().map(|crd| (&**crd, Outcome::Changed)));
        self.repeat(None, || async {
            attempt(&api).await.map_err(|error| {
                let excuse = apply::refused(&run, object, exists, error);
                excuse.expect_err("only a dry run is excused")
            })
        })
        .await
    }

    /// Waits until the server has taken up `crd`, which was `old` before it was written.
    pub async fn establish(
        &self,
        crd: &Object,
        uid: &str,
        old: Option<&Value>,
    ) -> Result<(), Error> {
        self.repeat(None, || async {
            apply::check_established(&self.fetch_own(crd, uid).await?, old.is_none())
        })
        .await?;
        old.inspect(|old| self.upgrades.record(crd, old));
        self.crds
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(Arc::new(crd.clone()));
        Ok(())
    }

    /// Gives the object once `check` passes.
    pub async fn wait(
        &self,
        object: &Object,
        uid: &str,
        limit: Duration,
        check: impl Fn(&Value) -> Result<(), Unmet>,
    ) -> Result<Value, Error> {
        self.repeat(Some(limit), || async {
            let live = self.fetch_own(object, uid).await?;
            check(&live).map(|()| live).map_err(|unmet| match unmet {
                Unmet::SoFar(cause) => Setback::Passing(cause),
                Unmet::ForGood(cause) => Setback::Lasting(Error::new(ErrorKind::Refused, cause)),
            })
        })
        .await
    }

    /// Waits up to `limit` until it is gone. A CRD or a namespace that holds objects is kept.
    pub async fn delete(&self, object: &Object, uid: &str, limit: Duration) -> Result<(), Error> {
        let settings = self.settings();
        let run = self.run(&settings);
        // The caller may be deleting those objects right now, so this waits for as long as they change.
        let obstacle = Mutex::new((String::new(), Instant::now()));
        let is_moving = |cause: String| {
            let mut last = obstacle.lock().unwrap_or_else(PoisonError::into_inner);
            if last.0 != cause {
                *last = (cause, Instant::now());
            }
            last.1.elapsed() < GRACE
        };
        self.repeat(None, || async {
            let found = self.find(object).await?;
            let Some((object, live)) =
                found.filter(|(_, live)| live.metadata.uid.as_deref() == Some(uid))
            else {
                return Ok(());
            };
            match remove::request(&run, &object, &live).await {
                Err(Setback::Lasting(error))
                    if error.kind() == ErrorKind::Conflict && is_moving(error.to_string()) =>
                {
                    Err(Setback::Passing(error.to_string()))
                }
                outcome => outcome.map(drop),
            }
        })
        .await?;
        self.repeat(Some(limit), || async {
            let left = self
                .fetch(object)
                .await?
                .filter(|live| live["metadata"]["uid"] == uid);
            left.map_or(Ok(()), |live| Err(Setback::Passing(finalizers(&live))))
        })
        .await
    }

    async fn fetch(&self, object: &Object) -> Result<Option<Value>, Setback> {
        Ok(self.find(object).await?.map(|(_, live)| json!(live)))
    }

    async fn fetch_own(&self, object: &Object, uid: &str) -> Result<Value, Setback> {
        let live = self
            .fetch(object)
            .await?
            .filter(|live| live["metadata"]["uid"] == uid);
        live.ok_or_else(|| {
            Setback::Lasting(Error::new(ErrorKind::Refused, "it was deleted meanwhile"))
        })
    }

    /// An object is not gone just because its version is not served, so the group's others are asked then.
    async fn find<'a>(
        &self,
        object: &'a Object,
    ) -> Result<Option<(Cow<'a, Object>, DynamicObject)>, Setback> {
        let get = async |object: &Object| object.api(&self.client).get(&object.id.name).await;
        match get(object).await {
            Err(kube::Error::Api(status)) if apply::lacks_kind(&status) => {}
            answer => {
                return Ok(unless_gone(answer)?.map(|live| (Cow::Borrowed(object), live)));
            }
        }
        let groups = self.client.list_api_groups().await?.groups.into_iter();
        for served in groups
            .filter(|group| group.name == object.id.group)
            .flat_map(|group| group.versions)
        {
            let other = object.in_version(&served.version);
            if let Some(live) = unless_gone(get(&other).await)? {
                return Ok(Some((Cow::Owned(other), live)));
            }
        }
        Ok(None)
    }

    /// With no manager, every object that would go with another is an obstacle.
    fn settings(&self) -> Settings {
        Settings {
            field_manager: String::new(),
            dry_run: false,
            force: false,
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
