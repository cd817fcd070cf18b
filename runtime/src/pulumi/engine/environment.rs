//! The variables in which a language host tells a program about its run.

use std::{collections::BTreeMap, env};

use prost::Message;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::pulumi::{Config, Error, context::Stack};

const MONITOR: &str = "PULUMI_MONITOR";
const ENGINE: &str = "PULUMI_ENGINE";
const PROJECT: &str = "PULUMI_PROJECT";
const STACK: &str = "PULUMI_STACK";
const DRY_RUN: &str = "PULUMI_DRY_RUN";
const CONFIG: &str = "PULUMI_CONFIG";
const SECRET_KEYS: &str = "PULUMI_CONFIG_SECRET_KEYS";

/// What the engine tells a program of its run. A language host gets it as a `RunRequest`.
#[derive(Message)]
#[prost(skip_debug)]
pub(super) struct Environment {
    #[prost(string, tag = "1")]
    pub project: String,
    #[prost(string, tag = "2")]
    pub stack: String,
    /// Where the program is to run.
    #[prost(string, tag = "3")]
    pub folder: String,
    /// The first is the address that takes logs.
    #[prost(string, repeated, tag = "5")]
    args: Vec<String>,
    #[prost(btree_map = "string, string", tag = "6")]
    config: BTreeMap<String, String>,
    #[prost(bool, tag = "7")]
    pub preview: bool,
    #[prost(string, tag = "9")]
    pub monitor: String,
    #[prost(string, repeated, tag = "11")]
    secret_keys: Vec<String>,
}

impl Environment {
    /// `None` if Pulumi did not start this process.
    pub fn read() -> Result<Option<Self>, Error> {
        let Ok(monitor) = env::var(MONITOR) else {
            return Ok(None);
        };
        let required = |name| env::var(name).map_err(|error| Error::new(error).within(name));
        Ok(Some(Self {
            project: required(PROJECT)?,
            stack: required(STACK)?,
            folder: String::new(),
            args: Vec::from_iter(env::var(ENGINE)),
            config: json_variable(CONFIG)?,
            preview: json_variable(DRY_RUN)?,
            monitor,
            secret_keys: json_variable(SECRET_KEYS)?,
        }))
    }

    /// What [`Self::read`] takes.
    pub fn variables(&self) -> [(&str, String); 7] {
        [
            (MONITOR, self.monitor.clone()),
            (ENGINE, self.engine().unwrap_or_default().to_owned()),
            (PROJECT, self.project.clone()),
            (STACK, self.stack.clone()),
            (DRY_RUN, self.preview.to_string()),
            (CONFIG, json!(self.config).to_string()),
            (SECRET_KEYS, json!(self.secret_keys).to_string()),
        ]
    }

    pub fn engine(&self) -> Option<&str> {
        self.args
            .first()
            .map(String::as_str)
            .filter(|address| !address.is_empty())
    }

    pub fn stack(&self) -> Stack {
        let mut config = Config::new(&self.project);
        for (key, value) in &self.config {
            config.set(key, value, self.secret_keys.contains(key));
        }
        Stack {
            project: self.project.clone(),
            name: self.stack.clone(),
            preview: self.preview,
            config,
        }
    }
}

/// A host leaves out what is empty, or writes it as `null`.
fn json_variable<T: DeserializeOwned + Default>(name: &str) -> Result<T, Error> {
    match env::var(name).unwrap_or_default().as_str() {
        "" | "null" => Ok(T::default()),
        // serde's message might quote a secret.
        text => serde_json::from_str(text).map_err(|error| {
            Error::new(format_args!(
                "{name}: unexpected JSON at column {}",
                error.column()
            ))
        }),
    }
}
