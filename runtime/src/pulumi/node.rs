//! The untyped tree behind every `Input`, and how it becomes a property.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use futures::{FutureExt, future::BoxFuture};

use super::{Error, pointer, property::Property, tasks::Promise};

/// Unset by default.
#[derive(Clone, Default)]
pub(super) struct Node(Option<Arc<Shape>>);

pub(super) type Entry = (Cow<'static, str>, Node);

enum Shape {
    Ready(Result<Property, Error>),
    Pending(Promise<Resolved>),
    Array(Vec<Node>),
    Object {
        fields: Vec<Entry>,
        rest: Node,
    },
    Patched {
        base: Node,
        pointer: String,
        value: Node,
    },
}

#[derive(Clone, Default)]
pub(super) struct Resolved {
    /// `None` if the input is unset.
    pub value: Option<Property>,
    pub dependencies: BTreeSet<String>,
}

/// The URNs that each field of an object depends on.
pub(super) type FieldDependencies = BTreeMap<String, BTreeSet<String>>;

impl Node {
    fn new(shape: Shape) -> Self {
        Self(Some(Arc::new(shape)))
    }

    pub fn ready(value: Result<Property, Error>) -> Self {
        Self::new(Shape::Ready(value))
    }

    pub fn pending(value: BoxFuture<'static, Result<Resolved, Error>>) -> Self {
        Self::new(Shape::Pending(value.shared()))
    }

    pub fn array(items: Vec<Self>) -> Self {
        Self::new(Shape::Array(items))
    }

    pub fn object(fields: Vec<Entry>, rest: Self) -> Self {
        Self::new(Shape::Object { fields, rest })
    }

    pub fn patched(self, pointer: &str, value: Self) -> Self {
        Self::new(Shape::Patched {
            base: self,
            pointer: pointer.to_owned(),
            value,
        })
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    /// Whether the program gave it as a whole, and did not put it together.
    #[cfg(feature = "validate")]
    pub fn is_one_value(&self) -> bool {
        matches!(self.0.as_deref(), Some(Shape::Ready(_) | Shape::Pending(_)))
    }

    /// Waits for every output in the tree. They are running already, so one at a time costs nothing.
    pub fn resolve<'a>(&'a self, path: &'a str) -> BoxFuture<'a, Result<Resolved, Error>> {
        let locate = move |error: Error| {
            if path.is_empty() {
                error
            } else {
                error.within(path)
            }
        };
        Box::pin(async move {
            let mut whole = Resolved::default();
            whole.value = match self.0.as_deref() {
                None => None,
                Some(Shape::Ready(value)) => Some(value.clone().map_err(locate)?),
                Some(Shape::Pending(value)) => whole.absorb(value.clone().await.map_err(locate)?),
                Some(Shape::Array(items)) => {
                    let mut values = Vec::new();
                    for (index, item) in items.iter().enumerate() {
                        values
                            .extend(whole.absorb(item.resolve(&format!("{path}/{index}")).await?));
                    }
                    Some(Property::Array(values))
                }
                Some(Shape::Object { fields, rest }) => {
                    whole.absorb(resolve_object(fields, rest, path).await?.0)
                }
                Some(Shape::Patched {
                    base,
                    pointer,
                    value,
                }) => {
                    let mut base = whole.absorb(base.resolve(path).await?);
                    let path = format!("{path}{pointer}");
                    let value = whole.absorb(value.resolve(&path).await?);
                    pointer::put(&mut base, pointer, value).map_err(|error| error.within(path))?;
                    base
                }
            };
            Ok(whole)
        })
    }

    /// The outputs of the stack or of a component, as the protocol takes them.
    pub async fn into_outputs(self) -> Result<Property, Error> {
        let outputs = Property::Object(top_level(self.resolve("").await?.value)?);
        outputs.check_integers()?;
        Ok(outputs)
    }

    /// Like `resolve`, but also says which top-level field brought each dependency.
    pub fn resolve_by_field<'a>(
        &'a self,
        path: &'a str,
    ) -> BoxFuture<'a, Result<(Resolved, FieldDependencies), Error>> {
        Box::pin(async move {
            if let Some(Shape::Object { fields, rest }) = self.0.as_deref() {
                return resolve_object(fields, rest, path).await;
            }
            let whole = self.resolve(path).await?;
            let by_field = match whole.value.as_ref().map(|value| value.reveal().0) {
                Some(Property::Object(fields)) => fields
                    .keys()
                    .map(|key| (key.clone(), whole.dependencies.clone()))
                    .collect(),
                _ => FieldDependencies::new(),
            };
            Ok((whole, by_field))
        })
    }
}

/// The protocol wants an object at the top, so a secret there moves one level down.
pub(super) fn top_level(value: Option<Property>) -> Result<BTreeMap<String, Property>, Error> {
    match value {
        None => Ok(BTreeMap::new()),
        Some(value) if value.reveal().0 == &Property::Unknown => {
            Err(Error::new("the top-level names must be known in a preview"))
        }
        Some(value) => value
            .into_fields()
            .ok_or_else(|| Error::new("the inputs are not an object")),
    }
}

impl Resolved {
    fn absorb(&mut self, part: Self) -> Option<Property> {
        self.dependencies.extend(part.dependencies);
        part.value
    }
}

async fn resolve_object(
    fields: &[Entry],
    rest: &Node,
    path: &str,
) -> Result<(Resolved, FieldDependencies), Error> {
    let mut whole = Resolved::default();
    let mut by_field = FieldDependencies::new();
    let mut values = BTreeMap::new();
    let mut add = |key: String, value, dependencies| {
        by_field.insert(key.clone(), dependencies);
        match values.insert(key.clone(), value) {
            Some(_) => Err(Error::new(format_args!(
                "{path}/{key}: the field is set twice"
            ))),
            None => Ok(()),
        }
    };

    for (key, field) in fields {
        let field = field.resolve(&format!("{path}/{key}")).await?;
        let dependencies = field.dependencies.clone();
        if let Some(value) = whole.absorb(field) {
            add(key.to_string(), value, dependencies)?;
        }
    }

    let (rest, mut rest_by_field) = rest.resolve_by_field(path).await?;
    let mut unknown = None;
    if let Some(rest) = whole.absorb(rest) {
        if rest.reveal().0 == &Property::Unknown {
            unknown = Some(rest);
        } else {
            let not_a_map =
                || Error::new(format_args!("{path}: the undeclared fields are not a map"));
            for (key, value) in rest.into_fields().ok_or_else(not_a_map)? {
                let dependencies = rest_by_field.remove(&key).unwrap_or_default();
                add(key, value, dependencies)?;
            }
        }
    }

    // No property says "these fields and perhaps others", so unknown keys make all of it unknown.
    let object = Property::Object(values);
    whole.value = Some(
        unknown
            .map(|unknown| unknown.secret_if(object.has_secret()))
            .unwrap_or(object),
    );
    Ok((whole, by_field))
}
