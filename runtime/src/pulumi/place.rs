//! Positions in a resource's state, resolved only when they are read.

use std::{borrow::Cow, fmt, sync::Arc};

use super::{Error, node::Resolved, property::Property, resource::State, tasks::Promise};

/// An untyped position in a resource's state.
#[derive(Clone)]
pub struct Place(Arc<Position>);

struct Position {
    state: Promise<Arc<State>>,
    steps: Vec<Step>,
    secret: bool,
}

#[derive(Clone)]
enum Step {
    Field(String),
    Index(usize),
    /// A number in a JSON Pointer.
    FieldOrItem(usize),
    Rest(Vec<String>),
}

impl Place {
    pub(super) fn root(state: Promise<Arc<State>>) -> Self {
        Self(Arc::new(Position {
            state,
            steps: Vec::new(),
            secret: false,
        }))
    }

    /// The field or map entry with this wire name.
    pub fn field(&self, name: &str) -> Self {
        self.then(Step::Field(name.to_owned()))
    }

    /// The map of every field but the declared ones.
    pub fn rest(&self, declared: &[&str]) -> Self {
        self.then(Step::Rest(
            declared.iter().map(|&name| name.to_owned()).collect(),
        ))
    }

    pub(super) fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub(super) fn field_or_item(&self, key: &str) -> Self {
        match key.parse::<usize>() {
            Ok(number) if number.to_string() == key => self.then(Step::FieldOrItem(number)),
            _ => self.field(key),
        }
    }

    pub(super) fn to_secret(&self) -> Self {
        Self(Arc::new(Position {
            state: self.0.state.clone(),
            steps: self.0.steps.clone(),
            secret: true,
        }))
    }

    fn then(&self, step: Step) -> Self {
        let steps = self.0.steps.iter().cloned().chain([step]).collect();
        Self(Arc::new(Position {
            state: self.0.state.clone(),
            steps,
            secret: self.0.secret,
        }))
    }

    pub(super) async fn resolve(&self) -> Result<Found, Error> {
        let state = self.0.state.clone().await?;
        let mut location = state.label.clone();
        let mut secret = self.0.secret;
        let mut incomplete = state.incomplete;
        let mut value = Some(Cow::Borrowed(&state.properties));
        for (depth, step) in self.0.steps.iter().enumerate() {
            let Some(parent) = value else { break };
            secret |= parent.reveal().1;
            let child = match parent {
                Cow::Borrowed(parent) => step.take(parent, incomplete),
                Cow::Owned(parent) => {
                    let child = step.take(&parent, incomplete);
                    child.map(|child| child.map(|child| Cow::Owned(child.into_owned())))
                }
            };
            value = child.map_err(|error| error.within(&location))?;
            incomplete &= matches!(step, Step::Rest(_));
            location += &step.spelling(depth == 0);
        }
        let value = value.map(Cow::into_owned);
        Ok(Found {
            value,
            secret,
            incomplete,
            location,
            urn: state.urn.clone(),
        })
    }
}

impl Step {
    fn take<'a>(
        &self,
        parent: &'a Property,
        incomplete: bool,
    ) -> Result<Option<Cow<'a, Property>>, Error> {
        Ok(match (self, parent.reveal().0) {
            (_, Property::Unknown) => Some(Cow::Owned(Property::Unknown)),
            (_, Property::Null) => None,
            (Self::Field(name), Property::Object(fields)) => {
                let missing = incomplete.then_some(Cow::Owned(Property::Unknown));
                fields.get(name).map(Cow::Borrowed).or(missing)
            }
            (Self::Rest(declared), Property::Object(fields)) => {
                let rest = fields.iter().filter(|(key, _)| !declared.contains(key));
                Some(Cow::Owned(Property::Object(
                    rest.map(|(key, field)| (key.clone(), field.clone()))
                        .collect(),
                )))
            }
            (Self::Index(index) | Self::FieldOrItem(index), Property::Array(items)) => {
                items.get(*index).map(Cow::Borrowed)
            }
            (Self::FieldOrItem(key), _) => Self::Field(key.to_string()).take(parent, incomplete)?,
            (Self::Index(_), _) => return Err(Error::new("expected a list")),
            _ => return Err(Error::new("expected an object")),
        })
    }

    fn spelling(&self, first: bool) -> String {
        let separator = if first { ": " } else { "" };
        match self {
            Self::Field(name) => format!("{separator}/{name}"),
            Self::Index(index) | Self::FieldOrItem(index) => format!("{separator}/{index}"),
            Self::Rest(_) => separator.to_owned(),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Place(..)")
    }
}

/// What a [`Place`] turned out to hold.
pub(super) struct Found {
    /// `None` where the field, or one of its parents, is absent.
    pub value: Option<Property>,
    /// The place lies inside a secret.
    pub secret: bool,
    /// The update may add fields that this object lacks.
    pub incomplete: bool,
    pub location: String,
    pub urn: String,
}

impl From<Found> for Resolved {
    fn from(found: Found) -> Self {
        Self {
            value: found.value.map(|value| value.secret_if(found.secret)),
            dependencies: [found.urn].into(),
        }
    }
}
