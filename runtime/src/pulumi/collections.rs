//! Outputs of lists and maps whose items have accessors of their own.

use std::{collections::BTreeMap, fmt, ops::Deref};

use serde_json::Value;

use super::{
    Input, IntoJson, Output,
    glue::{Lifted, Place, Typed},
};

/// A list in a resource's state, whose items are `E`. It dereferences to the whole list's output.
pub struct ListOutput<E: Lifted>(Typed<Vec<E::Plain>>);

/// A map in a resource's state, whose values are `E`. It dereferences to the whole map's output.
pub struct MapOutput<E: Lifted>(Typed<BTreeMap<String, E::Plain>>);

impl<E: Lifted> ListOutput<E> {
    /// The item at this index, which resolves to `None` if the list is absent or shorter.
    pub fn index(&self, index: usize) -> E {
        E::lift(self.0.place().index(index))
    }
}

impl<E: Lifted> MapOutput<E> {
    /// The value with this key, which resolves to `None` if the map is absent or lacks it.
    pub fn get(&self, key: impl AsRef<str>) -> E {
        self.0.field(key.as_ref())
    }
}

macro_rules! collection {
    ($name:ident => $plain:ty) => {
        impl<E: Lifted> Lifted for $name<E> {
            type Plain = $plain;

            fn lift(place: Place) -> Self {
                Self(Typed::new(place))
            }
        }

        impl<E: Lifted> Deref for $name<E> {
            type Target = Output<Option<$plain>>;

            fn deref(&self) -> &Self::Target {
                self.0.whole()
            }
        }

        impl<E: Lifted> From<$name<E>> for Output<Option<$plain>> {
            fn from(output: $name<E>) -> Self {
                output.0.whole().clone()
            }
        }

        impl<E: Lifted> From<$name<E>> for Input<$plain> {
            fn from(output: $name<E>) -> Self {
                output.0.to_input()
            }
        }

        impl<E: Lifted> From<&$name<E>> for Input<$plain> {
            fn from(output: &$name<E>) -> Self {
                output.0.to_input()
            }
        }

        impl<E: Lifted> IntoJson for $name<E> {
            fn into_json(self) -> Input<Value> {
                self.0.to_input().into_json()
            }
        }

        impl<E: Lifted> Clone for $name<E> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<E: Lifted> fmt::Debug for $name<E> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), "(..)"))
            }
        }
    };
}

collection!(ListOutput => Vec<E::Plain>);
collection!(MapOutput => BTreeMap<String, E::Plain>);
