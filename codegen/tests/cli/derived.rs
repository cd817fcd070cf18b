//! Crossplane's XRDs and Gatekeeper's ConstraintTemplates as input.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::folder::{Folder, crd, embedded_crd, widget};

fn xrd(version: &str, more: &str) -> String {
    crd("Shed", "doors: {type: integer, maximum: 4}")
        .replace(
            "apiextensions.k8s.io/v1",
            &format!("apiextensions.crossplane.io/{version}"),
        )
        .replace("CustomResourceDefinition", "CompositeResourceDefinition")
        .replace("storage:", "referenceable:")
        .replace("  scope: Namespaced", more)
}

const CLAIM: &str = "  claimNames: {kind: ShedClaim, plural: shedclaims}";

fn template(version: &str, validation: &str) -> String {
    format!(
        "apiVersion: templates.gatekeeper.sh/{version}
kind: ConstraintTemplate
metadata: {{name: wattcap}}
spec:
  crd:
    spec:
      names: {{kind: WattCap}}
      validation: {{{validation}}}
"
    )
}

const MOST: &str = "openAPIV3Schema: {type: object, properties: {most: {type: integer}}}";

fn definition(text: &str, kind: &str) -> Value {
    let run = Folder::new()
        .put("in.yaml", text)
        .succeed(&format!("gen in.yaml --kind {kind}"));
    assert_eq!(run.err, "");
    embedded_crd(&run.out)
}

/// The scope, and the fields of `spec` and of `status`.
fn outline(definition: &Value) -> String {
    let root = &definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"];
    let fields = |part: &str| {
        let properties = root[part]["properties"].as_object().into_iter().flatten();
        Vec::from_iter(properties.map(|(name, _)| &**name)).join(" ")
    };
    format!(
        "{}\n  {}\n  {}\n",
        definition["spec"]["scope"],
        fields("spec"),
        fields("status")
    )
}

/// The errors for an object with this `spec`.
fn errors(definitions: &str, api_version: &str, kind: &str, spec: Value) -> Vec<String> {
    let object =
        json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    let folder = Folder::new();
    folder
        .put("in.yaml", definitions)
        .put("a.json", object.to_string());
    let verdict: Value = folder
        .run("validate --crds in.yaml --format json a.json")
        .out
        .parse()
        .unwrap();
    assert!(verdict["skipped"].is_null());
    let errors = verdict["errors"].as_array().unwrap().iter();
    errors
        .map(|error| error["path"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn an_xrd_gets_the_fields_that_crossplane_adds_for_its_scope() {
    let outlines = [
        outline(&definition(&xrd("v2", ""), "Shed")),
        outline(&definition(&xrd("v2", "  scope: Cluster"), "Shed")),
        outline(&definition(&xrd("v1", CLAIM), "Shed")),
        outline(&definition(&xrd("v1", CLAIM), "ShedClaim")),
    ];
    assert_snapshot!(outlines.concat(), @r#"
    "Namespaced"
      crossplane doors
      conditions crossplane
    "Cluster"
      crossplane doors
      conditions crossplane
    "Cluster"
      claimRef compositionRef compositionRevisionRef compositionRevisionSelector compositionSelector compositionUpdatePolicy doors resourceRefs writeConnectionSecretToRef
      claimConditionTypes conditions connectionDetails
    "Namespaced"
      compositeDeletePolicy compositionRef compositionRevisionRef compositionRevisionSelector compositionSelector compositionUpdatePolicy doors resourceRef writeConnectionSecretToRef
      claimConditionTypes conditions connectionDetails
    "#);
    let spec = json!({"doors": 5, "crossplane": {"compositionRef": {"name": "a"}, "compositionUpdatePolicy": "Never"}});
    assert_eq!(
        errors(&xrd("v2", ""), "example.com/v1", "Shed", spec),
        ["spec.crossplane.compositionUpdatePolicy", "spec.doors"]
    );
}

#[test]
fn a_template_gives_a_constraint_with_its_parameters() {
    assert_snapshot!(outline(&definition(&template("v1", MOST), "WattCap")), @r#"
    "Cluster"
      enforcementAction match parameters scopedEnforcementActions
    "#);
    let errors = |version, validation| {
        let spec = json!({"match": {"kinds": [{"kinds": ["Pod"]}]}, "parameters": {"most": "1", "other": 1}});
        errors(
            &template(version, validation),
            "constraints.gatekeeper.sh/v1beta1",
            "WattCap",
            spec,
        )
    };
    assert_eq!(
        errors("v1", MOST),
        ["spec.parameters.other", "spec.parameters.most"]
    );
    assert_eq!(errors("v1beta1", MOST), ["spec.parameters.most"]);
    assert_eq!(errors("v1", ""), ["spec.parameters"]);
    assert_eq!(errors("v1", "legacySchema: true"), [""; 0]);
}

#[test]
fn diff_compares_them() {
    let folder = Folder::new();
    let old = format!("{}---\n{}", xrd("v2", ""), template("v1", MOST));
    folder.put("old.yaml", &old).put(
        "new.yaml",
        old.replace("maximum: 4", "maximum: 3")
            .replace("most:", "top:"),
    );
    let run = folder.run("diff old.yaml new.yaml");
    assert_eq!(run.status, 1);
    assert!(
        run.out.contains("Shed spec.doors") && run.out.contains("WattCap spec.parameters.most")
    );
}

#[test]
fn mistakes_name_their_place() {
    let failure = |text: String| Folder::new().put("in.yaml", text).fail(1, "gen in.yaml");
    let texts = [
        xrd("v2", CLAIM),
        xrd("v2", "  scope: Global"),
        xrd("v1", "  claimNames: {kind: Shed}"),
        xrd("v2", "").replace("type: integer", "type: int"),
        xrd("v2", "").replace("  group: example.com", ""),
        template("v1", "openAPIV3Schema: {properties: []}"),
        template("v1", MOST).replace("kind: WattCap", ""),
    ];
    assert_snapshot!(texts.map(failure).concat(), @r#"
    error: in.yaml:7: spec.claimNames: only a definition with the scope LegacyCluster can have claims
    error: in.yaml:7: spec.scope: "Global" is not a scope: it must be Namespaced, Cluster or LegacyCluster
    error: in.yaml:7: spec.claimNames.kind: must differ from the composite's kind
    error: in.yaml:7: spec.claimNames.plural: is required
    error: in.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.doors.type: unknown type "int": it must be one of array, boolean, integer, number, object, string
    error: in.yaml:5: spec.group: is required
    error: in.yaml:8: spec.crd.spec.validation.openAPIV3Schema.properties: expected a mapping, found a list
    error: in.yaml:7: spec.crd.spec.names.kind: is required
    "#);
}

#[test]
fn beside_crds_they_never_stop_a_run() {
    let folder = Folder::new();
    folder.put("crds/widget.yaml", widget());
    let alone = folder.succeed("gen crds").out;
    folder
        .put("crds/same.yaml", xrd("v2", "").replace("Shed", "Widget"))
        .put("crds/broken.yaml", xrd("v2", "  scope: Global"));
    let run = folder.succeed("gen crds");
    assert_eq!(run.out, alone);
    assert_snapshot!(run.err, @r#"warning: crds/broken.yaml:7: spec.scope: "Global" is not a scope: it must be Namespaced, Cluster or LegacyCluster; this document is skipped"#);
}
