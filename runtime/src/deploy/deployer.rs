//! The set of objects, and the settings of a run.

use std::collections::btree_map::{BTreeMap, Entry};
use std::{fmt, time::Duration};

use kube::Client;
use serde::Serialize;

use super::object::Object;
use super::run::{self, Settings};
use super::stage::Stage;
use super::{Controllers, Error, ErrorKind, ObjectId, Report, apply, remove};
use crate::yaml;

/// A set of objects to deploy, undeploy or export. `Debug` shows only their names.
///
/// Like kube's client, its asynchronous methods need a Tokio runtime with timers.
#[derive(Clone)]
pub struct Deployer {
    objects: BTreeMap<(Stage, ObjectId), Object>,
    settings: Settings,
}

impl Deployer {
    /// An empty set. The server records `field_manager` as the owner of the fields that it applies,
    /// so keep it the same from run to run.
    pub fn new(field_manager: impl Into<String>) -> Self {
        Self {
            objects: BTreeMap::new(),
            settings: Settings {
                field_manager: field_manager.into(),
                dry_run: false,
                force: false,
                timeout: Duration::from_secs(60),
            },
        }
    }

    /// Adds a generated object, a k8s-openapi object or a `crd()`. The order of adding does not matter.
    ///
    /// # Errors
    ///
    /// If it has no name, or if another object with this kind and name was added.
    pub fn add<K>(&mut self, object: &K) -> Result<&mut Self, Error>
    where
        K: k8s_openapi::Resource<Scope: 'static> + Serialize,
    {
        let object = Object::new(object)?;
        match self
            .objects
            .entry((Stage::of(&object.id), object.id.clone()))
        {
            Entry::Vacant(slot) => drop(slot.insert(object)),
            // Each version of a kind has the same `crd()`.
            Entry::Occupied(slot) if slot.get().body == object.body => {}
            Entry::Occupied(_) => {
                let cause = format_args!("{} was already added, with other contents", object.id);
                return Err(Error::new(ErrorKind::Unusable, cause));
            }
        }
        Ok(self)
    }

    /// Whether the server only checks each request, and stores nothing. Off by default.
    ///
    /// It cannot check an object whose namespace or CRD the run would create. That counts as created.
    /// One that needs the run's upgrade of its CRD is checked by the validator.
    pub fn dry_run(&mut self, on: bool) -> &mut Self {
        self.settings.dry_run = on;
        self
    }

    /// Whether to take over fields that another manager owns, and to undeploy everything, whoever
    /// wrote it and whatever goes with it. Off by default, which makes both a [`Conflict`](ErrorKind::Conflict).
    pub fn force(&mut self, on: bool) -> &mut Self {
        self.settings.force = on;
        self
    }

    /// How long one object may take, with its retries, and one controller to stop. 60 s by default.
    pub fn timeout(&mut self, timeout: Duration) -> &mut Self {
        self.settings.timeout = timeout;
        self
    }

    /// Applies every object, each after those that it may need. It waits until CRDs are established,
    /// but not until workloads run. A run that is cut off can simply be repeated.
    #[must_use = "a failure is only in the report: call `into_result`"]
    pub async fn deploy(&self, client: &Client) -> Report {
        let objects = self.objects.values().collect();
        run::in_stages(&self.settings, client, objects, |run, object| {
            Box::pin(apply::apply(run, object))
        })
        .await
    }

    /// Deletes every object, in reverse order. It waits for custom resources' finalizers only.
    ///
    /// An object that this field manager did not write is kept. So is a CRD or a namespace that has other
    /// people's objects, and whatever comes after a CRD or a custom resource that could not be deleted.
    #[must_use = "a failure is only in the report: call `into_result`"]
    pub async fn undeploy(&self, client: &Client) -> Report {
        let objects = self.objects.values().rev().collect();
        run::in_stages(&self.settings, client, objects, |run, object| {
            Box::pin(remove::remove(run, object))
        })
        .await
    }

    /// Deploys, and then runs the controllers until they have all ended. When `shutdown` completes,
    /// they are told to stop. After a failure or a dry run, none starts.
    #[must_use = "a failure is only in the report: call `into_result`"]
    pub async fn deploy_and_run(
        &self,
        client: &Client,
        controllers: Controllers,
        shutdown: impl Future<Output = ()>,
    ) -> Report {
        let mut report = self.deploy(client).await;
        if report.is_success() && !self.settings.dry_run {
            report.controller_errors = controllers
                .run(client, shutdown, self.settings.timeout)
                .await;
        }
        report
    }

    /// The objects as YAML documents, in the order of [`deploy`](Self::deploy).
    pub fn export(&self) -> Result<String, Error> {
        let document = |Object { id, body, .. }: &Object| match yaml::to_string(body) {
            Ok(text) => Ok(format!("---\n{text}")),
            Err(error) => Err(Error::new(
                ErrorKind::Unusable,
                format_args!("{id} cannot be written: {error}"),
            )),
        };
        self.objects.values().map(document).collect()
    }
}

impl fmt::Debug for Deployer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids: Vec<_> = self.objects.keys().map(|(_, id)| id.to_string()).collect();
        f.debug_struct("Deployer")
            .field("field_manager", &self.settings.field_manager)
            .field("objects", &ids)
            .finish_non_exhaustive()
    }
}
