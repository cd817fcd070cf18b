//! What the server tells CEL of a schema's node: its type, and how large a value can be.

use std::collections::BTreeMap;

use crd2rs_schema::{FieldPath, Schema, Segment, Type};

use crate::validate::cel::value::unescape;

/// A value with no bound may fill a whole request, apart from its quotes or brackets.
const ROOM: u64 = REQUEST_BYTES - 2;
const REQUEST_BYTES: u64 = 3 << 20;
const BYTES_PER_CHARACTER: u64 = 4;

const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

/// The server takes a map's keys to be empty.
pub(super) static KEY: Declared = Declared::scalar("string", 0, 2);

pub(in crate::validate) struct Declared {
    pub(super) form: Form,
    /// The most bytes, items or entries. It is 0 for an object, a number and a bool.
    pub(super) size: u64,
    /// The length of the shortest value, as JSON.
    least_bytes: u64,
    pub(super) bound: Option<Bound>,
}

pub(super) enum Form {
    Scalar(&'static str),
    IntOrString,
    List(Box<Declared>),
    Map(Box<Declared>),
    /// By the names that a rule has for the fields.
    Object(BTreeMap<String, Declared>),
}

/// The keyword that limits a node's size.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::validate) struct Bound {
    pub keyword: &'static str,
    pub value: Option<u64>,
}

impl Bound {
    /// `None` for a node that holds a fixed number of values.
    pub fn on_elements(schema: Schema) -> Option<Self> {
        match schema.ty()? {
            Type::Array => Some(Self::new("maxItems", schema.item_count().max)),
            Type::Object if !schema.value()["additionalProperties"].is_null() => {
                Some(Self::new("maxProperties", schema.property_count().max))
            }
            _ => None,
        }
    }

    fn new(keyword: &'static str, value: Option<i64>) -> Self {
        let value = value.map(|value| value.try_into().unwrap_or_default());
        Self { keyword, value }
    }
}

impl Declared {
    /// `None` for a node that a rule cannot see, because it or its elements have no type.
    pub fn new(schema: Schema, is_root: bool) -> Option<Self> {
        let collection = |form: fn(Box<Self>) -> Form, element: Schema, separator_bytes: u64| {
            let (element, bound) = (Self::new(element, false)?, Bound::on_elements(schema));
            let fitting = ROOM / (element.least_bytes + separator_bytes);
            Some(Self {
                size: bound.and_then(|bound| bound.value).unwrap_or(fitting),
                form: form(Box::new(element)),
                least_bytes: 2,
                bound,
            })
        };
        Some(match (schema.ty()?, schema.values()) {
            (Type::Array, _) => collection(Form::List, schema.items()?, 1)?,
            (Type::Object, Some(values)) => collection(Form::Map, values, 6)?,
            (Type::Object, None) => Self::object(schema, is_root || schema.is_embedded_resource()),
            (Type::String, _) => Self::string(schema),
            (Type::IntOrString, _) => Self {
                form: Form::IntOrString,
                least_bytes: 1,
                ..Self::text("string", schema, BYTES_PER_CHARACTER)
            },
            (Type::Boolean, _) => Self::scalar("bool", 0, 4),
            (Type::Integer, _) => Self::scalar("int", 0, 1),
            (Type::Number, _) => Self::scalar("double", 0, 1),
        })
    }

    const fn scalar(name: &'static str, size: u64, least_bytes: u64) -> Self {
        Self {
            form: Form::Scalar(name),
            size,
            least_bytes,
            bound: None,
        }
    }

    fn text(name: &'static str, schema: Schema, bytes_per_unit: u64) -> Self {
        let bound = Bound::new("maxLength", schema.length().max);
        let size = bound
            .value
            .map_or(ROOM, |most| most.saturating_mul(bytes_per_unit));
        Self {
            bound: Some(bound),
            ..Self::scalar(name, size, 2)
        }
    }

    fn string(schema: Schema) -> Self {
        match (schema.format(), schema.allowed()) {
            (Some("byte"), _) => Self::text("bytes", schema, 1),
            (Some("duration"), _) => Self::scalar("duration", 32, 3),
            (Some("date"), _) => Self::scalar("timestamp", 12, 12),
            (Some("date-time"), _) => Self::scalar("timestamp", 32, 21),
            (_, allowed @ [_, ..]) if schema.length().max.is_none() => {
                let lengths = allowed
                    .iter()
                    .filter_map(|value| Some(value.as_str()?.len() as u64));
                Self::scalar("string", lengths.max().unwrap_or_default(), 2)
            }
            _ => Self::text("string", schema, BYTES_PER_CHARACTER),
        }
    }

    fn object(schema: Schema, is_resource: bool) -> Self {
        let declared = |(name, field)| Some((name, Self::new(field, false)?));
        let mut fields = BTreeMap::from_iter(schema.properties().filter_map(declared));
        // Unless the schema has all four, the server puts its own in their place.
        let is_text =
            |path| schema.at(&FieldPath::parse(path)).and_then(Schema::ty) == Some(Type::String);
        let own = [
            "apiVersion",
            "kind",
            "metadata.name",
            "metadata.generateName",
        ];
        if is_resource && !own.into_iter().all(is_text) {
            let text = || Self::scalar("string", ROOM, 2);
            let names = ["name", "generateName"].map(|name| (name.to_owned(), text()));
            let metadata = Self::of_fields(names.into(), 0);
            fields.extend([
                ("apiVersion", text()),
                ("kind", text()),
                ("metadata", metadata),
            ]);
        }
        let demanded = schema.demanded().into_iter();
        let bytes =
            demanded.filter_map(|name| Some(name.len() as u64 + fields.get(name)?.least_bytes + 4));
        let bytes = bytes.sum();
        let visible = fields
            .into_iter()
            .filter_map(|(name, field)| Some((escape(name)?, field)));
        Self::of_fields(visible.collect(), bytes)
    }

    fn of_fields(fields: BTreeMap<String, Self>, demanded_bytes: u64) -> Self {
        Self {
            form: Form::Object(fields),
            size: 0,
            least_bytes: 2 + demanded_bytes,
            bound: None,
        }
    }

    /// How many such values fit in one request.
    pub fn most_in_a_request(&self) -> u64 {
        REQUEST_BYTES / (self.least_bytes + 1)
    }

    /// A list's items, or a map's values.
    pub fn element(&self) -> Option<&Self> {
        match &self.form {
            Form::List(element) | Form::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The field that has this name in the schema.
    pub fn property(&self, name: &str) -> Option<&Self> {
        self.field(&escape(name)?)
    }

    /// The field that has this name in a rule.
    pub(super) fn field(&self, identifier: &str) -> Option<&Self> {
        match &self.form {
            Form::Object(fields) => fields.get(identifier),
            _ => None,
        }
    }

    /// Like [`field`](Self::field), but a word such as `namespace` needs no escape.
    pub(super) fn selected(&self, identifier: &str) -> Option<&Self> {
        let unescaped = || {
            self.property(identifier)
                .filter(|_| RESERVED.contains(&identifier))
        };
        self.field(identifier).or_else(unescaped)
    }

    /// The steps from this node to one inside it, last first.
    pub(super) fn way_back_from(&self, inner: &Self) -> Option<Vec<Segment>> {
        let through = |child: &Self, step: &dyn Fn() -> Segment| {
            let mut steps = child.way_back_from(inner)?;
            steps.push(step());
            Some(steps)
        };
        match &self.form {
            _ if std::ptr::eq(self, inner) => Some(Vec::new()),
            Form::List(items) => through(items, &|| Segment::Items),
            Form::Map(values) => through(values, &|| Segment::Values),
            Form::Object(fields) => (fields.iter()).find_map(|(name, field)| {
                through(field, &|| Segment::Field(unescape(name).into()))
            }),
            Form::Scalar(_) | Form::IntOrString => None,
        }
    }
}

/// The name that a rule has for a field, if it has one.
fn escape(name: &str) -> Option<String> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-/".contains(c);
    if RESERVED.contains(&name) {
        return Some(format!("__{name}__"));
    }
    let marks = [
        ("__", "__underscores__"),
        (".", "__dot__"),
        ("-", "__dash__"),
        ("/", "__slash__"),
    ];
    let escaped = || {
        marks.iter().fold(name.to_owned(), |name, (mark, word)| {
            name.replace(mark, word)
        })
    };
    (name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_allowed)).then(escaped)
}
