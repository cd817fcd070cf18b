/// Ties a patch to its wire form and to its plain type. It is all inline, so that only a program
/// that uses a patch compiles it.
macro_rules! twin {
    ($ty:ident => $plain:ty { $($fields:tt)* } $($clauses:tt)*) => {
        support::object! { #[inline] $ty { $($fields)* } $($clauses)* }
        support::serde_entries!($ty);

        impl Default for $ty {
            #[inline]
            fn default() -> Self {
                support::Wire::blank()
            }
        }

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

/// Makes a patch a resource of its plain type's kind.
macro_rules! root {
    ($ty:ident, $plain:ty, $metadata:ident, $definition:expr $(,)?) => {
        impl $ty {
            /// A patch for the object with this name, which sets nothing.
            #[inline]
            pub fn new(name: impl Into<String>) -> Self {
                let mut patch = Self::default();
                patch.$metadata.name = Some(name.into());
                patch
            }

            /// What `manager` has applied to the object, with its name and namespace. Applying the
            /// result changes nothing. It fails if the manager applied another version of the kind.
            #[inline]
            pub fn extract(live: &impl support::patch::Live<Self>, manager: &str) -> Result<Self, support::patch::Error> {
                support::patch::extract(live, manager, "", Self::_definition())
            }

            fn _definition() -> &'static support::patch::Definition {
                static DEFINITION: support::patch::Definition = support::patch::Definition::new($definition);
                &DEFINITION
            }
        }

        impl support::patch::Live<$ty> for $plain {
            #[inline]
            fn json(&self) -> ::serde_json::Result<::serde_json::Value> {
                ::serde_json::to_value(self)
            }
        }

        impl support::patch::Live<$ty> for $ty {
            #[inline]
            fn json(&self) -> ::serde_json::Result<::serde_json::Value> {
                ::serde_json::to_value(self)
            }
        }

        impl ::k8s_openapi::Resource for $ty {
            const API_VERSION: &'static str = <$plain as ::k8s_openapi::Resource>::API_VERSION;
            const GROUP: &'static str = <$plain as ::k8s_openapi::Resource>::GROUP;
            const KIND: &'static str = <$plain as ::k8s_openapi::Resource>::KIND;
            const VERSION: &'static str = <$plain as ::k8s_openapi::Resource>::VERSION;
            const URL_PATH_SEGMENT: &'static str = <$plain as ::k8s_openapi::Resource>::URL_PATH_SEGMENT;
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
