//! A derive that a type has or a rule asks for.

use quote::ToTokens;

use crate::model::JSON_SCHEMA;

/// A trait that a type derives. The variants are in the order in which they are written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Derive {
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    /// Every type has both, though not from a derive.
    Serde,
    JsonSchema,
    Other(String),
}

impl Derive {
    pub fn new(path: &syn::Path) -> Self {
        let name = path
            .segments
            .last()
            .map(|segment| segment.ident.to_string())
            .unwrap_or_default();
        let is_foreign = path.segments.len() > 1
            && !["std", "core", "serde", "schemars"]
                .iter()
                .any(|known| path.segments[0].ident == known);
        match if is_foreign { "" } else { &name } {
            "Clone" => Self::Clone,
            "Copy" => Self::Copy,
            "Debug" => Self::Debug,
            "Default" => Self::Default,
            "PartialEq" => Self::PartialEq,
            "Eq" => Self::Eq,
            "PartialOrd" => Self::PartialOrd,
            "Ord" => Self::Ord,
            "Hash" => Self::Hash,
            "Serialize" | "Deserialize" => Self::Serde,
            "JsonSchema" => Self::JsonSchema,
            _ => Self::Other(path.to_token_stream().to_string().replace(' ', "")),
        }
    }

    pub fn path(&self) -> Option<&str> {
        Some(match self {
            Self::Clone => "Clone",
            Self::Copy => "Copy",
            Self::Debug => "Debug",
            Self::Default => "Default",
            Self::PartialEq => "PartialEq",
            Self::Eq => "Eq",
            Self::PartialOrd => "PartialOrd",
            Self::Ord => "Ord",
            Self::Hash => "Hash",
            Self::Serde => return None,
            Self::JsonSchema => JSON_SCHEMA,
            Self::Other(path) => path,
        })
    }

    /// For a derive in Rust's prelude that can also be the name of a type.
    pub fn full_path(name: &str) -> Option<String> {
        let module = match name {
            "Clone" => "clone",
            "Copy" => "marker",
            "Debug" => "fmt",
            "PartialEq" | "Eq" | "PartialOrd" | "Ord" => "cmp",
            "Hash" => "hash",
            _ => return None,
        };
        Some(format!("std::{module}::{name}"))
    }

    /// Whether the types inside need it too.
    pub fn spreads(&self) -> bool {
        matches!(
            self,
            Self::Copy | Self::Eq | Self::PartialOrd | Self::Ord | Self::Hash | Self::JsonSchema
        )
    }
}
