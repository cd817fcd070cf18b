/// Ties a patch to its wire form and, unless it is a root, to its plain type. It is all inline, so that
/// only a program that uses a patch compiles it.
macro_rules! twin {
    ($ty:ident { $($fields:tt)* } $($clauses:tt)*) => {
        support::object! { #[inline] $ty { $($fields)* } $($clauses)* }

        impl Default for $ty {
            #[inline]
            fn default() -> Self {
                support::Wire::blank()
            }
        }
    };
    ($ty:ident => $plain:ty as $($holding:ident)* { $($fields:tt)* } $($clauses:tt)*) => {
        support::patch::twin! { $ty { $($fields)* } $($clauses)* }
        support::serde_entries!($ty);
        $(support::patch::field_from!($holding $ty $plain);)*

        impl From<$plain> for $ty {
            #[inline]
            fn from(plain: $plain) -> Self {
                support::patch::from_plain(&plain)
            }
        }

        impl ::std::convert::TryFrom<$ty> for $plain {
            type Error = support::patch::Error;

            #[inline]
            fn try_from(patch: $ty) -> Result<Self, support::patch::Error> {
                support::patch::to_plain(&patch)
            }
        }
    };
}

/// Makes a patch a resource of its plain type's kind. `$kind` is the patch of the kind's first version.
macro_rules! root {
    (source $ty:ty, $patch:ty, $kind:ty, $unknown:ident) => {
        impl support::patch::Live<$patch> for $ty {}

        impl support::patch::AnyVersion for $ty {
            type Kind = $kind;

            #[inline]
            fn source(&self) -> support::patch::Source<'_> {
                support::patch::Source {
                    object: self,
                    unknown: &self.$unknown,
                    definition: <$patch>::_definition(),
                }
            }
        }
    };
    ($ty:ident, $plain:ty, $kind:ty, $metadata:ident, $unknown:ident, $crd:expr $(,)?) => {
        impl $ty {
            /// A patch for the object with this name, which sets nothing.
            #[inline]
            pub fn new(name: impl Into<String>) -> Self {
                let mut patch = Self::default();
                patch.$metadata.name = Some(name.into());
                patch
            }

            /// What `manager` has applied to the object, with its name and namespace. Applying the
            /// result changes nothing. It fails if the manager applied another version of the kind,
            /// and owns a field that has another place or type there.
            #[inline]
            pub fn extract(
                live: &impl support::patch::Live<Self>,
                manager: &str,
            ) -> Result<Self, support::patch::Error> {
                support::patch::extract(&live.source(), manager, "")
            }

            /// The merge patch that makes `after` of `before`, with a null for each field that went.
            ///
            /// It removes an unknown field only with its holder, or if that was taken out of `after`.
            /// A list that it replaces keeps the unknown fields of `before`.
            #[inline]
            pub fn between(
                before: &impl support::patch::Live<Self>,
                after: &impl support::patch::Live<Self>,
            ) -> Self {
                let (patch, unknown) = support::patch::between(&before.source(), &after.source());
                Self { $unknown: unknown, ..patch }
            }

            /// All of an object of any version that has the same path and type in this one, and then
            /// the fields that are left.
            #[inline]
            pub fn from_version(
                other: &impl support::patch::AnyVersion<Kind = $kind>,
            ) -> (Self, support::UnknownFields) {
                let (patch, unknown, left) =
                    support::patch::from_version(&other.source(), Self::_definition());
                (Self { $unknown: unknown, ..patch }, left)
            }

            #[inline]
            fn _definition() -> &'static support::patch::Definition {
                static DEFINITION: support::patch::Definition = support::patch::Definition::new(
                    <$plain as ::k8s_openapi::Resource>::API_VERSION,
                    <$plain>::_HINTS,
                    $crd,
                );
                &DEFINITION
            }
        }

        support::patch::root!(source $plain, $ty, $kind, $unknown);
        support::patch::root!(source $ty, $ty, $kind, $unknown);

        impl From<$plain> for $ty {
            #[inline]
            fn from(plain: $plain) -> Self {
                let mut copy: Self = support::patch::from_plain(&plain);
                copy.$unknown = ::std::clone::Clone::clone(&plain.$unknown);
                support::patch::root_from_plain(&plain, copy)
            }
        }

        impl ::std::convert::TryFrom<$ty> for $plain {
            type Error = support::patch::Error;

            #[inline]
            fn try_from(patch: $ty) -> Result<Self, support::patch::Error> {
                let mut copy: Self = support::patch::to_plain(&patch)?;
                copy.$unknown = patch.$unknown;
                match copy.$unknown.is_empty() {
                    true => Ok(copy),
                    false => support::patch::root_to_plain(copy),
                }
            }
        }

        impl ::k8s_openapi::Resource for $ty {
            const API_VERSION: &'static str = <$plain as ::k8s_openapi::Resource>::API_VERSION;
            const GROUP: &'static str = <$plain as ::k8s_openapi::Resource>::GROUP;
            const KIND: &'static str = <$plain as ::k8s_openapi::Resource>::KIND;
            const VERSION: &'static str = <$plain as ::k8s_openapi::Resource>::VERSION;
            const URL_PATH_SEGMENT: &'static str =
                <$plain as ::k8s_openapi::Resource>::URL_PATH_SEGMENT;
            type Scope = <$plain as ::k8s_openapi::Resource>::Scope;
        }

        impl ::k8s_openapi::ListableResource for $ty {
            const LIST_KIND: &'static str = <$plain as ::k8s_openapi::ListableResource>::LIST_KIND;
        }

        impl ::k8s_openapi::Metadata for $ty {
            type Ty = ::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

            #[inline]
            fn metadata(&self) -> &Self::Ty {
                &self.$metadata
            }

            #[inline]
            fn metadata_mut(&mut self) -> &mut Self::Ty {
                &mut self.$metadata
            }
        }
    };
}

pub(crate) use {root, twin};
