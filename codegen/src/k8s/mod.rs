//! What the generator knows of k8s-openapi, which it cannot link: a build script has no way to
//! pick the Kubernetes version that the crate insists on.

mod table;

pub(crate) use table::{Field, Form, Presence, Shape, TABLE, Type, Versions};

pub(crate) const CRD: &str =
    "apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition";
pub(crate) const OBJECT_META: &str = "apimachinery::pkg::apis::meta::v1::ObjectMeta";
pub(crate) const QUANTITY: &str = "apimachinery::pkg::api::resource::Quantity";
