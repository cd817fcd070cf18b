//! Support for the code that crd2rs generates. Each module is a Cargo feature of the same name.

#[cfg(any(feature = "deploy", feature = "pulumi"))]
mod causes;
mod deep_json;
#[cfg(feature = "deploy")]
pub mod deploy;
#[doc(hidden)]
pub mod glue;
#[cfg(any(feature = "pulumi", feature = "terraform-provider"))]
mod grpc;
#[cfg(feature = "kubeconfig")]
pub mod kubeconfig;
#[doc(hidden)]
pub mod prepared;
#[cfg(feature = "pulumi")]
pub mod pulumi;
#[cfg(feature = "terraform")]
pub mod terraform;
#[cfg(feature = "tolerations")]
pub mod tolerations;
#[cfg(feature = "validate")]
pub mod validate;
#[cfg(any(feature = "deploy", feature = "terraform"))]
mod yaml;
