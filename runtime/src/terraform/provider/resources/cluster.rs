//! The provider's work on a cluster. It connects when an object is first read or changed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::journal::Journal;
use super::resource::State;
use super::settings::Settings;
use crate::deploy::{Error, ErrorKind, Object, Session, UNFIT_LIVE_OBJECT};
use crate::terraform::provider::hiding;
use crate::terraform::provider::messages::Diagnostic;
use crate::{causes, kubeconfig};

#[derive(Debug, Default)]
pub(in crate::terraform::provider) struct Cluster {
    settings: OnceLock<Settings>,
    session: OnceCell<Session>,
    stopping: CancellationToken,
    has_refreshed: AtomicBool,
    pub journal: Journal,
}

/// Why an object could not be read or changed.
pub(super) struct Setback {
    pub error: Diagnostic,
    /// Whether the server may have done it all the same.
    pub may_be_done: bool,
}

impl Cluster {
    pub(super) fn configure(&self, settings: Option<Settings>) {
        let _ = settings.map(|settings| self.settings.set(settings));
    }

    pub(super) fn is_configured(&self) -> bool {
        self.settings.get().is_some()
    }

    pub(super) fn manager(&self) -> Option<String> {
        self.settings
            .get()
            .map(|settings| settings.field_manager.clone())
    }

    /// The CLIs start a provider anew for an apply, and refresh only while they plan.
    pub(super) fn has_refreshed(&self) -> bool {
        self.has_refreshed.load(Ordering::Relaxed)
    }

    pub fn stop(&self) {
        self.stopping.cancel();
    }

    pub(super) fn get(&self, object: &Object) -> Result<Option<Value>, Setback> {
        let live = self.ask("read", object, async |session| session.get(object).await);
        self.has_refreshed.store(true, Ordering::Relaxed);
        // The state has it, so its create is over.
        self.journal.remove(&object.id);
        live
    }

    /// Fails if there is such an object already, unless a killed apply made it.
    fn reserve(&self, object: &Object) -> Result<(), Diagnostic> {
        let live = self.ask("create", object, async |session| {
            session.look_before_creating(object).await
        });
        let is_own = |live: &Value| {
            let mut entries = live["metadata"]["managedFields"]
                .as_array()
                .into_iter()
                .flatten();
            self.journal.has(&object.id)
                && entries.any(|entry| entry["manager"].as_str() == self.manager().as_deref())
        };
        if live
            .map_err(|setback| setback.error)?
            .is_some_and(|live| !is_own(&live))
        {
            let id = Vec::from_iter(object.id.namespace.iter().chain([&object.id.name]).cloned())
                .join("/");
            let detail = format!(
                "To manage it here, import it with the id {id:?}, by an `import` block or by `terraform import`. \
                 If only its address in the configuration has changed, use a `moved` block."
            );
            return Err(Diagnostic::error(
                &format!("{} already exists", object.id),
                detail,
            ));
        }
        self.journal.add(&object.id);
        Ok(())
    }

    /// With no `prior` state, it is a create.
    pub(super) fn apply(&self, object: &Object, prior: Option<&State>) -> Result<(), Setback> {
        if prior.is_none() {
            self.reserve(object).map_err(|error| Setback {
                error,
                may_be_done: false,
            })?;
        }
        let earlier = prior.and_then(|prior| prior.private.manager.as_deref());
        self.ask("apply", object, async |session| {
            let manager = self.manager().unwrap_or_default();
            if let Some(earlier) = earlier.filter(|earlier| *earlier != manager) {
                session.hand_over(object, earlier, &manager).await?;
            }
            session.apply(object, &manager).await
        })
    }

    /// Gives the object once `check` passes. With no `limit`, it is that of a request.
    pub(super) fn wait(
        &self,
        object: &Object,
        limit: Option<Duration>,
        check: impl Fn(&Value) -> Result<(), String>,
    ) -> Result<Value, Diagnostic> {
        let live = self.ask("finish applying", object, async |session| {
            session.wait(object, limit, check).await
        });
        live.map_err(|setback| setback.error)
    }

    pub(super) fn delete(&self, object: &Object, limit: Duration) -> Result<(), Diagnostic> {
        let deleted = self.ask("destroy", object, async |session| {
            session.delete(object, limit).await
        });
        deleted.map_err(|setback| setback.error)
    }

    /// It blocks the thread of one call.
    fn ask<T>(
        &self,
        verb: &str,
        object: &Object,
        work: impl AsyncFnOnce(&Session) -> Result<T, Error>,
    ) -> Result<T, Setback> {
        let setback = |detail: String, may_be_done| Setback {
            error: Diagnostic::error(&format!("Cannot {verb} {}", object.id), detail),
            may_be_done,
        };
        let work = async {
            let session = self
                .session
                .get_or_try_init(|| self.connect())
                .await
                .map_err(|cause| setback(cause, false))?;
            let error = match work(session).await {
                Ok(done) => return Ok(done),
                Err(error) => error,
            };
            // The server may quote what an earlier apply stored.
            let may_quote_live = verb == "apply" && error.kind() == ErrorKind::Refused;
            let live = if may_quote_live {
                session.get(object).await.ok().flatten()
            } else {
                None
            };
            Err(setback(
                describe(&error, verb, object, live),
                error.kind() == ErrorKind::TimedOut,
            ))
        };
        let outcome = Handle::current().block_on(self.stopping.run_until_cancelled(work));
        outcome.unwrap_or_else(|| Err(setback("It was interrupted.".to_owned(), true)))
    }

    async fn connect(&self) -> Result<Session, String> {
        let settings = self
            .settings
            .get()
            .ok_or("The provider's settings are not known yet.")?;
        if settings.offline {
            return Err(
                "The provider has `offline = true`, which forbids any connection.".to_owned(),
            );
        }
        let (file, context) = (
            settings.config_path.as_deref(),
            settings.config_context.as_deref(),
        );
        let lost = |error: &dyn std::error::Error| {
            format!(
                "There is no usable kubeconfig: {}. Set KUBECONFIG, or the provider's `config_path` and `config_context`.",
                causes::of_error(error)
            )
        };
        let mut config = kubeconfig::load(file, context)
            .await
            .map_err(|error| lost(&*error))?;
        // The session does the retrying, and knows how long it may take.
        (config.default_retry, config.read_timeout) = (false, None);
        let client = kube::Client::try_from(config).map_err(|error| lost(&error))?;
        Ok(Session::new(
            &client,
            settings.force_conflicts,
            settings.timeout,
        ))
    }
}

/// The server's words, without the object's values. Its kind and its name stay.
fn describe(error: &Error, verb: &str, object: &Object, live: Option<Value>) -> String {
    let message = error.to_string();
    let is_about_fields = error.kind() == ErrorKind::Conflict && verb == "apply";
    if object.is_crd() && !is_about_fields {
        return message;
    }
    let mut values = object.body.clone();
    for pointer in [
        "/apiVersion",
        "/kind",
        "/metadata/name",
        "/metadata/namespace",
    ] {
        values.pointer_mut(pointer).map(Value::take);
    }
    if !is_about_fields {
        let is_content = |key: &str| !["apiVersion", "kind", "metadata", "status"].contains(&key);
        let stored = live
            .iter()
            .filter_map(Value::as_object)
            .flatten()
            .filter(|(key, _)| is_content(key));
        let hidden = hiding::without(&message, stored.map(|(_, field)| field).chain([&values]));
        return match message.contains(UNFIT_LIVE_OBJECT) {
            true => {
                hidden
                    + "\n\nThe stored object does not fit its CRD any more. Replace it with `-replace`."
            }
            false => hidden,
        };
    }
    // Only the keys of a list's items are values here, and a manager's name must stay.
    let line = |line: &str| match line.split_once('[') {
        Some((start, keys)) => format!("{start}[{}\n", hiding::without(keys, [&values])),
        None => format!("{line}\n"),
    };
    String::from_iter(message.lines().map(line))
        + "\nTo take these fields over, set `force_conflicts = true` in the provider's block. To leave them to that manager, name them in `ignore_changes`."
}
