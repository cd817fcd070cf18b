//! How Pulumi's Kubernetes provider takes an object, and how it gives one back.

use std::collections::BTreeMap;

use crd2rs_schema::keyword;
use serde_json::Value;

use super::{Error, node::top_level, property::Property};
use crate::glue::Definition;

type Fields = BTreeMap<String, Property>;

/// The provider's own notes, which it stores among the object's fields.
const BOOKKEEPING: [&str; 3] = ["__fieldManager", "__initialApiVersion", "__inputs"];

/// Wherever these are keys, the provider's state spells them with `_`.
const EXTENSIONS: [&str; 7] = [
    keyword::EMBEDDED_RESOURCE,
    keyword::INT_OR_STRING,
    keyword::LIST_MAP_KEYS,
    keyword::LIST_TYPE,
    keyword::MAP_TYPE,
    keyword::PRESERVE_UNKNOWN_FIELDS,
    keyword::VALIDATIONS,
];

/// What every object's metadata has once it is created.
const CREATED_METADATA: [&str; 5] = [
    "creationTimestamp",
    "generation",
    "name",
    "resourceVersion",
    "uid",
];

/// What generated code knows of a kind.
#[derive(Clone, Copy)]
pub struct Generated {
    /// Its CRD.
    pub definition: &'static Definition,
    /// What its plain type writes for as much of an object as it can hold.
    pub rewritten: fn(&Value) -> Value,
}

/// One version of one kind, as a type of Pulumi's resources.
pub(super) struct ResourceType {
    api_version: &'static str,
    name: &'static str,
    pub generated: Option<Generated>,
}

impl ResourceType {
    pub fn of<K: k8s_openapi::Resource>(generated: Option<Generated>) -> Self {
        Self {
            api_version: K::API_VERSION,
            name: K::KIND,
            generated,
        }
    }

    pub fn type_token(&self) -> String {
        self.type_token_in(self.api_version)
    }

    /// The tokens of the kind's other versions, which all name the same objects.
    pub fn other_type_tokens(&self) -> impl Iterator<Item = String> {
        let api_versions = self.generated.into_iter().flat_map(|kind| {
            let crd = kind.definition.crd();
            crd.versions().map(move |version| crd.api_version(version))
        });
        let others = api_versions.filter(|api_version| api_version != self.api_version);
        others.map(|api_version| self.type_token_in(&api_version))
    }

    fn type_token_in(&self, api_version: &str) -> String {
        let core = if api_version.contains('/') {
            ""
        } else {
            "core/"
        };
        format!("kubernetes:{core}{api_version}:{}", self.name)
    }

    /// The fields that are secret however the program gives them, as in Pulumi's own SDKs.
    pub fn secret_fields(&self) -> &'static [&'static str] {
        match (self.api_version, self.name) {
            ("v1", "Secret") => &["data", "stringData"],
            _ => &[],
        }
    }

    pub fn fields(&self, mut inputs: Option<Property>) -> Result<Fields, Error> {
        if let (Some(kind), Some(inputs)) = (self.generated, &mut inputs) {
            let plain = (kind.rewritten)(&inputs.to_json());
            drop_empty_names(inputs, &plain);
        }
        let fields = match inputs {
            // Every object has this field, so it stands for the others.
            Some(unknown) if unknown.reveal().0 == &Property::Unknown => {
                [("metadata".to_owned(), unknown)].into()
            }
            inputs => top_level(inputs)?,
        };
        let guard = |(key, field): (String, Property)| {
            let secret = self.secret_fields().contains(&key.as_str());
            (key, field.secret_if(secret))
        };
        Ok(fields.into_iter().map(guard).collect())
    }

    /// Adds `apiVersion` and `kind`.
    pub fn with_type(&self, mut fields: Fields) -> Result<Fields, Error> {
        for (key, text) in [("apiVersion", self.api_version), ("kind", self.name)] {
            let constant = Property::String(text.to_owned());
            let given = fields.insert(key.to_owned(), constant.clone());
            if given.is_some_and(|given| given.reveal().0 != &constant) {
                return Err(Error::new(format_args!("/{key}: must be {text:?}")));
            }
        }
        Ok(fields)
    }
}

/// k8s-openapi writes the missing name of a reference as `""`. This drops those that `plain` lacks.
fn drop_empty_names(inputs: &mut Property, plain: &Value) {
    match (inputs.revealed_mut(), plain) {
        (Property::Object(fields), Value::Object(plain)) => {
            let is_empty = |name: &Property| matches!(name.reveal().0, Property::String(text) if text.is_empty());
            if fields.get("name").is_some_and(is_empty) && !plain.contains_key("name") {
                fields.remove("name");
            }
            for (key, field) in fields {
                drop_empty_names(field, plain.get(key).unwrap_or(&Value::Null));
            }
        }
        (Property::Array(items), Value::Array(plain)) => {
            for (item, plain) in items.iter_mut().zip(plain) {
                drop_empty_names(item, plain);
            }
        }
        _ => {}
    }
}

/// Turns the provider's state back into the object.
pub(super) fn restore(state: &mut Fields, is_to_be_created: bool) {
    state.retain(|key, _| !BOOKKEEPING.contains(&key.as_str()));
    state.values_mut().for_each(respell);
    // Where it cannot ask the server, a preview returns only the inputs.
    if is_to_be_created
        && let Some(Property::Object(metadata)) =
            state.get_mut("metadata").map(Property::revealed_mut)
    {
        for key in CREATED_METADATA {
            metadata.entry(key.to_owned()).or_insert(Property::Unknown);
        }
    }
}

fn respell(property: &mut Property) {
    match property.revealed_mut() {
        Property::Object(fields) => {
            fields.values_mut().for_each(respell);
            for dashed in EXTENSIONS {
                if let Some(value) = fields.remove(&dashed.replace('-', "_")) {
                    fields.insert(dashed.to_owned(), value);
                }
            }
        }
        Property::Array(items) => items.iter_mut().for_each(respell),
        _ => {}
    }
}
