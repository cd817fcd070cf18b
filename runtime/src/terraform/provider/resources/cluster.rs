//! The provider's work on a cluster. It changes or deletes only the object whose UID a state has.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crd2rs_schema::Schema;
use kube::core::Status;
use serde_json::Value;

use super::connection::{APPLY, Connection, DESTROY, Setback};
use super::create::{self, Create, may_be_made_by};
use super::edit::{Change, Manager};
use super::identity::{self, Found, Sighting};
use super::journal::{Journal, Note};
use super::private::Private;
use super::settings::Settings;
use super::update::{self, Update, Written};
use crate::deploy::{Object, Unmet};
use crate::terraform::provider::messages::Diagnostic;

#[derive(Debug, Default)]
pub(in crate::terraform::provider) struct Cluster {
    connection: Connection,
    has_refreshed: AtomicBool,
    /// The objects that this run has refreshed, by their UIDs.
    refreshed: Mutex<HashMap<String, Arc<Value>>>,
    pub journal: Journal,
}

/// What a resource asks of a write.
#[derive(Clone, Copy)]
pub(super) struct Write<'a> {
    pub object: &'a Object,
    pub schema: Schema<'a>,
    /// With `None`, the provider's block decides.
    pub force: Option<bool>,
}

/// A write that failed.
pub(super) struct Unwritten {
    pub error: Diagnostic,
    /// Whether the state has to record the object all the same.
    pub may_exist: bool,
}

impl<T: Into<Diagnostic>> From<T> for Unwritten {
    fn from(error: T) -> Self {
        Self {
            error: error.into(),
            may_exist: false,
        }
    }
}

impl Cluster {
    pub(super) fn configure(&self, settings: Option<Settings>) {
        if let Some(settings) = settings {
            self.connection.settings.get_or_init(|| settings);
        }
    }

    pub(super) fn is_configured(&self) -> bool {
        self.connection.settings.get().is_some()
    }

    pub(super) fn manager(&self) -> &str {
        self.connection
            .settings
            .get()
            .map_or("", |settings| &settings.field_manager)
    }

    /// The CLIs start a provider anew for an apply, and refresh only while they plan.
    pub(super) fn has_refreshed(&self) -> bool {
        self.has_refreshed.load(Ordering::Relaxed)
    }

    /// What a plan records for a new object. If that replaces a tainted one, its delete gets nothing else.
    pub(super) fn planned_private(&self) -> Option<Private> {
        Some(Private {
            cluster: Some(self.connection.known_cluster()?.clone()),
            ..Private::default()
        })
    }

    /// The state's object, if this run has refreshed it.
    pub(super) fn refreshed(&self, private: &Private) -> Option<Arc<Value>> {
        self.refreshed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get(private.uid.as_ref()?)
            .cloned()
    }

    pub fn stop(&self) {
        self.connection.stopping.cancel();
    }

    pub(super) fn note_refresh(&self, object: &Object, live: Option<&Value>) {
        self.has_refreshed.store(true, Ordering::Relaxed);
        if let Some((live, uid)) = live.and_then(|live| Some((live, identity::uid(live)?))) {
            Journal::forget(&object.id);
            self.refreshed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(uid, Arc::new(live.clone()));
        }
    }

    /// Looks for the state's object. See [`Sighting::recognize`].
    pub(super) fn find(
        &self,
        object: &Object,
        import_id: &str,
        private: &mut Private,
        has_stored_values: impl Fn(&Value) -> bool,
    ) -> Result<Found, Diagnostic> {
        Sighting {
            import_id,
            ..self.look("read", object)?
        }
        .recognize(private, has_stored_values)
    }

    pub(super) fn import(&self, object: &Object) -> Result<Private, Diagnostic> {
        let Sighting { live, cluster, .. } = self.look("import", object)?;
        let missing = || {
            Diagnostic::error(
                &format!("Cannot import {}", object.id),
                format!("The cluster at {} has no such object.", cluster.server),
            )
        };
        Ok(Private {
            uid: identity::uid(&live.ok_or_else(missing)?),
            cluster: Some(cluster.clone()),
            is_imported: true,
            ..Private::default()
        })
    }

    fn look<'a>(&'a self, verb: &str, object: &'a Object) -> Result<Sighting<'a>, Diagnostic> {
        let (cluster, live) = self.connection.ask(verb, object, async |session| {
            Ok((
                self.connection.cluster(session).await?,
                session.get(object).await?,
            ))
        })?;
        let is_named = self
            .connection
            .settings
            .get()
            .is_some_and(|settings| settings.access.names_cluster);
        Ok(Sighting {
            id: &object.id,
            import_id: "",
            live,
            cluster,
            is_named,
        })
    }

    /// Fails if there is such an object already, unless a killed apply made it. `private` records what is known.
    pub(super) fn create(
        &self,
        write: Write,
        import_id: &str,
        private: &mut Private,
    ) -> Result<Written, Unwritten> {
        let object = write.object;
        let exists =
            |advice: &str| Diagnostic::error(&format!("{} already exists", object.id), advice);
        let taken = || {
            exists(&format!(
                "To manage it here, import it with the id {import_id:?}, by an `import` block or by `terraform import`. \
                 If only its address in the configuration has changed, use a `moved` block."
            ))
        };
        if !self.journal.reserve(&object.id) {
            return Err(exists(
                "Another resource creates it in this same apply. Give one of the two another name.",
            )
            .into());
        }
        let (cluster, live) = self.connection.ask("create", object, async |session| {
            Ok((
                self.connection.cluster(session).await?,
                session.look_before_creating(object).await?,
            ))
        })?;
        private.cluster = Some(cluster.clone());
        if let Some(live) = live {
            let is_meant = |note: &Note| {
                let is_made = note.uid.as_ref().map_or_else(
                    || may_be_made_by(&live, self.manager()),
                    |uid| live["metadata"]["uid"] == **uid,
                );
                note.cluster.is(cluster) && is_made
            };
            if !self.journal.take_over(&object.id, is_meant) {
                return Err(taken().into());
            }
            private.uid = identity::uid(&live);
            return self.update(write, None, private).map_err(|mut error| {
                error.detail += "\n\nAn apply that was killed made this object. It is tainted now, so the next apply replaces it.";
                Unwritten {
                    error,
                    may_exist: true,
                }
            });
        }
        let note = |uid| {
            self.journal.add(
                &object.id,
                &Note {
                    cluster: cluster.clone(),
                    uid,
                },
            )
        };
        note(None);
        let create = Create::new(object, self.manager());
        let made = self.connection.ask(APPLY, object, async |session| {
            session
                .write(object, false, async |api| create.attempt(api).await)
                .await
        });
        let Setback { error, may_be_done } = match made {
            Ok(Some(live)) => {
                private.uid = identity::uid(&live);
                note(private.uid.clone());
                return Ok(Written {
                    found: None,
                    live,
                    staying: Vec::new(),
                });
            }
            Ok(None) => Setback {
                error: taken(),
                may_be_done: false,
            },
            Err(setback) => setback,
        };
        if !may_be_done {
            self.journal.withdraw(&object.id);
        }
        Err(Unwritten {
            error,
            may_exist: may_be_done,
        })
    }

    /// `before` has the configured fields as the plan found them. With none, every field is sent.
    pub(super) fn update(
        &self,
        write: Write,
        before: Option<&Value>,
        private: &Private,
    ) -> Result<Written, Diagnostic> {
        let (object, settings) = (write.object, self.connection.settings.get());
        let update = Update {
            object,
            change: Change {
                wanted: &object.body_to_apply(),
                before,
            },
            schema: write.schema,
            uid: private.uid.as_deref().unwrap_or_default(),
            manager: Manager {
                name: self.manager(),
                is_heir: private.is_imported,
            },
            earlier_manager: private.manager.as_deref(),
            force: write
                .force
                .unwrap_or_else(|| settings.is_some_and(|settings| settings.force_conflicts)),
            is_rehearsal: false,
        };
        let written = self.connection.ask(APPLY, object, async |session| {
            session
                .write(object, true, async |api| update.attempt(api).await)
                .await
        })?;
        written.ok_or_else(|| gone_since_the_plan(object))
    }

    /// What the server would make of the object. The inner error is its reason for calling it invalid.
    /// With `None` it does not say, as to a user who may only read.
    pub(super) fn rehearse(
        &self,
        object: &Object,
        private: &Private,
    ) -> Result<Option<Result<Value, String>>, Diagnostic> {
        let uid = private.uid.as_deref().unwrap_or_default();
        let attempt = async |api: &_| match update::rehearse(api, object, uid, self.manager()).await
        {
            Err(kube::Error::Api(status)) => {
                Ok((status.code == 422).then_some(Err(status.message)))
            }
            answer => answer.map(|made| Some(Ok(made))),
        };
        Ok(self.connection.ask(APPLY, object, async |session| {
            session.write(object, true, attempt).await
        })?)
    }

    /// Whether the server refuses `update` in a way that `counts`, and would accept a new object. It stores nothing.
    pub(super) fn prefers_new(
        &self,
        update: &Update,
        counts: impl Fn(&Status) -> bool,
    ) -> Result<bool, Diagnostic> {
        let attempt = async |api: &_| match update.attempt(api).await {
            Err(kube::Error::Api(status)) if counts(&status) => {
                create::would_be_accepted(api, update.object).await
            }
            Err(kube::Error::Api(_)) => Ok(false),
            outcome => outcome.map(|_| false),
        };
        Ok(self.connection.ask(APPLY, update.object, async |session| {
            session.write(update.object, true, attempt).await
        })?)
    }

    /// Waits until the server serves the kind of a CRD that was just written.
    pub(super) fn establish(&self, crd: &Object, written: &Written) -> Result<(), Diagnostic> {
        let uid = identity::uid(&written.live).unwrap_or_default();
        Ok(self
            .connection
            .ask("finish applying", crd, async |session| {
                session.establish(crd, &uid, written.found.as_ref()).await
            })?)
    }

    /// Gives the object once `check` passes.
    pub(super) fn wait(
        &self,
        object: &Object,
        private: &Private,
        limit: Duration,
        check: impl Fn(&Value) -> Result<(), Unmet>,
    ) -> Result<Value, Diagnostic> {
        let uid = private.uid.as_deref().unwrap_or_default();
        Ok(self
            .connection
            .ask("finish applying", object, async |session| {
                session.wait(object, uid, limit, check).await
            })?)
    }

    pub(super) fn delete(
        &self,
        object: &Object,
        private: &Private,
        limit: Duration,
    ) -> Result<(), Diagnostic> {
        let uid = private.uid.as_deref().unwrap_or_default();
        Ok(self.connection.ask(DESTROY, object, async |session| {
            session.delete(object, uid, limit).await
        })?)
    }
}

pub(super) fn gone_since_the_plan(object: &Object) -> Diagnostic {
    Diagnostic::error(
        &format!("Cannot apply {}", object.id),
        "The object that the plan was made for is gone. Make a new plan.",
    )
}
