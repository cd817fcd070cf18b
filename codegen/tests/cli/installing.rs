//! A CRD that the server would not install, or under which it would refuse an update.

use insta::assert_snapshot;

use crate::folder::{Folder, crd};

fn with_rule(schema: &str, rule: &str) -> String {
    crd(
        "Widget",
        &format!("hues: {{{schema}, x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"),
    )
}

const LIST: &str = "type: array, items: {type: string}";

#[test]
fn a_costly_rule_is_refused_with_the_bounds_that_help() {
    let rule = "self.all(hue, hue.matches('^[a-z]+$'))";
    let validate = |schema| {
        Folder::new()
            .put("crd.yaml", with_rule(schema, rule))
            .run("validate --kubernetes 1.34 crd.yaml")
    };
    assert_snapshot!(validate(LIST).out, @r"
    error: crd.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties[spec].properties[hues].x-kubernetes-validations[0].rule: its estimated cost is over 100 times the server's limit; set `maxItems` on `spec.hues` and `maxLength` on `spec.hues[]` (CustomResourceDefinition widgets.example.com)
    0 valid, 1 invalid, 0 skipped
    ");
    assert_eq!(
        validate("type: array, maxItems: 99, items: {type: string, maxLength: 99}").status,
        0
    );
}

#[test]
fn diff_calls_both_breaking() {
    let diff = |rule| {
        let folder = Folder::new();
        folder
            .put("old.yaml", crd("Widget", &format!("hues: {{{LIST}}}")))
            .put("new.yaml", with_rule(LIST, rule));
        let run = folder.run("diff old.yaml new.yaml");
        assert_eq!(run.status, 1);
        run.out
    };
    assert_snapshot!(["self > 1", "self.size() >= oldSelf.size()"].map(diff).concat(), @r#"
    Breaking

      crd-refused: the new CRD cannot be installed: x-kubernetes-validations: rule: does not compile: `>` does not take (list<string>, int)
        example.com/v1 Widget spec.hues

    Notices

      rule-added: there is a new rule, `self > 1`
        example.com/v1 Widget spec.hues

    1 breaking, 1 notice, 0 safe
    Breaking

      rule-added: there is a new rule for updates, `self.size() >= oldSelf.size()`
        example.com/v1 Widget spec.hues
        example: an update from {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"example"},"spec":{"hues":["a"]}} to {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"example"},"spec":{"hues":[]}}

    1 breaking, 0 notices, 0 safe
    "#);
}

#[test]
fn diff_takes_placeholders_as_validate_does_and_keeps_values_out_of_markdown() {
    let folder = Folder::new();
    let rule =
        "x-kubernetes-validations: [{rule: self.size() < 3, message: 'use *a*, or ask @someone'}]";
    folder
        .put("old.yaml", crd("Widget", "hue: {type: string}"))
        .put("new.yaml", crd("Widget", &format!("hue: {{type: string, {rule}}}")))
        .put("a.yaml", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {hue: '${HUE}'}}");
    let diff = || {
        folder
            .run("diff old.yaml new.yaml --manifests a.yaml --format markdown")
            .out
    };
    assert!(
        diff().contains(": `` Widget a would be refused: use *a*, or ask @someone;"),
        "{}",
        diff()
    );
    folder.put("crd2rs.toml", "[validate]\nplaceholders = true");
    assert!(!diff().contains("manifest-refused"));
}
