//! Positions in a resource's state, resolved only when they are read.

use std::{borrow::Cow, fmt, sync::Arc};

use crd2rs_schema::Segment;

use super::{Error, node::Resolved, property::Property, state::State, tasks::Promise};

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
    /// A [`Segment::Key`] comes from a JSON Pointer, where a number is a field or an item.
    To(Segment),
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
        self.then(Step::To(Segment::Field(name.to_owned())))
    }

    /// The map of every field but the declared ones.
    pub fn rest(&self, declared: &[&str]) -> Self {
        self.then(Step::Rest(
            declared.iter().map(|&name| name.to_owned()).collect(),
        ))
    }

    pub(super) fn index(&self, index: usize) -> Self {
        self.then(Step::To(Segment::Index(index)))
    }

    pub(super) fn field_or_item(&self, key: &str) -> Self {
        self.then(Step::To(Segment::Key(key.to_owned())))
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
            (Self::To(Segment::Field(name) | Segment::Key(name)), Property::Object(fields)) => {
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
            (Self::To(segment), Property::Array(items)) if let Some(index) = item(segment) => {
                items.get(index).map(Cow::Borrowed)
            }
            (Self::To(Segment::Index(_)), _) => return Err(Error::new("expected a list")),
            _ => return Err(Error::new("expected an object")),
        })
    }

    fn spelling(&self, first: bool) -> String {
        let separator = if first { ": " } else { "" };
        match self {
            Self::To(Segment::Field(name) | Segment::Key(name)) => format!("{separator}/{name}"),
            Self::To(Segment::Index(index)) => format!("{separator}/{index}"),
            _ => separator.to_owned(),
        }
    }
}

/// The item of a list that `segment` leads to.
fn item(segment: &Segment) -> Option<usize> {
    match segment {
        Segment::Index(index) => Some(*index),
        Segment::Key(key) => key
            .parse()
            .ok()
            .filter(|index: &usize| index.to_string() == *key),
        _ => None,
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
