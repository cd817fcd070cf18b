//! Takes the objects through their stages.

use std::time::Duration;

use futures::future::BoxFuture;
use futures::{StreamExt, stream};

use super::client;
use super::object::Object;
use super::retry::Setback;
use super::stage::Stage;
use super::upgrade::Upgrades;
use super::{Outcome, Report};

pub(super) const OBJECTS_AT_ONCE: usize = 16;
/// Once the server has been away for a whole timeout, later stages do not wait as long again.
pub(super) const SECOND_CHANCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Settings {
    pub field_manager: String,
    pub dry_run: bool,
    pub force: bool,
    pub timeout: Duration,
}

pub(super) struct Run<'a> {
    pub settings: &'a Settings,
    pub client: &'a kube::Client,
    /// How long one object may take.
    pub timeout: Duration,
    /// The objects of the stages so far.
    pub done: Vec<(&'a Object, Outcome)>,
    pub upgrades: &'a Upgrades,
}

pub(super) type Step =
    for<'a> fn(&'a Run<'a>, &'a Object) -> BoxFuture<'a, Result<Outcome, Setback>>;

pub(super) async fn in_stages(
    settings: &Settings,
    client: &kube::Client,
    objects: Vec<&Object>,
    step: Step,
) -> Report {
    let mut run = Run {
        settings,
        client: &client::without_retries(client),
        timeout: settings.timeout,
        done: Vec::new(),
        upgrades: &Upgrades::default(),
    };
    let stages: Vec<_> = objects
        .chunk_by(|a, b| Stage::of(&a.id) == Stage::of(&b.id))
        .collect();
    for stage in stages {
        let steps: Vec<_> = stage.iter().map(|object| step(&run, object)).collect();
        let results: Vec<_> = stream::iter(steps)
            .buffered(OBJECTS_AT_ONCE)
            .collect()
            .await;
        let waited = run.timeout;
        let is_away = results
            .iter()
            .all(|result| matches!(result, Err(Setback::Unreachable(_))));
        run.timeout = if is_away {
            waited.min(SECOND_CHANCE)
        } else {
            settings.timeout
        };
        for (object, result) in stage.iter().zip(results) {
            let outcome =
                result.unwrap_or_else(|setback| Outcome::Failed(setback.into_error(waited)));
            run.done.push((object, outcome));
        }
    }
    let objects = run
        .done
        .into_iter()
        .map(|(object, outcome)| (object.id.clone(), outcome));
    Report {
        objects: objects.collect(),
        controller_errors: Vec::new(),
    }
}
