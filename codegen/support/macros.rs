/// Describes a struct to the reader and the writer. Each field has the trait that reaches it and its
/// wire name. A macro cannot count, so the fields' numbers follow them.
macro_rules! object {
    (
        $(#[$on_methods:meta])?
        $ty:ty { $($field:ident: $presence:ident $name:literal $(via $via:ident)? $(keeps $kept:tt)?,)* }
        numbered $($index:literal)*;
        $(required $($required:literal)+;)?
        $(rest $rest:ident $(keeps $kept_in_rest:tt)?;)?
        $(resource $api_version:literal $kind:literal;)?
        $(skip $skipped:ident;)?
        $(unknown $unknown:ident;)?
    ) => {
        impl support::Object for $ty {
            $(#[$on_methods])?
            fn blank_object() -> Self {
                Self {
                    $($field: support::blank!($presence $($via)?),)*
                    $($rest: support::Wire::blank(),)?
                    $($skipped: None,)?
                    $($unknown: support::UnknownFields::NONE,)?
                }
            }

            $(#[$on_methods])?
            fn layout(&self) -> &'static support::Layout {
                &support::Layout {
                    words: &[$($name,)* $("apiVersion", "kind", $api_version, $kind)?],
                    required: &[$($($required),+)?],
                    is_open: support::is_given!($($rest)?),
                    is_resource: support::is_given!($($kind)?),
                }
            }

            $(#[$on_methods])?
            fn fields(&self, _to: &mut dyn support::Fields) {
                $(support::show_field!($presence $(via $via)? $(keeps $kept)?, self.$field, $index, _to);)*
                $(support::show(support::View::Map(&self.$rest)$(.keeping(&support::kept_names!($kept_in_rest)))?, support::REST, _to);)?
            }

            $(#[$on_methods])?
            fn field(&mut self, index: usize, _null: bool) -> support::Slot<'_> {
                match index {
                    $($index => support::$($via::)?$presence::slot(&mut self.$field, _null),)*
                    _ => support::rest_slot!($(self.$rest)?),
                }
            }
        }
    };
}

macro_rules! is_given {
    () => {
        false
    };
    ($token:tt) => {
        true
    };
}

macro_rules! kept_names {
    (($($name:literal $below:tt)*)) => {
        support::Kept(&[$(($name, support::kept_names!($below))),*])
    };
}

/// A plain `None` compiles much faster than a call, which needs cleanup in case it unwinds.
macro_rules! blank {
    (Optional $($via:ident)?) => {
        None
    };
    (Nullable $($via:ident)?) => {
        None
    };
    ($presence:ident $($via:ident)?) => {
        support::$($via::)?$presence::blank()
    };
}

/// Most fields are plain `Option`s, and one call for each compiles faster than two.
macro_rules! show_field {
    (Optional, $field:expr, $index:tt, $to:tt) => {
        support::Optional::show(&$field, $index, $to)
    };
    ($presence:ident $(via $via:ident)? $(keeps $kept:tt)?, $field:expr, $index:tt, $to:tt) => {
        support::show(
            support::$($via::)?$presence::view(&$field)$(.keeping(&support::kept_names!($kept)))?,
            $index,
            $to,
        )
    };
}

macro_rules! rest_slot {
    () => {
        support::Slot::None
    };
    ($rest:expr) => {
        support::Slot::Map(&mut $rest)
    };
}

macro_rules! json_newtype {
    ($ty:ty) => {
        impl support::Optional for $ty {}

        impl support::Wire for $ty {
            fn blank() -> Self {
                Self(::serde_json::Value::Null)
            }

            fn view(&self) -> support::View<'_> {
                support::View::Json(&self.0)
            }

            fn slot(&mut self, _: bool) -> support::Slot<'_> {
                support::Slot::Json(&mut self.0)
            }
        }
    };
}

/// The thin entries through which serde reaches the reader and the writer.
macro_rules! serde_entries {
    ($ty:ty) => {
        impl ::serde::Serialize for $ty {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                support::write(self, to)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $ty {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                support::read(from)
            }
        }
    };
}

/// Stands in for `serde_entries!` and for the derive of `Debug` in a whole object, which has unknown
/// fields. `$plain` is the kind's plain type.
macro_rules! kind {
    ($ty:ident of $plain:ty { $($field:ident,)* } unknown $unknown:ident;) => {
        impl ::serde::Serialize for $ty {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                support::write_kind(self, &self.$unknown, to)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $ty {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let mut object: Self = support::Object::blank_object();
                match support::fill_kind(&mut object, <$plain>::_HINTS, from) {
                    Ok(unknown) => object.$unknown = unknown,
                    Err(error) => return Err(error),
                }
                Ok(object)
            }
        }

        impl ::std::fmt::Debug for $ty {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let mut shown = f.debug_struct(stringify!($ty));
                $(shown.field(support::without_raw_prefix(stringify!($field)), &self.$field);)*
                if !self.$unknown.is_empty() {
                    shown.field(stringify!($unknown), &self.$unknown);
                }
                shown.finish()
            }
        }
    };
}

#[inline]
pub fn without_raw_prefix(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// Lists a kind's `Hint`s.
macro_rules! hints {
    ($ty:ident { $($place:literal $role:ident $($word:literal)*,)* }) => {
        impl $ty {
            pub(crate) const _HINTS: &'static [support::Hint] =
                &[$(support::Hint($place, support::Role::$role, &[$($word),*])),*];
        }
    };
}

/// Gives an enum its conversions to and from text.
macro_rules! string_enum {
    ($ty:ty { $($variant:ident: $text:literal,)* }) => {
        impl $ty {
            /// The value as it is written in a manifest.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unrecognized(text) => text,
                }
            }
        }

        impl From<&str> for $ty {
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::Unrecognized(String::from(text)),
                }
            }
        }

        impl ::std::str::FromStr for $ty {
            type Err = ::std::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ::std::convert::Infallible> {
                Ok(Self::from(text))
            }
        }

        impl ::std::fmt::Display for $ty {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl support::Enum for $ty {
            fn set(&mut self, text: &str) {
                *self = Self::from(text);
            }
        }

        impl support::Optional for $ty {}

        impl support::Wire for $ty {
            #[inline]
            fn blank() -> Self {
                Self::Unrecognized(String::new())
            }

            #[inline]
            fn view(&self) -> support::View<'_> {
                support::View::Str(self.as_str())
            }

            #[inline]
            fn slot(&mut self, _: bool) -> support::Slot<'_> {
                support::Slot::Enum(self)
            }
        }

        support::serde_entries!($ty);
    };
}

pub(crate) use {
    blank, hints, is_given, json_newtype, kept_names, kind, object, rest_slot, serde_entries,
    show_field, string_enum,
};
