//! Seeded random schemas and objects. `cargo xtask release verdicts` runs many more of them.

use std::time::Duration;

use anyhow::{Result, ensure};
use crd2rs_runtime::validate::{Invalid, Reason, Validator, Warnings};
use fastrand::Rng;
use futures::{StreamExt, TryStreamExt, stream};
use kube::Client;
use serde_json::{Map, Value, json};

use crate::cluster::cluster_with;
use crate::random::{schemas, values};
use crate::requests::{self, CRDS, DRY_RUN, ask};

const SCHEMAS_IN_A_CRD: usize = 40;
const CREATES_OF_A_SCHEMA: usize = 12;
const UPDATES_OF_A_SCHEMA: usize = 4;

/// A CRD whose `spec` has a field for each random schema. An object sets one of them.
struct Trial {
    client: Client,
    rng: Rng,
    plural: String,
    kind: String,
    verdicts: Vec<bool>,
    differences: Vec<String>,
}

impl Trial {
    async fn run(seed: u64) -> Result<Self> {
        let (plural, kind) = (format!("trials{seed}"), format!("Trial{seed}"));
        let lax = serde_json::from_value(requests::crd(&plural, &kind, requests::lax()))?;
        let mut trial = Self {
            client: cluster_with(lax).await?,
            rng: Rng::with_seed(seed),
            plural,
            kind,
            verdicts: Vec::new(),
            differences: Vec::new(),
        };
        let fields = trial.fields().await?;
        // The server holds back each create in a CRD's first seconds.
        tokio::time::sleep(Duration::from_secs(5)).await;
        // Stored before the CRD has rules, so that ratcheting matters.
        for (name, field) in &fields {
            let object = trial.object(name, field);
            let stored = ask(&trial.client, "POST", trial.url(""), &object).await?;
            ensure!(stored.is_ok(), "{object}");
        }
        let spec = json!({"type": "object", "properties": fields});
        let crd = requests::crd(&trial.plural, &trial.kind, spec);
        let undeclared = trial.object("undeclared", &Value::Null);
        requests::tighten(&trial.client, &crd, trial.url(DRY_RUN), &undeclared).await?;
        let validator = Validator::new(&crd, "v1")?;
        for (name, field) in &fields {
            trial.compare(&validator, name, field).await?;
        }
        Ok(trial)
    }

    /// Only schemas that the server takes. Each is inside an object, which keeps its default out of
    /// the other objects.
    async fn fields(&mut self) -> Result<Map<String, Value>> {
        let url = format!("{CRDS}{DRY_RUN}");
        let mut fields = Map::new();
        while fields.len() < SCHEMAS_IN_A_CRD {
            let depth = self.rng.u32(..3);
            let field = json!({"type": "object", "properties": {"a": schemas::schema(&mut self.rng, depth)}});
            let crd = requests::crd("drafts", "Draft", field.clone());
            if ask(&self.client, "POST", url.clone(), &crd).await?.is_ok() {
                fields.insert(format!("f{}", fields.len()), field);
            }
        }
        Ok(fields)
    }

    fn url(&self, tail: &str) -> String {
        format!("/apis/example.com/v1/{}{tail}", self.plural)
    }

    fn object(&mut self, name: &str, field: &Value) -> Value {
        let spec = json!({name: {"a": values::near(&field["properties"]["a"], &mut self.rng)}});
        json!({"apiVersion": "example.com/v1", "kind": self.kind, "metadata": {"name": name}, "spec": spec})
    }

    async fn compare(&mut self, validator: &Validator, name: &str, field: &Value) -> Result<()> {
        let schema = &field["properties"]["a"];
        for _ in 0..CREATES_OF_A_SCHEMA {
            let mut object = self.object(name, field);
            object["metadata"]["name"] = "new".into();
            let server = ask(&self.client, "POST", self.url(DRY_RUN), &object).await?;
            let case = format!("{schema}\n  create {}", object["spec"][name]["a"]);
            self.record(case, server.is_ok(), validator.validate(&object));
        }
        let url = self.url(&format!("/{name}"));
        let old: Value = match self
            .client
            .request(http::Request::get(&url).body(Vec::new())?)
            .await
        {
            Ok(old) => old,
            // The new schema makes it an embedded resource with malformed metadata.
            Err(kube::Error::Api(status)) if status.code == 500 => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        for index in 0..UPDATES_OF_A_SCHEMA {
            let mut new = old.clone();
            new["metadata"]["labels"] = json!({"is": "new"});
            if index > 0 {
                values::change(&mut new["spec"][name]["a"], schema, &mut self.rng);
            }
            let server = ask(&self.client, "PUT", format!("{url}{DRY_RUN}"), &new).await?;
            let [from, to] = [&old, &new].map(|object| &object["spec"][name]);
            let case = format!("{schema}\n  update {from} to {to}");
            self.record(case, server.is_ok(), validator.validate_update(&new, &old));
        }
        Ok(())
    }

    fn record(&mut self, case: String, is_accepted: bool, ours: Result<Warnings, Invalid>) {
        self.verdicts.push(is_accepted);
        let unchecked =
            (ours.iter().flatten()).find(|warning| warning.reason() == Reason::NotChecked);
        let answer = match (&ours, unchecked) {
            (_, Some(warning)) => warning.to_string(),
            _ if ours.is_ok() == is_accepted => return,
            (Ok(_), _) => "accepted".to_owned(),
            (Err(invalid), _) => invalid.to_string(),
        };
        // docs/validation.md lists these.
        let is_join =
            answer.ends_with("does not fit its schema evaluating rule: self + self == self");
        if (is_accepted && is_join) || answer.contains("a set of lists or objects") {
            return;
        }
        self.differences.push(format!(
            "{case}\n  the server accepts: {is_accepted}; ours: {answer}"
        ));
    }
}

#[tokio::test]
#[ignore = "needs a cluster: cargo xtask e2e validate"]
async fn random_schemas_get_the_servers_verdicts() -> Result<()> {
    let crds = std::env::var("CRD2RS_E2E_RANDOM_CRDS").map_or(Ok(3), |count| count.parse())?;
    let trials = stream::iter(0..crds).map(Trial::run).buffered(8);
    let (mut verdicts, mut differences) = (Vec::new(), Vec::new());
    for trial in trials.try_collect::<Vec<_>>().await? {
        verdicts.extend(trial.verdicts);
        differences.extend(trial.differences);
    }
    let (all, accepted) = (
        verdicts.len(),
        verdicts.iter().filter(|&&is_accepted| is_accepted).count(),
    );
    println!(
        "{all} verdicts, {accepted} of them acceptances; {} differ",
        differences.len()
    );
    ensure!(differences.is_empty(), "{}", differences.join("\n"));
    ensure!(
        (all / 4..all * 3 / 4).contains(&accepted),
        "the verdicts are too much alike"
    );
    Ok(())
}
