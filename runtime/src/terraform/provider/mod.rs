//! Serves data sources and resources to Terraform and OpenTofu over plugin protocol 6.

mod advertise;
mod block;
mod built_in;
mod calls;
mod convert;
mod cty;
mod diagnostics;
mod draft;
mod grpc;
mod kind;
mod messages;
mod plugin;
#[cfg(feature = "terraform-resources")]
mod resources;
mod served;
mod tls;

pub use self::served::Provider;
