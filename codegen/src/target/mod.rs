//! What the generator knows of k8s-openapi, which it cannot link: a build script has no way to
//! pick the Kubernetes version that the crate insists on.

mod paths;
mod range;
mod table;

pub(crate) use paths::{CRD, OBJECT_META, QUANTITY};
pub(crate) use range::kubernetes;
pub(crate) use table::{Field, Form, Presence, Shape, TABLE, Type, Versions};
