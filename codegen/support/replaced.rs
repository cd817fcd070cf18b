// A field with a user's own type goes through that type's serde code. `object!` picks one of these
// three in place of `Wire` or `Optional`, by how the field is wrapped.

use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::Value;

use super::wire::{Replaced, Slot, View};

impl<T: Serialize + DeserializeOwned> Replaced for T {
    fn get(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }

    fn set(&mut self, value: Value) -> serde_json::Result<()> {
        *self = serde_json::from_value(value)?;
        Ok(())
    }
}

pub mod bare {
    use super::{Replaced, Slot, View};

    pub struct Required;

    pub type Implied = Required;

    impl Required {
        /// The reader fills an object in place, so a required field needs a value to start from.
        pub fn blank<T: Default>() -> T {
            T::default()
        }

        pub fn view(field: &impl Replaced) -> View<'_> {
            View::Replaced(field)
        }

        pub fn slot(field: &mut impl Replaced, _: bool) -> Slot<'_> {
            Slot::Replaced(field)
        }
    }
}

pub mod optional {
    use super::{DeserializeOwned, Replaced, Serialize, Slot, View};

    pub struct Optional;

    pub struct Nullable;

    impl Nullable {
        pub fn view(field: &Option<impl Replaced>) -> View<'_> {
            field
                .as_ref()
                .map_or(View::Null, |value| View::Replaced(value))
        }

        pub fn slot<T: Serialize + DeserializeOwned>(
            field: &mut Option<T>,
            null: bool,
        ) -> Slot<'_> {
            Optional::slot(field, null)
        }
    }

    impl Optional {
        pub fn view(field: &Option<impl Replaced>) -> View<'_> {
            field
                .as_ref()
                .map_or(View::Absent, |value| View::Replaced(value))
        }

        pub fn slot<T: Serialize + DeserializeOwned>(
            field: &mut Option<T>,
            null: bool,
        ) -> Slot<'_> {
            *field = None;
            if null {
                Slot::None
            } else {
                Slot::Replaced(field)
            }
        }
    }
}

pub mod optional_nullable {
    use super::{optional, DeserializeOwned, Serialize, Slot, View};

    pub struct Optional;

    impl Optional {
        pub fn view<T: Serialize + DeserializeOwned>(field: &Option<T>) -> View<'_> {
            optional::Optional::view(field)
        }

        pub fn slot<T: Serialize + DeserializeOwned>(
            field: &mut Option<Option<T>>,
            null: bool,
        ) -> Slot<'_> {
            optional::Optional::slot(field.insert(None), null)
        }
    }
}
