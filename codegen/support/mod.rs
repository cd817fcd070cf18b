// Every output carries these files as its module `support`. The package in `support/` compiles them
// where they are, for rustfmt, clippy and editors.
//
// The generator drops each paragraph here whose module an output does not need, and adds `k8s`.

mod int_or_string;
pub use self::int_or_string::IntOrString;

mod timestamp;
pub use self::timestamp::Timestamp;

mod unknown;
pub use self::unknown::UnknownFields;

#[path = "instant/jiff.rs"]
mod instant;

mod kept;
mod keys;
mod layout;
mod macros;
mod parts;
mod place;
mod presence;
mod reader;
mod scalar;
mod wire;
mod writer;
pub(crate) use self::layout::{Kept, Layout};
pub(crate) use self::macros::{
    blank, hints, is_given, json_newtype, kept_names, kind, object, rest_slot, serde_entries,
    show_field, string_enum, without_raw_prefix,
};
pub(crate) use self::presence::{Empty, Nullable, Optional};
pub(crate) use self::reader::{fill_kind, read, read_default};
pub(crate) use self::unknown::{Hint, Role};
pub(crate) use self::wire::{show, Enum, Fields, Object, Slot, View, Wire, REST};
pub(crate) use self::wire::{Wire as Implied, Wire as Required};
pub(crate) use self::writer::{write, write_kind};

mod choice;
pub(crate) use self::choice::only;

pub(crate) mod conditions;
pub(crate) use self::conditions::condition_methods;

mod convert;
pub use self::convert::ConversionError;
pub(crate) use self::convert::{from_k8s, to_k8s, try_from_k8s, try_to_k8s};

mod crd_text;
pub(crate) use self::crd_text::crd_json;

mod json_schema;
pub(crate) use self::json_schema::*;

mod lenient;
pub(crate) use self::lenient::rewritten;

pub(crate) mod metadata;
pub(crate) use self::metadata::metadata_setters;

pub(crate) mod patch;

mod replaced;
pub(crate) use self::replaced::{bare, optional, optional_nullable};

use super::support;

serde_entries!(IntOrString);
serde_entries!(Timestamp);
