//! The CRD that generated code hands to the runtime.

use std::sync::OnceLock;

use crd2rs_schema::version::api_version;
use serde::Deserialize;
use serde_json::Value;

#[cfg(feature = "validate")]
use crate::validate::{Invalid, Validator};

/// One version of one kind, with the CRD that defines it.
///
/// The CRD is parsed on first use, so a program pays only for the kinds that it touches. The
/// generator has already checked it: methods that read it panic if it is not JSON or lacks the
/// version.
#[derive(Debug)]
pub struct Definition {
    group: &'static str,
    version: &'static str,
    kind: &'static str,
    crd_json: &'static str,
    parsed: OnceLock<Parsed>,
    #[cfg(feature = "validate")]
    validator: OnceLock<Validator>,
}

#[derive(Debug)]
struct Parsed {
    namespaced: bool,
    schema: Value,
    #[cfg_attr(not(feature = "pulumi"), expect(dead_code))]
    versions: Vec<String>,
}

impl Definition {
    /// `crd_json` is an `apiextensions.k8s.io/v1` CRD that has `version`, or a built-in kind in that form.
    pub const fn new(
        group: &'static str,
        version: &'static str,
        kind: &'static str,
        crd_json: &'static str,
    ) -> Self {
        Self {
            group,
            version,
            kind,
            crd_json,
            parsed: OnceLock::new(),
            #[cfg(feature = "validate")]
            validator: OnceLock::new(),
        }
    }

    /// The API group.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// The version, without the group.
    pub fn version(&self) -> &'static str {
        self.version
    }

    /// The group and the version, as an object has them.
    pub fn api_version(&self) -> String {
        api_version(self.group, self.version)
    }

    /// The kind.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// Whether objects of this kind live in a namespace.
    pub fn is_namespaced(&self) -> bool {
        self.parsed().namespaced
    }

    /// This version's `openAPIV3Schema`.
    pub fn schema(&self) -> &Value {
        &self.parsed().schema
    }

    /// This version's validator, prepared on first use. If a keyword of the schema is malformed, it
    /// refuses every object and says why.
    #[cfg(feature = "validate")]
    pub fn validator(&self) -> &Validator {
        self.validator.get_or_init(|| {
            Validator::new(&self.crd(), self.version).unwrap_or_else(Validator::refusing)
        })
    }

    /// A copy of `object` with the schema's defaults. It fails if a default does not fit its
    /// field's Rust type.
    #[cfg(feature = "validate")]
    pub fn with_defaults<T>(&self, object: &T) -> Result<T, Invalid>
    where
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.validator().with_defaults(object)
    }

    /// The `apiVersion` of each other version of the kind.
    #[cfg(feature = "pulumi")]
    pub(crate) fn other_api_versions(&self) -> impl Iterator<Item = String> {
        let others = self
            .parsed()
            .versions
            .iter()
            .filter(|name| *name != self.version);
        others.map(|name| api_version(self.group, name))
    }

    pub(crate) fn crd(&self) -> Value {
        let mut json = serde_json::Deserializer::from_str(self.crd_json);
        // Each nested field takes two levels, so valid CRDs can pass the default of 128.
        json.disable_recursion_limit();
        Value::deserialize(&mut json).expect("the embedded CRD is JSON")
    }

    fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| {
            let mut crd = self.crd();
            let namespaced = crd["spec"]["scope"] == "Namespaced";
            let entries = crd["spec"]["versions"].as_array().into_iter().flatten();
            let versions = entries
                .filter_map(|entry| Some(entry["name"].as_str()?.to_owned()))
                .collect();
            let version = crd["spec"]["versions"]
                .as_array_mut()
                .and_then(|versions| versions.iter_mut().find(|v| v["name"] == self.version))
                .expect("the embedded CRD has the generated version");
            let schema = version["schema"]["openAPIV3Schema"].take();
            Parsed {
                namespaced,
                schema,
                versions,
            }
        })
    }
}
