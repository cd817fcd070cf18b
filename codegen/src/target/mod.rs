//! What the generator knows of k8s-openapi, which it cannot link: a build script has no way to
//! pick the Kubernetes version that the crate insists on.

mod choice;
pub(crate) mod in_use;
mod paths;
mod table;

pub(crate) use choice::{Target, minor};
pub(crate) use paths::{CRD, OBJECT_META, QUANTITY, type_name};
pub(crate) use table::{Field, Form, Presence, Shape, Table, Times, Type, Versions};
