//! Asynchronous values that may be unknown or secret.

use std::{collections::BTreeSet, fmt};

use futures::{FutureExt, future};
use serde::Serialize;
use serde_json::Value;

use super::{
    Error,
    node::{Node, Resolved},
    place::{Found, Place},
    property::Property,
    tasks::{self, Promise, Tasks},
};

/// A value that arrives later, such as a field of a resource that is being created.
///
/// It may be unknown (in a preview) or secret, and it remembers the resources that it came from.
/// Every combinator carries these three along, and no closure runs on an unknown value.
/// In a running program a closure runs even if its result is never read, and its error or panic
/// fails the program. `Debug` never shows the value.
pub struct Output<T>(Source<T>);

enum Source<T> {
    Computed(Promise<OutputState<T>>),
    /// Part of a resource's state. It stays a tree, so that its fields are unknown or secret singly.
    Stored(Place, Decoder<T>),
}

/// Reads a field's JSON, which is `None` if the field is absent.
pub(super) type Decoder<T> = fn(Option<Value>) -> serde_json::Result<T>;

/// What an [`Output`] resolved to. `Debug` hides a secret value.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct OutputState<T> {
    /// The value, or `None` if any part of it is unknown.
    pub value: Option<T>,
    /// Whether any part of it is secret.
    pub secret: bool,
    /// The URNs of the resources that it came from.
    pub dependencies: BTreeSet<String>,
}

impl<T> OutputState<T> {
    fn new(value: Option<T>, secret: bool) -> Self {
        Self {
            value,
            secret,
            dependencies: BTreeSet::new(),
        }
    }

    /// Takes on the other state's secrecy and dependencies, and hands over its value.
    fn absorb<U>(&mut self, other: OutputState<U>) -> Option<U> {
        self.secret |= other.secret;
        self.dependencies.extend(other.dependencies);
        other.value
    }
}

impl<T> Output<T> {
    pub(super) fn stored(place: Place, decode: Decoder<T>) -> Self {
        Self(Source::Stored(place, decode))
    }
}

impl<T: Clone + Send + Sync + 'static> Output<T> {
    /// A value that is already there.
    pub fn known(value: T) -> Self {
        Self::ready(OutputState::new(Some(value), false))
    }

    /// A value that is already there, and secret.
    pub fn secret(value: T) -> Self {
        Self::ready(OutputState::new(Some(value), true))
    }

    /// A value that a preview cannot know.
    pub fn unknown() -> Self {
        Self::ready(OutputState::new(None, false))
    }

    /// The result of a future. A program runs it on Tokio.
    pub fn from_future(value: impl Future<Output = T> + Send + 'static) -> Self {
        Self::compute(async { Ok(OutputState::new(Some(value.await), false)) })
    }

    /// An output with this value, marked as a secret.
    pub fn to_secret(&self) -> Self {
        match &self.0 {
            Source::Stored(place, decode) => Self::stored(place.to_secret(), *decode),
            Source::Computed(state) => {
                let state = state.clone();
                Self::compute(async {
                    Ok(OutputState {
                        secret: true,
                        ..state.await?
                    })
                })
            }
        }
    }

    /// Transforms the value once it is known.
    pub fn map<U>(&self, transform: impl FnOnce(T) -> U + Send + 'static) -> Output<U>
    where
        U: Clone + Send + Sync + 'static,
    {
        self.try_map(|value| Ok(transform(value)))
    }

    /// Like [`map`](Self::map), for a closure that can fail.
    pub fn try_map<U>(
        &self,
        transform: impl FnOnce(T) -> Result<U, Box<dyn std::error::Error>> + Send + 'static,
    ) -> Output<U>
    where
        U: Clone + Send + Sync + 'static,
    {
        let source = self.clone();
        Output::compute(async move {
            let OutputState {
                value,
                secret,
                dependencies,
            } = source.state().await?;
            let value = value
                .map(transform)
                .transpose()
                .map_err(|error| Error::with_causes(&*error))?;
            Ok(OutputState {
                value,
                secret,
                dependencies,
            })
        })
    }

    /// Continues with another output, chosen once the value is known.
    pub fn and_then<U>(&self, next: impl FnOnce(T) -> Output<U> + Send + 'static) -> Output<U>
    where
        U: Clone + Send + Sync + 'static,
    {
        let source = self.clone();
        Output::compute(async move {
            let mut state = OutputState::new(None, false);
            if let Some(value) = state.absorb(source.state().await?) {
                state.value = state.absorb(next(value).state().await?);
            }
            Ok(state)
        })
    }

    /// Both values. The pair is unknown or secret if either is.
    pub fn zip<U>(&self, other: &Output<U>) -> Output<(T, U)>
    where
        U: Clone + Send + Sync + 'static,
    {
        let (left, right) = (self.clone(), other.clone());
        Output::compute(async move {
            let (left, right) = future::try_join(left.state(), right.state()).await?;
            let mut state = OutputState::new(None, false);
            state.value = state.absorb(left).zip(state.absorb(right));
            Ok(state)
        })
    }

    /// Every value, in order. The list is unknown or secret if any of them is.
    pub fn all(outputs: impl IntoIterator<Item = impl Into<Self>>) -> Output<Vec<T>> {
        let outputs: Vec<Self> = outputs.into_iter().map(Into::into).collect();
        Output::compute(async move {
            let items = future::try_join_all(outputs.iter().map(Self::state)).await?;
            let mut state = OutputState::new(None, false);
            // Absorb them all first: an early unknown must not hide a later secret.
            let values: Vec<_> = items.into_iter().map(|item| state.absorb(item)).collect();
            state.value = values.into_iter().collect();
            Ok(state)
        })
    }

    /// Waits for the value. This is for tests: a value taken out here leaves its secrecy and
    /// dependencies behind.
    pub async fn state(&self) -> Result<OutputState<T>, Error> {
        match &self.0 {
            Source::Computed(state) => state.clone().await,
            Source::Stored(place, decode) => decode_found(place.resolve().await?, *decode),
        }
    }

    /// Blocks on [`state`](Self::state), before or after a program runs. Inside one it is an
    /// error, since it would block the work that it waits for.
    pub fn wait(&self) -> Result<OutputState<T>, Error> {
        match Tasks::current() {
            Some(_) => Err(Error::new(
                "`Output::wait` cannot be called inside a program: use `map`",
            )),
            None => futures::executor::block_on(self.state()),
        }
    }

    fn ready(state: OutputState<T>) -> Self {
        Self(Source::Computed(future::ok(state).boxed().shared()))
    }

    pub(super) fn compute(
        state: impl Future<Output = Result<OutputState<T>, Error>> + Send + 'static,
    ) -> Self {
        Self(Source::Computed(tasks::start(state.boxed())))
    }

    /// The output as part of an input, which is unset if `is_unset` says so of the value.
    pub(super) fn into_node(self, is_unset: fn(&T) -> bool) -> Node
    where
        T: Serialize,
    {
        Node::pending(Box::pin(async move {
            match self.0 {
                Source::Stored(place, decode) => {
                    let mut found = place.resolve().await?;
                    let null = found
                        .value
                        .as_ref()
                        .is_some_and(|value| value.reveal().0 == &Property::Null);
                    if null && decode(Some(Value::Null)).is_ok_and(|value| is_unset(&value)) {
                        found.value = None;
                    }
                    Ok(found.into())
                }
                Source::Computed(state) => {
                    let OutputState {
                        value,
                        secret,
                        dependencies,
                    } = state.await?;
                    let value = match value {
                        None => Some(Property::Unknown),
                        Some(value) if is_unset(&value) => None,
                        Some(value) => Some(Property::serialize(&value)?),
                    };
                    Ok(Resolved {
                        value: value.map(|value| value.secret_if(secret)),
                        dependencies,
                    })
                }
            }
        }))
    }
}

fn decode_found<T>(found: Found, decode: Decoder<T>) -> Result<OutputState<T>, Error> {
    let property = found.value.as_ref();
    let secret = found.secret || property.is_some_and(Property::has_secret);
    let known = !found.incomplete && !property.is_some_and(Property::has_unknown);
    let value = known
        .then(|| decode(property.map(Property::to_json)))
        .transpose()
        .map_err(|error| {
            // serde's messages quote the value.
            let error = if secret {
                Error::new("a secret value does not fit its Rust type")
            } else {
                Error::new(error)
            };
            error.within(&found.location)
        })?;
    Ok(OutputState {
        value,
        secret,
        dependencies: [found.urn].into(),
    })
}

impl<T> Clone for Output<T> {
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Source::Computed(state) => Source::Computed(state.clone()),
            Source::Stored(place, decode) => Source::Stored(place.clone(), *decode),
        })
    }
}

impl<T> From<&Output<T>> for Output<T> {
    fn from(output: &Output<T>) -> Self {
        output.clone()
    }
}

impl<T> fmt::Debug for Output<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Output(..)")
    }
}

impl<T: fmt::Debug> fmt::Debug for OutputState<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden = format_args!("[secret]");
        f.debug_struct("OutputState")
            .field("value", if self.secret { &hidden } else { &self.value })
            .field("secret", &self.secret)
            .field("dependencies", &self.dependencies)
            .finish()
    }
}
