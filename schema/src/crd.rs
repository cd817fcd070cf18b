//! A CustomResourceDefinition and its versions.

use serde_json::Value;

use crate::{Schema, keyword, version};

/// A view of an `apiextensions.k8s.io/v1` CRD. A text that the CRD lacks is empty.
#[derive(Clone, Copy, Debug)]
pub struct CrdView<'a>(&'a Value);

/// A view of one item of a CRD's `spec.versions`.
#[derive(Clone, Copy, Debug)]
pub struct VersionView<'a>(&'a Value);

impl<'a> CrdView<'a> {
    /// A view of a whole CRD.
    pub fn new(crd: &'a Value) -> Self {
        Self(crd)
    }

    /// The CRD's `spec`, for comparing it as a whole.
    pub fn spec(self) -> &'a Value {
        &self.0["spec"]
    }

    /// The CRD's own name, such as `kettles.example.com`.
    pub fn name(self) -> &'a str {
        text(&self.0["metadata"]["name"])
    }

    /// The API group. That of the core kinds is empty.
    pub fn group(self) -> &'a str {
        text(&self.spec()["group"])
    }

    /// Whether the CRD names a group, be it the empty one.
    pub fn has_group(self) -> bool {
        self.spec()["group"].is_string()
    }

    /// The `kind` of an object.
    pub fn kind(self) -> &'a str {
        text(&self.spec()["names"]["kind"])
    }

    /// The `kind` of a list of objects.
    pub fn list_kind(self) -> &'a str {
        text(&self.spec()["names"]["listKind"])
    }

    /// The kind's name in a URL.
    pub fn plural(self) -> &'a str {
        text(&self.spec()["names"]["plural"])
    }

    /// The name that kubectl takes beside the plural.
    pub fn singular(self) -> &'a str {
        text(&self.spec()["names"]["singular"])
    }

    /// The abbreviations that kubectl takes for the kind.
    pub fn short_names(self) -> Vec<&'a str> {
        texts(&self.spec()["names"]["shortNames"])
    }

    /// The groups of kinds, such as `all`, under which kubectl lists this one.
    pub fn categories(self) -> Vec<&'a str> {
        texts(&self.spec()["names"]["categories"])
    }

    /// Whether objects live in a namespace. They do unless the scope is `Cluster`.
    pub fn is_namespaced(self) -> bool {
        self.spec()["scope"] != "Cluster"
    }

    /// Whether it stands for one of Kubernetes' own kinds, and was made from an OpenAPI document.
    pub fn is_built_in(self) -> bool {
        self.0[keyword::BUILT_IN] == true
    }

    /// Whether the server prunes nothing in any version, as for a CRD that was created as `v1beta1`.
    pub fn keeps_unknown_fields(self) -> bool {
        self.spec()["preserveUnknownFields"] == true
    }

    /// Whether a webhook converts between the versions. Otherwise only `apiVersion` changes.
    pub fn has_conversion_webhook(self) -> bool {
        self.spec()["conversion"]["strategy"] == "Webhook"
    }

    /// Every version, served or not, in the CRD's order.
    pub fn versions(self) -> impl Iterator<Item = VersionView<'a>> + Clone {
        list(&self.spec()["versions"]).iter().map(VersionView)
    }

    /// The versions that clients can use.
    pub fn served_versions(self) -> impl Iterator<Item = VersionView<'a>> + Clone {
        self.versions().filter(|version| version.is_served())
    }

    /// The version with this name, served or not.
    pub fn version(self, name: &str) -> Option<VersionView<'a>> {
        self.versions().find(|version| version.name() == name)
    }

    /// The version in which the server stores objects.
    pub fn storage_version(self) -> Option<VersionView<'a>> {
        self.versions().find(|version| version.is_storage())
    }

    /// The `apiVersion` of an object in that version.
    pub fn api_version(self, version: VersionView) -> String {
        version::api_version(self.group(), version.name())
    }

    /// The warning with which the server answers each request for a deprecated version.
    pub fn deprecation(self, version: VersionView) -> Option<String> {
        if !version.is_deprecated() {
            return None;
        }
        if let Some(warning) = version.deprecation_warning() {
            return Some(warning.to_owned());
        }
        let title = |version| format!("{} {}", self.api_version(version), self.kind());
        let successors = self.served_versions().filter(|other| {
            !other.is_deprecated() && version::rank(other.name()) < version::rank(version.name())
        });
        let advice = successors
            .min_by_key(|other| version::rank(other.name()))
            .map(|successor| format!("; use {}", title(successor)));
        Some(format!(
            "{} is deprecated{}",
            title(version),
            advice.unwrap_or_default()
        ))
    }
}

impl<'a> VersionView<'a> {
    /// A view of an item of `spec.versions`.
    pub fn new(entry: &'a Value) -> Self {
        Self(entry)
    }

    /// The version without its group, such as `v1beta1`.
    pub fn name(self) -> &'a str {
        text(&self.0["name"])
    }

    /// Whether clients can use the version.
    pub fn is_served(self) -> bool {
        self.0["served"] == true
    }

    /// Whether the server stores objects in this version.
    pub fn is_storage(self) -> bool {
        self.0["storage"] == true
    }

    /// Whether the server warns each client that uses the version.
    pub fn is_deprecated(self) -> bool {
        self.0["deprecated"] == true
    }

    /// The authors' own words for the warning of a deprecated version.
    pub fn deprecation_warning(self) -> Option<&'a str> {
        self.0["deprecationWarning"].as_str()
    }

    /// The schema of a whole object. Its value is null if the version has none.
    pub fn schema(self) -> Schema<'a> {
        Schema::new(&self.0["schema"]["openAPIV3Schema"])
    }

    /// Whether `status` is written only through `/status`.
    pub fn has_status_subresource(self) -> bool {
        self.0["subresources"]["status"].is_object()
    }

    /// The settings of the subresource `scale`, if the version has one.
    pub fn scale(self) -> Option<&'a Value> {
        Some(&self.0["subresources"]["scale"]).filter(|scale| scale.is_object())
    }

    /// The paths that a field selector may use, such as `.spec.colour`.
    pub fn selectable_fields(self) -> Vec<&'a str> {
        let fields = list(&self.0["selectableFields"]).iter();
        fields.map(|field| text(&field["jsonPath"])).collect()
    }

    /// The columns that the version adds to `kubectl get`.
    pub fn printer_columns(self) -> &'a [Value] {
        list(&self.0["additionalPrinterColumns"])
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn texts(value: &Value) -> Vec<&str> {
    list(value).iter().filter_map(Value::as_str).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_scope_cluster_has_no_namespaces() {
        let scopes = [json!("Cluster"), json!("Namespaced"), Value::Null];
        let answers =
            scopes.map(|scope| CrdView::new(&json!({"spec": {"scope": scope}})).is_namespaced());
        assert_eq!(answers, [false, true, true]);
    }

    #[test]
    fn a_deprecated_version_names_the_best_one_that_is_served() {
        let crd = json!({"spec": {"group": "a.io", "names": {"kind": "Door"}, "versions": [
            {"name": "v1alpha1", "served": true, "deprecated": true},
            {"name": "v1beta1", "served": true, "storage": true},
            {"name": "v1", "served": false},
        ]}});
        let crd = CrdView::new(&crd);
        let warnings = Vec::from_iter(crd.versions().map(|version| crd.deprecation(version)));
        let warning = "a.io/v1alpha1 Door is deprecated; use a.io/v1beta1 Door";
        assert_eq!(warnings, [Some(warning.to_owned()), None, None]);
        assert_eq!(
            crd.storage_version().map(VersionView::name),
            Some("v1beta1")
        );
    }
}
