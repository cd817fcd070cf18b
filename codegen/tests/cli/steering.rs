//! Filters, switches and type rules. The root package compiles and runs what they generate.

use insta::assert_snapshot;

use crate::folder::{Folder, crd, widget};

const FIELDS: &str = "size: {type: number, description: How big.}, \
                      front: &side {type: object, properties: {colour: {type: string, enum: [red]}}}, back: *side";

fn configured(config: &str) -> Folder {
    let folder = Folder::new();
    folder
        .put("in.yaml", crd("Widget", FIELDS))
        .put("crd2rs.toml", config);
    folder
}

/// One rule for `Widget` on each line.
fn rules(rules: &[&str]) -> Folder {
    let rules: Vec<_> = rules
        .iter()
        .map(|rule| format!("{{ kind = 'Widget', {rule} }}"))
        .collect();
    configured(&format!("type = [{}]", rules.join(",\n")))
}

fn definitions(source: &str) -> String {
    let module = source
        .lines()
        .take_while(|line| !line.contains("mod _definitions"))
        .map(str::trim);
    let starts = [
        "#[derive",
        "#[must",
        "pub struct",
        "pub enum",
        "pub use self::Back",
        "pub use self::Front",
    ];
    module
        .filter(|line| starts.iter().any(|start| line.starts_with(start)))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn filters_take_what_they_name_and_skip_what_is_broken() {
    let folder = Folder::new();
    folder
        .put("in/a.yaml", widget())
        .put("in/b.yaml", widget().replace("name: v1", "name: v2"));
    folder
        .put("in/c.yaml", crd("Broken", "a: {type: text}"))
        .put("in/d.yaml", widget().replace("example.com", "other.io"));
    folder.succeed("gen in --group example.com --kind Widget --api-version v2 --out out");
    let files = folder
        .tree("out")
        .into_keys()
        .filter(|file| file.ends_with("widget.rs"));
    assert_eq!(
        Vec::from_iter(files),
        [
            "example_com/_definitions/widget.rs",
            "example_com/v2/widget.rs"
        ]
    );
}

#[test]
fn switches_leave_things_out() {
    let folder = configured("");
    let [all, bare] =
        ["gen in.yaml", "gen in.yaml --no-docs --no-setters"].map(|run| folder.succeed(run).out);
    for text in ["/// How big.", "fn with_size"] {
        assert!(all.contains(text) && !bare.contains(text), "{text}");
    }
}

#[test]
fn reuse_depends_on_the_oldest_kubernetes() {
    let selector = "{type: object, required: [key, path, volumeName], properties: \
                    {key: {type: string}, path: {type: string}, volumeName: {type: string}}}";
    let folder = Folder::new();
    folder.put("in.yaml", crd("Widget", &format!("fileKeyRef: {selector}")));
    let reuses = |flags: &str| {
        folder
            .succeed(&format!("gen in.yaml{flags}"))
            .out
            .contains("v1::FileKeySelector")
    };
    assert_eq!(
        [
            "",
            " --oldest-kubernetes 1.34",
            " --oldest-kubernetes 1.34 --no-reuse"
        ]
        .map(reuses),
        [false, true, false]
    );
}

#[test]
fn a_rule_splits_a_shared_type_and_its_derives_go_inwards() {
    assert_snapshot!(definitions(&configured("").succeed("gen in.yaml").out), @r"
    pub use self::Back as Front;
    #[derive(Clone, PartialEq)]
    pub struct Widget {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Spec {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Back {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Colour {
    ");
    let folder = rules(&[
        "path = 'spec.front', rename = 'Face', derive = ['Hash', 'my::Macro'], attributes = ['must_use']",
    ]);
    assert_snapshot!(definitions(&folder.succeed("gen in.yaml").out), @r"
    #[derive(Clone, PartialEq)]
    pub struct Widget {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Spec {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Back {
    #[derive(Clone, Debug, PartialEq, Hash, my::Macro)]
    #[must_use]
    pub struct Face {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub enum Colour {
    ");
}

#[test]
fn a_setting_that_matches_nothing_is_an_error() {
    let filters = configured("kinds = ['Widget', 'Widgit']\ngroups = ['a.io', 'example.com']");
    assert_snapshot!(filters.fail(1, "gen in.yaml --api-version v1,v2"), @r#"
    error: the input has no served version "v2" among those that the other filters take; correct or remove the filter
    error: crd2rs.toml:1: the input has no kind "Widgit" among those that the other filters take; correct or remove the filter
    error: crd2rs.toml:2: the input has no group "a.io" among those that the other filters take; correct or remove the filter
    "#);
    let folder = rules(&[
        "path = 'spec.top', rename = 'A'",
        "path = 'spec.size', rename = 'B'",
        "path = 'spec.size[]', replace = 'f32'",
        "version = 'v2', derive = ['Eq']",
        "derive = ['Copy']",
    ]);
    assert_snapshot!(folder.fail(1, "gen in.yaml"), @r#"
    error: crd2rs.toml:1: this rule matches nothing: there is no struct or enum at "spec.top" in the kind "Widget"; correct or remove it
    error: crd2rs.toml:2: this rule matches nothing: there is no struct or enum at "spec.size" in the kind "Widget"; correct or remove it
    error: crd2rs.toml:3: this rule matches nothing: there is no field at "spec.size[]" in the kind "Widget"; correct or remove it
    error: crd2rs.toml:4: this rule matches nothing: there is no struct or enum in the kind "Widget" in the version "v2"; correct or remove it
    error: crd2rs.toml:5: no chosen type can derive Copy
    "#);
}

#[test]
fn a_rule_that_cannot_work_is_refused() {
    let malformed = rules(&[
        "attributes = ['#[serde(deny_unknown_fields)]']",
        "attributes = ['cfg_attr(test, serde(default))']",
        "attributes = ['derive(Eq)']",
        "attributes = ['a] struct B; #[c']",
        "derive = ['a b']",
        "path = 'spec', replace = 'Vec<'",
        "path = 'spec', rename = 'lower'",
        "path = '.', rename = 'Other'",
        "path = 'spec'",
        "path = 'spec', replace = 'dyn* Any'",
    ]);
    assert_snapshot!(malformed.fail(1, "gen in.yaml"), @r##"
    error: crd2rs.toml:1: "#[serde(deny_unknown_fields)]" would have no effect: the generated types use neither serde's derive nor kube's; remove it
    error: crd2rs.toml:2: "cfg_attr(test, serde(default))" would have no effect: the generated types use neither serde's derive nor kube's; remove it
    error: crd2rs.toml:3: "derive(Eq)" belongs under `derive`, which also handles the types inside and the wire names
    error: crd2rs.toml:4: "#[a] struct B; #[c]" is not a Rust attribute: unexpected token
    error: crd2rs.toml:5: "a b" is not a Rust derive macro's path: unexpected token
    error: crd2rs.toml:6: "Vec<" is not a Rust type: unexpected end of input, expected one of: `for`, parentheses, `unsafe`, `fn`, `extern`, identifier, `::`, `<`, `dyn`, square brackets, `*`, `&`, `!`, `impl`, `_`, lifetime
    error: crd2rs.toml:7: "lower" is not a type name: use letters and digits, and a capital first
    error: crd2rs.toml:8: `rename` and `replace` need a `kind` and the `path` of a field
    error: crd2rs.toml:9: this rule changes nothing; give it `rename`, `shared-name`, `replace`, `derive` or `attributes`
    error: crd2rs.toml:10: "dyn* Any" is not a Rust type: `dyn * Any` is not stable Rust
    "##);
    let impossible = rules(&[
        "path = 'spec', derive = ['Eq']",
        "path = 'spec.front', rename = 'Widget'",
    ]);
    assert_snapshot!(impossible.fail(1, "gen in.yaml"), @r"
    error: crd2rs.toml:1: this type cannot derive Eq: the type of `size` does not have it; take the derive out of the rule
    error: crd2rs.toml:2: another type is called `Widget`; choose another name
    ");
    assert_snapshot!(configured("oldest-kubernetes = '1.20'").fail(1, "gen in.yaml"), @r#"error: crd2rs.toml:1: the oldest Kubernetes cannot be "1.20": k8s-openapi 0.29 has 1.33 to 1.37"#);
}

#[test]
fn overlapping_rules_say_so() {
    let hidden = rules(&[
        "path = 'spec', replace = 'crate::Own'",
        "path = 'spec.front', rename = 'A'",
    ]);
    assert_snapshot!(hidden.fail(1, "gen in.yaml"), @r#"error: crd2rs.toml:2: this rule matches nothing, and another replaces "spec"; remove one of the two"#);
    rules(&["path = 'spec.front', rename = 'A'"; 2]).succeed("gen in.yaml");
}

#[test]
fn undeclared_fields_cannot_be_replaced() {
    let folder = rules(&["path = 'spec.open{}', replace = 'crate::Own'"]);
    let open = "open: {type: object, properties: {a: {type: string}}, x-kubernetes-preserve-unknown-fields: true}";
    assert!(
        folder
            .put("in.yaml", crd("Widget", open))
            .fail(1, "gen in.yaml")
            .contains("matches nothing")
    );
}

#[test]
fn crate_settings_need_a_crate() {
    assert!(
        configured("package.version = '1.0.0'")
            .fail(2, "gen in.yaml")
            .contains("`--crate`")
    );
    assert!(
        configured("package.name = 'b'")
            .fail(2, "gen in.yaml --crate a --out a")
            .contains("`name`")
    );
}
