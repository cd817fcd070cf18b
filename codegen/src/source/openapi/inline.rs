//! Turns a published schema, with its `$ref`s and its traces of Go, into a CRD's kind of schema.

use crd2rs_schema::{Known, keyword};
use serde_json::{Map, Value, json};

use super::edition::Edition;
use crate::source::crd::Provenance;
use crate::source::{Origin, limits, typed};
use crate::{Diagnostic, sorting};

const MACHINERY: &str = "io.k8s.apimachinery.pkg.";

/// The server does not hold a built-in kind to these, so neither may the validator.
const UNENFORCED: [&str; 2] = [keyword::LIST_MAP_KEYS, keyword::LIST_TYPE];

type Inlined = Result<Map<String, Value>, Diagnostic>;

pub(super) struct Inliner<'a> {
    schemas: &'a Value,
    edition: Edition,
    origin: &'a Origin,
    is_go: bool,
    /// The schemas that are being inlined, outermost first.
    open: Vec<&'a str>,
    nodes: usize,
    /// What the document's kinds take so far.
    memory: &'a mut usize,
}

/// Where a node is in the input and in the result.
#[derive(Clone)]
struct At<'a> {
    keys: Vec<&'a str>,
    depth: usize,
    /// The named schema whose field this is, through any lists and maps.
    owner: Option<&'a str>,
}

impl<'a> At<'a> {
    fn then(&self, keys: &[&'a str]) -> Self {
        Self {
            keys: [&self.keys, keys].concat(),
            depth: self.depth + keys.len(),
            owner: self.owner,
        }
    }
}

impl<'a> Inliner<'a> {
    pub fn new(
        document: &'a Value,
        edition: Edition,
        origin: &'a Origin,
        provenance: Provenance,
        memory: &'a mut usize,
    ) -> Self {
        Self {
            schemas: edition.schemas(document),
            edition,
            origin,
            is_go: provenance == Provenance::BuiltIn,
            open: Vec::new(),
            nodes: 0,
            memory,
        }
    }

    pub fn root(mut self, name: &'a str) -> Result<Value, Diagnostic> {
        // The levels of a CRD above its schema.
        let at = At {
            keys: Vec::new(),
            depth: 5,
            owner: None,
        };
        let mut root = self.named(name, &at)?;
        if let Some(Value::Object(properties)) = root.get_mut("properties") {
            properties.insert("metadata".to_owned(), json!({"type": "object"}));
        }
        Ok(root.into())
    }

    fn error(&self, at: &At, cause: impl std::fmt::Display) -> Diagnostic {
        self.origin.keys(&at.keys).diagnostic(cause)
    }

    fn spend(&mut self, bytes: usize, at: &At) -> Result<(), Diagnostic> {
        *self.memory += bytes;
        if *self.memory > limits::INLINED_MEMORY {
            return Err(self.error(at, limits::too_much_inlined()));
        }
        Ok(())
    }

    /// A field, or the items or values of one. A reference and what it leads to count as one.
    fn child(&mut self, schema: &'a Value, at: &At<'a>) -> Result<Value, Diagnostic> {
        self.nodes += 1;
        if self.nodes > limits::SCHEMA_NODES {
            return Err(self.error(at, limits::too_many_nodes()));
        }
        self.spend(limits::MAPPING_WEIGHT, at)?;
        Ok(self.node(schema, at)?.into())
    }

    fn named(&mut self, name: &'a str, at: &At<'a>) -> Inlined {
        if let Some(index) = self.open.iter().position(|open| *open == name) {
            // A struct can hold itself. A longer circle, or one through the root, ends as free-form.
            let is_own = at.owner == Some(name) && index > 0;
            return Ok(free_form(is_own.then_some(Known::Own)));
        }
        let special = name.strip_prefix(MACHINERY);
        if special == Some("api.resource.Quantity") {
            return Ok(free_form(Some(Known::Quantity)));
        }
        let schemas = self.schemas;
        let schema = schemas
            .get(name)
            .ok_or_else(|| self.error(at, format!("the document has no schema {name:?}")))?;
        self.open.push(name);
        // A chain of references takes no level in the result, but it takes stack.
        let mut node = match self.open.len() > limits::DEPTH {
            true => Err(self.error(at, limits::too_deep())),
            false => self.node(
                schema,
                &At {
                    keys: vec![name],
                    ..at.clone()
                },
            ),
        }?;
        self.open.pop();
        if special == Some("apis.meta.v1.ObjectMeta") {
            node.extend([mark(Known::ObjectMeta)]);
        }
        Ok(node)
    }

    fn node(&mut self, schema: &'a Value, at: &At<'a>) -> Inlined {
        self.spend(limits::VALUE_WEIGHT, at)?;
        let keywords = match schema.as_object() {
            _ if at.depth >= limits::DEPTH => return Err(self.error(at, limits::too_deep())),
            None => return Err(self.error(at, "must be a schema")),
            Some(keywords) => keywords,
        };
        // A reference with a description or a default is wrapped, since `$ref` hides its siblings.
        let wrapped = schema["allOf"]
            .as_array()
            .filter(|all| all.len() == 1)
            .and_then(|all| all[0].get("$ref"));
        let reference = keywords.get("$ref").or(wrapped);
        let mut node = match reference {
            Some(reference) => {
                let name = reference
                    .as_str()
                    .and_then(|text| self.edition.referent(text));
                let cause = || {
                    self.error(
                        at,
                        format!(
                            "{reference} does not refer to this document's `{}`",
                            self.edition.keys().join(".")
                        ),
                    )
                };
                self.named(name.ok_or_else(cause)?, at)?
            }
            None => Map::new(),
        };
        for (keyword, value) in keywords {
            self.spend(limits::VALUE_WEIGHT + keyword.len(), at)?;
            let value = match keyword.as_str() {
                "$ref" | keyword::KNOWN_TYPE => continue,
                "allOf" if wrapped.is_some() => continue,
                "default" if value.is_null() => continue,
                // Go's zero values, which the server does not fill in.
                "default" if self.is_go && is_zero(value) => continue,
                keyword if self.is_go && UNENFORCED.contains(&keyword) => continue,
                "type" => {
                    typed::check_type(value)
                        .map_err(|cause| self.error(&at.then(&["type"]), cause))?;
                    value.clone()
                }
                "properties" => {
                    let mut properties = self.properties(value, at)?;
                    if let Some(Value::Object(referenced)) = node.remove("properties") {
                        for (name, property) in referenced {
                            properties.entry(name).or_insert(property);
                        }
                    }
                    properties.into()
                }
                "items" | "additionalProperties" if !value.is_boolean() => {
                    self.child(value, &at.then(&[keyword]))?
                }
                _ => {
                    self.spend(limits::weight(value), at)?;
                    value.clone()
                }
            };
            node.insert(keyword.clone(), value);
        }
        Ok(match self.edition {
            _ if self.is_go => settle(node),
            Edition::V2 => reopen(node),
            Edition::V3 => node,
        })
    }

    fn properties(&mut self, properties: &'a Value, at: &At<'a>) -> Inlined {
        self.spend(limits::MAPPING_WEIGHT, at)?;
        let owner = (at.keys.len() == 1).then(|| at.keys[0]);
        let cause = || self.error(&at.then(&["properties"]), "must be a mapping");
        let mut inlined = Map::new();
        for (name, property) in properties.as_object().ok_or_else(cause)? {
            let at = At {
                owner,
                ..at.then(&["properties", name])
            };
            let weight = limits::entry_weight(inlined.len()) + limits::VALUE_WEIGHT + name.len();
            self.spend(weight, &at)?;
            inlined.insert(name.clone(), self.child(property, &at)?);
        }
        Ok(inlined)
    }
}

fn mark(known: Known) -> (String, Value) {
    (keyword::KNOWN_TYPE.to_owned(), known.name().into())
}

fn free_form(known: Option<Known>) -> Map<String, Value> {
    let open = (keyword::PRESERVE_UNKNOWN_FIELDS.to_owned(), true.into());
    sorting::ordered([open].into_iter().chain(known.map(mark)))
}

fn is_zero(value: &Value) -> bool {
    [json!({}), json!(""), json!(0), json!(false)].contains(value)
}

/// v2 cannot say `nullable`, so the server publishes such a field of a CRD with no type or content.
fn reopen(mut node: Map<String, Value>) -> Map<String, Value> {
    if !node.contains_key("type") && !node.contains_key("properties") {
        node.insert("nullable".to_owned(), true.into());
        if !node.contains_key(keyword::INT_OR_STRING) {
            node.extend(free_form(None));
        }
    }
    node
}

/// Says in a CRD's terms what a Go type's schema means.
fn settle(mut node: Map<String, Value>) -> Map<String, Value> {
    let text = |keyword| node.get(keyword).and_then(Value::as_str);
    if text("format") == Some("int-or-string") {
        node.retain(|keyword, _| matches!(keyword.as_str(), "default" | "description"));
        node.insert(keyword::INT_OR_STRING.to_owned(), true.into());
    } else if matches!(text("type"), None | Some("object"))
        && !["properties", "additionalProperties", keyword::INT_OR_STRING]
            .iter()
            .any(|keyword| node.contains_key(*keyword))
    {
        node.insert(keyword::PRESERVE_UNKNOWN_FIELDS.to_owned(), true.into());
    }
    if node.contains_key("enum") || node.get("format").is_some_and(|format| format == "byte") {
        node.insert(keyword::TAKES_EMPTY.to_owned(), true.into());
    }
    // Go writes a time that is not set as null.
    if let Some(Value::Array(mut required)) = node.remove("required") {
        let format = |name: &Value| node.get("properties")?.get(name.as_str()?)?["format"].as_str();
        required.retain(|name| format(name) != Some("date-time"));
        node.insert("required".to_owned(), required.into());
    }
    node
}
