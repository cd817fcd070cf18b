//! Types that a CRD's keywords cannot express.

use crate::{Form, Schema, keyword};

/// A type that a node is known to be, because an OpenAPI document referred to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    /// Kubernetes' `ObjectMeta`.
    ObjectMeta,
    /// Kubernetes' `Quantity`.
    Quantity,
    /// The struct whose field this is.
    Own,
}

impl Known {
    /// Its value for [`keyword::KNOWN_TYPE`].
    pub fn name(self) -> &'static str {
        match self {
            Self::ObjectMeta => "ObjectMeta",
            Self::Quantity => "Quantity",
            Self::Own => "Self",
        }
    }
}

impl Schema<'_> {
    /// The type that the node is marked with.
    pub fn known(self) -> Option<Known> {
        let name = self.text(keyword::KNOWN_TYPE)?;
        [Known::ObjectMeta, Known::Quantity, Known::Own]
            .into_iter()
            .find(|known| known.name() == name)
    }

    /// Whether the value is an amount such as `500m`, which has many equal spellings.
    pub fn is_quantity(self) -> bool {
        self.known() == Some(Known::Quantity) || matches!(self.form(), Form::Quantity)
    }
}
