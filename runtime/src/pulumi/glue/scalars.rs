//! Lets an `Input` of a generated scalar take a plain string or number.

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::pulumi::Input;

/// A type that can be a string on the wire.
pub trait TakesText {}
/// A type that can be an integer on the wire.
pub trait TakesInteger {}

impl TakesText for Quantity {}
impl TakesText for IntOrString {}
impl TakesInteger for IntOrString {}

macro_rules! takes {
    ($marker:ident: $($plain:ty),*) => {$(
        impl<T: $marker> From<$plain> for Input<T> {
            fn from(value: $plain) -> Self {
                Self::from_node(Input::<$plain>::from(value).node)
            }
        }
    )*};
}

takes!(TakesText: &str, String);
takes!(TakesInteger: i32, i64);
