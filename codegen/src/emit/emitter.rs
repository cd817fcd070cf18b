//! What the module tree needs from a face.

use proc_macro2::TokenStream;

use crate::model::{Export, Group, Kind, Model, Shared, Version};

/// How one face renders a kind. Types come as formatted text, since tokens cannot leave their thread.
pub(super) struct Emitter {
    pub kind: fn(&Kind, &Model) -> String,
    /// `None` if the face has nothing of its own for nested types.
    pub shared: Option<fn(&Shared, &Model) -> String>,
    /// Whether the CRDs themselves go into its module of each group.
    pub holds_definitions: bool,
    pub exports: fn(&Kind) -> &[Export],
    /// Each level imports what the next one needs, so no path climbs far. The names start with `_`,
    /// as no version's or kind's module does.
    pub in_group: fn(&Group) -> TokenStream,
    pub in_version: fn(&Group, &Version) -> TokenStream,
}
