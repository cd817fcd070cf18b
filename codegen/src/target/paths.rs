//! The types that the generator asks for by name, with their paths inside k8s-openapi.

pub(crate) const CRD: &str =
    "apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition";
pub(crate) const OBJECT_META: &str = "apimachinery::pkg::apis::meta::v1::ObjectMeta";
pub(crate) const QUANTITY: &str = "apimachinery::pkg::api::resource::Quantity";

pub(crate) fn type_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}
