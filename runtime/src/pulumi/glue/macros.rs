//! The trait implementations of generated types.
//!
//! Every function is `#[inline]`, so that a wrapper which no program uses is never compiled to
//! machine code. Paths are absolute, because a CRD may name its types `From` or `Option`.

/// Implements `Args` for a struct of `Input`s.
#[doc(hidden)]
#[macro_export]
macro_rules! __pulumi_args {
    ($name:ty => $plain:ty { $($field:ident: $wire:literal),* $(,)? } $(rest $rest:ident)?) => {
        impl $crate::pulumi::Args for $name {
            type Plain = $plain;
        }

        impl ::core::convert::From<$name> for $crate::pulumi::Input<$plain> {
            #[inline]
            fn from(_args: $name) -> Self {
                $crate::pulumi::glue::Fields::new()
                    $(.field($wire, _args.$field))*
                    $(.rest(_args.$rest))?
                    .finish()
            }
        }

        impl $crate::pulumi::IntoJson for $name {
            #[inline]
            fn into_json(self) -> $crate::pulumi::Input<$crate::pulumi::glue::Value> {
                $crate::pulumi::IntoJson::into_json(
                    <$crate::pulumi::Input<$plain> as ::core::convert::From<Self>>::from(self),
                )
            }
        }
    };
}

/// Implements `Lifted` and the conversions for a newtype of `Typed`.
#[doc(hidden)]
#[macro_export]
macro_rules! __pulumi_output {
    ($name:ty => $plain:ty) => {
        impl $crate::pulumi::glue::Lifted for $name {
            type Plain = $plain;

            #[inline]
            fn lift(place: $crate::pulumi::glue::Place) -> Self {
                Self($crate::pulumi::glue::Typed::new(place))
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = $crate::pulumi::Output<::core::option::Option<$plain>>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                self.0.whole()
            }
        }

        impl ::core::convert::From<$name>
            for $crate::pulumi::Output<::core::option::Option<$plain>>
        {
            #[inline]
            fn from(output: $name) -> Self {
                ::core::clone::Clone::clone(output.0.whole())
            }
        }

        impl ::core::convert::From<$name> for $crate::pulumi::Input<$plain> {
            #[inline]
            fn from(output: $name) -> Self {
                output.0.to_input()
            }
        }

        impl ::core::convert::From<&$name> for $crate::pulumi::Input<$plain> {
            #[inline]
            fn from(output: &$name) -> Self {
                output.0.to_input()
            }
        }

        impl $crate::pulumi::IntoJson for $name {
            #[inline]
            fn into_json(self) -> $crate::pulumi::Input<$crate::pulumi::glue::Value> {
                $crate::pulumi::IntoJson::into_json(self.0.to_input())
            }
        }
    };
}

/// Implements `Resource` and the conversions for a newtype of `Registered`.
#[doc(hidden)]
#[macro_export]
macro_rules! __pulumi_resource {
    ($name:ty => $plain:ty) => {
        impl $crate::pulumi::Resource for $name {
            #[inline]
            fn handle(&self) -> &$crate::pulumi::glue::Handle {
                $crate::pulumi::Resource::handle(&self.0)
            }
        }

        impl ::core::convert::From<$name> for $crate::pulumi::Output<$plain> {
            #[inline]
            fn from(resource: $name) -> Self {
                resource.0.whole()
            }
        }

        impl ::core::convert::From<&$name> for $crate::pulumi::Output<$plain> {
            #[inline]
            fn from(resource: &$name) -> Self {
                resource.0.whole()
            }
        }

        impl $crate::pulumi::IntoJson for $name {
            #[inline]
            fn into_json(self) -> $crate::pulumi::Input<$crate::pulumi::glue::Value> {
                $crate::pulumi::IntoJson::into_json(self.0.whole())
            }
        }
    };
}
