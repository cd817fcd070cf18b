//! A view of one schema node that says which values the API server lets through.

use serde_json::Value;

static ANYTHING: Value = Value::Null;

#[derive(Clone, Copy)]
pub(crate) struct Schema<'a> {
    node: &'a Value,
    /// A list that preserves unknown fields hands that on to its items.
    inherits_openness: bool,
}

/// A type that a node is known to be, because an OpenAPI document referred to it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Known {
    ObjectMeta,
    Quantity,
    /// The struct whose field this is.
    Own,
}

impl Known {
    pub(super) const KEYWORD: &str = "x-crd2rs-type";

    fn name(self) -> &'static str {
        match self {
            Self::ObjectMeta => "ObjectMeta",
            Self::Quantity => "Quantity",
            Self::Own => "Self",
        }
    }

    pub(super) fn mark(self) -> (String, Value) {
        (Self::KEYWORD.to_owned(), self.name().into())
    }
}

/// What a node holds.
pub(crate) enum Form<'a> {
    Any,
    Boolean,
    Integer,
    Number,
    String,
    DateTime,
    /// A string with its listed values.
    Enum(Vec<&'a str>),
    IntOrString,
    Quantity,
    List(Schema<'a>),
    Map(Schema<'a>),
    Object,
}

impl<'a> Schema<'a> {
    pub fn new(node: &'a Value) -> Self {
        Self {
            node,
            inherits_openness: false,
        }
    }

    pub fn value(self) -> &'a Value {
        self.node
    }

    fn text(self, keyword: &str) -> Option<&'a str> {
        self.node[keyword].as_str()
    }

    fn flag(self, keyword: &str) -> bool {
        self.node[keyword] == true
    }

    pub fn description(self) -> Option<&'a str> {
        self.text("description")
            .map(str::trim)
            .filter(|text| !text.is_empty())
    }

    pub fn format(self) -> Option<&'a str> {
        self.text("format")
    }

    pub fn known(self) -> Option<Known> {
        let name = self.text(Known::KEYWORD)?;
        [Known::ObjectMeta, Known::Quantity, Known::Own]
            .into_iter()
            .find(|known| known.name() == name)
    }

    pub fn default(self) -> Option<&'a Value> {
        self.node.get("default")
    }

    pub fn is_nullable(self) -> bool {
        self.flag("nullable")
    }

    pub fn is_embedded_resource(self) -> bool {
        self.flag("x-kubernetes-embedded-resource")
    }

    /// Whether a string must meet a rule, which the empty string might break.
    pub fn constrains_text(self) -> bool {
        let rules = [
            "minLength",
            "pattern",
            "enum",
            "format",
            "x-kubernetes-validations",
        ];
        rules.iter().any(|rule| self.node.get(rule).is_some())
    }

    /// In name order.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        let properties = self.node["properties"].as_object().into_iter().flatten();
        properties.map(|(name, node)| (name.as_str(), Self::new(node)))
    }

    pub fn property(self, name: &str) -> Option<Self> {
        self.node["properties"].get(name).map(Self::new)
    }

    /// Whether a client has to send the property. It need not if the server has a default.
    pub fn requires(self, name: &str) -> bool {
        self.node["required"]
            .as_array()
            .is_some_and(|names| names.iter().any(|own| own == name))
            && self
                .property(name)
                .is_none_or(|property| property.default().is_none())
    }

    fn preserves_unknown_fields(self) -> bool {
        self.inherits_openness || self.flag("x-kubernetes-preserve-unknown-fields")
    }

    /// The schema of the fields that an object keeps beside its declared ones.
    pub fn undeclared(self) -> Option<Self> {
        match &self.node["additionalProperties"] {
            node @ Value::Object(_) => Some(Self::new(node)),
            Value::Bool(true) => Some(Self::new(&ANYTHING)),
            _ => self
                .preserves_unknown_fields()
                .then(|| Self::new(&ANYTHING)),
        }
    }

    pub fn form(self) -> Form<'a> {
        if self.flag("x-kubernetes-int-or-string") {
            let is_quantity = self
                .text("pattern")
                .is_some_and(|pattern| pattern.contains("[KMGTPE]i"));
            return if is_quantity {
                Form::Quantity
            } else {
                Form::IntOrString
            };
        }
        match self.text("type").or_else(|| self.implied_type()) {
            Some("boolean") => Form::Boolean,
            Some("integer") => Form::Integer,
            Some("number") => Form::Number,
            Some("string") => self.string_form(),
            Some("array") => {
                let inherits_openness = self.preserves_unknown_fields();
                Form::List(Self {
                    node: &self.node["items"],
                    inherits_openness,
                })
            }
            Some(_) => self.object_form(),
            None => Form::Any,
        }
    }

    /// The server takes a node without a type only as "anything", but hand-written CRDs have them.
    fn implied_type(self) -> Option<&'static str> {
        let has = |keyword| !self.preserves_unknown_fields() && self.node.get(keyword).is_some();
        if has("properties") || has("additionalProperties") {
            Some("object")
        } else {
            has("items").then_some("array")
        }
    }

    fn string_form(self) -> Form<'a> {
        let mut values = Vec::new();
        for value in self.node["enum"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
        {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        match self.format() {
            _ if !values.is_empty() => Form::Enum(values),
            Some("date-time" | "datetime") => Form::DateTime,
            _ => Form::String,
        }
    }

    fn object_form(self) -> Form<'a> {
        match (self.properties().next(), self.undeclared()) {
            (None, Some(_)) if self.is_embedded_resource() => Form::Any,
            (None, Some(values)) if self.node.get("additionalProperties").is_some() => {
                Form::Map(values)
            }
            (None, Some(_)) => Form::Any,
            _ => Form::Object,
        }
    }
}
