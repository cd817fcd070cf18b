//! The stack's configuration.

use std::{collections::BTreeMap, fmt};

use serde::de::DeserializeOwned;

use super::{Error, Output};

/// The values of `pulumi config`. `Debug` shows only their keys.
///
/// A key without a namespace is the project's own; others are written as `kubernetes:context`.
/// A `String` gets the value's text. Other types, such as `u16`, `bool` or a struct, read it as JSON.
#[derive(Clone)]
pub struct Config {
    project: String,
    settings: BTreeMap<String, Setting>,
}

#[derive(Clone)]
struct Setting {
    text: String,
    secret: bool,
}

impl Config {
    pub(super) fn new(project: &str) -> Self {
        Self {
            project: project.to_owned(),
            settings: BTreeMap::new(),
        }
    }

    pub(super) fn set(&mut self, key: &str, text: &str, secret: bool) {
        self.settings.insert(
            self.full(key),
            Setting {
                text: text.to_owned(),
                secret,
            },
        );
    }

    /// The value, if it is set. A secret one is an error, since a plain value would be stored in
    /// the clear.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Error> {
        let key = self.full(key);
        if self
            .settings
            .get(&key)
            .is_some_and(|setting| setting.secret)
        {
            return Err(Error::new(format_args!(
                "configuration {key:?} is secret: read it with `get_secret` or `require_secret`"
            )));
        }
        self.read(&key, false)
    }

    /// Like [`get`](Self::get), but a value that is not set is an error.
    pub fn require<T: DeserializeOwned>(&self, key: &str) -> Result<T, Error> {
        self.get(key)?.ok_or_else(|| self.missing(key, ""))
    }

    /// The value as a secret, if it is set.
    pub fn get_secret<T>(&self, key: &str) -> Result<Option<Output<T>>, Error>
    where
        T: DeserializeOwned + Clone + Send + Sync + 'static,
    {
        Ok(self.read(&self.full(key), true)?.map(Output::secret))
    }

    /// Like [`get_secret`](Self::get_secret), but a value that is not set is an error.
    pub fn require_secret<T>(&self, key: &str) -> Result<Output<T>, Error>
    where
        T: DeserializeOwned + Clone + Send + Sync + 'static,
    {
        self.get_secret(key)?
            .ok_or_else(|| self.missing(key, "--secret "))
    }

    #[cfg(feature = "validate")]
    pub(super) fn has(&self, key: &str) -> bool {
        self.settings.contains_key(&self.full(key))
    }

    fn read<T: DeserializeOwned>(&self, key: &str, secret: bool) -> Result<Option<T>, Error> {
        let Some(Setting { text, .. }) = self.settings.get(key) else {
            return Ok(None);
        };
        let value = serde_json::from_value(text.as_str().into()).or_else(|as_text| {
            serde_json::from_str(text)
                .map_err(|as_json| if as_json.is_data() { as_json } else { as_text })
        });
        value.map(Some).map_err(|cause| {
            // serde's messages quote the value.
            let error = if secret {
                Error::new("the secret does not fit its Rust type")
            } else {
                Error::new(cause)
            };
            error.within(format_args!("configuration {key:?}"))
        })
    }

    fn missing(&self, key: &str, flag: &str) -> Error {
        Error::new(format_args!(
            "configuration {:?} is not set: run `pulumi config set {flag}{key} VALUE`",
            self.full(key)
        ))
    }

    fn full(&self, key: &str) -> String {
        if key.contains(':') {
            key.to_owned()
        } else {
            format!("{}:{key}", self.project)
        }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.settings.keys()).finish()
    }
}
