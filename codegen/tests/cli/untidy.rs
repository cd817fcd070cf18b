//! Folders and CRDs as projects really keep them.

use insta::assert_snapshot;

use crate::folder::{Folder, crd, widget};

const TEMPLATE: &str = "{{- if .Values.on }}\nkind: ConfigMap\n{{- end }}\n";
const PATCH: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  conversion: {strategy: None}
";

#[test]
fn a_charts_templates_are_skipped_unless_they_hold_a_crd() {
    let folder = Folder::new();
    folder.put("chart/crds/a.yaml", widget());
    folder.put("chart/templates/settings.yaml", TEMPLATE);
    let run = folder.succeed("gen chart");
    assert!(run.out == folder.succeed("gen chart/crds").out && run.err.is_empty());
    folder.fail(1, "gen chart/crds chart/templates/settings.yaml");

    let crd = TEMPLATE.replace("kind: ConfigMap\n", &crd("Gadget", ""));
    let error = folder
        .put("chart/templates/crd.yaml", crd)
        .fail(1, "gen chart");
    assert!(error.contains("crd.yaml") && error.contains("`helm template --include-crds`"));
}

#[test]
fn kustomize_patches_are_skipped() {
    let folder = Folder::new();
    folder.put("crd/bases/a.yaml", widget());
    folder.put("crd/patches/webhook.yaml", PATCH);
    let run = folder.succeed("gen crd");
    assert!(run.out == folder.succeed("gen crd/bases").out);
    assert_snapshot!(run.err, @"warning: crd/patches/webhook.yaml:1: this looks like a Kustomize patch, so it is skipped; to apply it, pass the output of `kubectl kustomize` instead");

    // Without its CRD, only a kustomization shows that it is no mistake.
    folder.put(
        "crd/patches/other.yaml",
        PATCH.replace("widgets", "gadgets"),
    );
    assert!(
        folder
            .fail(1, "gen crd")
            .contains("other.yaml:5: spec.group: is required")
    );
    folder.put("crd/kustomization.yaml", "resources: [bases/a.yaml]");
    folder.succeed("gen crd");
}

#[test]
fn validate_shows_a_crds_warnings_and_deprecations() {
    let versions = "    - {name: v1beta1, served: true, deprecated: true}
    - {name: v1alpha1, served: true, deprecated: true, deprecationWarning: goes in May}\n";
    let object = |version| {
        format!(
            "---\napiVersion: example.com/{version}\nkind: Widget\nmetadata: {{name: {version}}}\n"
        )
    };
    let run = Folder::new()
        .put(
            "crd.yaml",
            crd("Widget", "a: {type: integer, maximun: 1}") + versions,
        )
        .put(
            "in.yaml",
            ["v1", "v1beta1", "v1alpha1"].map(object).concat(),
        )
        .succeed("validate --crds crd.yaml in.yaml");
    assert_snapshot!(run.err + &run.out, @r"
    warning: crd.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.a.maximun: a CRD has no such field, so it is ignored
    warning: in.yaml:6: apiVersion: example.com/v1beta1 Widget is deprecated; use example.com/v1 Widget (Widget v1beta1)
    warning: in.yaml:10: apiVersion: goes in May (Widget v1alpha1)
    3 valid, 0 invalid, 0 skipped
    ");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let odd = r#""a\e[2J\n\u009b\u202e""#;
    let folder = Folder::new();
    folder.put("crd.yaml", crd("Widget", &format!("a: {{{odd}: 1}}")));
    let object =
        format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {odd}}}\n{odd}: 1");
    folder.put("in.yaml", object);
    for (format, lines) in [("text", 3), ("json", 1)] {
        let run = folder.run(&format!(
            "validate --crds crd.yaml --format {format} in.yaml"
        ));
        assert_eq!(
            (run.out.lines().count(), run.err.lines().count()),
            (lines, 1)
        );
        let all = run.out + &run.err;
        assert!(
            all.lines()
                .all(|line| line.bytes().all(|byte| (b' '..=b'~').contains(&byte))),
            "{all}"
        );
    }
}

#[test]
fn no_file_has_a_name_that_windows_reserves() {
    let folder = Folder::new();
    folder.put("a.yaml", crd("Con", "").replace("name: v1", "name: lpt1"));
    folder.succeed("gen a.yaml --out out");
    let tree = folder.tree("out/example_com");
    assert_eq!(
        Vec::from_iter(tree.keys()),
        [
            "_definitions/con-module.rs",
            "_definitions/mod.rs",
            "lpt1-module/con-module.rs",
            "lpt1-module/mod.rs",
            "mod.rs"
        ]
    );
    assert!(tree["mod.rs"].contains("#[path = \"lpt1-module/mod.rs\"]\npub mod lpt1;"));
    assert!(tree["lpt1-module/mod.rs"].contains("#[path = \"con-module.rs\"]\npub mod con;"));
}

#[test]
fn rust_that_cannot_be_formatted_is_an_ordinary_error() {
    let deep = format!("replace = '{}u8{}'", "Vec<".repeat(5000), ">".repeat(5000));
    let refusal = |setting: &str| {
        let rule = format!("[[type]]\nkind = 'Widget'\npath = 'spec'\n{setting}");
        let folder = Folder::new();
        folder.put("a.yaml", widget()).put("crd2rs.toml", rule);
        folder.fail(1, "gen a.yaml")
    };
    let settings = [
        "replace = 'Vec<dyn* X>'",
        "replace = '[u8; builtin # y(a)]'",
        "attributes = ['#[x = builtin # y(a)]']",
        &deep,
    ];
    assert_snapshot!(settings.map(refusal).concat(), @r##"
    error: crd2rs.toml:1: "Vec<dyn* X>" is not a Rust type: `dyn * X` is not stable Rust
    error: crd2rs.toml:1: "[u8; builtin # y(a)]" is not a Rust type: `builtin # y (a)` is not stable Rust
    error: crd2rs.toml:1: "#[x = builtin # y(a)]" is not a Rust attribute: `builtin # y (a)` is not stable Rust
    error: crd2rs.toml:1: this type nests more than 64 brackets and operators; use a shorter one, such as an alias
    "##);
}

#[test]
fn a_kind_too_deep_for_rustc_is_a_warning_with_the_cure() {
    let warning = |levels: usize| {
        let nested = "a: {type: array, items: {type: object, properties: {".repeat(levels);
        let folder = Folder::new();
        folder.put("in.yaml", crd("Widget", &(nested + &"}}}".repeat(levels))));
        folder.succeed("gen in.yaml").err
    };
    assert_eq!(warning(18), "");
    assert!(warning(39).contains(r#"put `#![recursion_limit = "256"]` at the top"#));
}
