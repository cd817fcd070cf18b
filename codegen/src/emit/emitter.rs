//! What the module tree needs from a face.

use proc_macro2::TokenStream;

use crate::model::{Export, Kind, Model};

/// How one face renders a kind.
pub(super) struct Emitter {
    pub kind: fn(&Kind, &Model) -> TokenStream,
    pub exports: fn(&Kind) -> &[Export],
}
