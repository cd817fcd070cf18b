//! Names and docs depend on a kind's own schema, and on nothing else in the input.

use std::collections::BTreeSet;

use crate::folder::{Folder, crd, embedded_crd, object, widget};

const TLS: &str =
    "{type: object, properties: {tls: {type: object, properties: {ca: {type: string}}}}}";

/// The type names in a kind's file, whether they are defined or imported there.
fn names(file: &str) -> BTreeSet<&str> {
    let name = |line: &'_ str| -> Option<usize> {
        ["pub struct ", "pub enum ", "pub use "]
            .iter()
            .find(|start| line.starts_with(*start))?;
        line.trim_end_matches([' ', '{', '}', ';'])
            .rfind([' ', ':'])
    };
    file.lines()
        .filter_map(|line| Some(line[name(line)? + 1..].trim_end_matches([' ', '{', '}', ';'])))
        .collect()
}

#[test]
fn adding_a_crd_renames_nothing() {
    let folder = Folder::new();
    let server = TLS.replace("ca:", "cert:");
    folder.put(
        "crds/w.yaml",
        crd(
            "Widget",
            &format!("client: {TLS}, proxy: {TLS}, server: {server}"),
        ),
    );
    folder.succeed("gen crds --out before");
    // It has the same shapes, so they move to `shared`.
    folder
        .put("crds/a.yaml", crd("Anvil", &format!("server: {TLS}")))
        .succeed("gen crds --out after");

    let [before, after] =
        ["before", "after"].map(|out| folder.read(&format!("{out}/example_com/v1/widget.rs")));
    let expected = BTreeSet::from([
        "Client",
        "Proxy",
        "Server",
        "ServerTls",
        "Spec",
        "Tls",
        "Widget",
    ]);
    assert_eq!(
        (names(&before), names(&after)),
        (expected.clone(), expected)
    );
    assert!(
        after.contains("pub use super::super::shared::Tls;"),
        "{after}"
    );
}

#[test]
fn input_order_changes_nothing() {
    let folder = Folder::new();
    folder.put(
        "a.yaml",
        widget()
            .replace("name: v1", "name: v1beta1")
            .replace("plural:", "shortNames: [w], plural:"),
    );
    folder.put("b.yaml", widget()).put(
        "c.yaml",
        crd("Widget", "size: {type: integer, description: Big.}"),
    );
    folder.put("d.yaml", crd("Anvil", "size: {type: integer}"));
    let forward = folder.succeed("gen a.yaml b.yaml c.yaml d.yaml").out;
    assert_eq!(
        forward,
        folder.succeed("gen d.yaml c.yaml b.yaml a.yaml").out
    );
    let widget = embedded_crd(forward.rsplit_once("mod widget {").unwrap().1);
    let storage = [0, 1].map(|index| widget["spec"]["versions"][index]["storage"].clone());
    assert_eq!(storage, [true, false], "v1 outranks v1beta1");
}

#[test]
fn a_real_kind_wins_over_an_alias() {
    let folder = Folder::new();
    folder
        .put("a.yaml", widget())
        .put("b.yaml", crd("WidgetSpec", ""));
    insta::assert_snapshot!(folder.succeed("gen a.yaml b.yaml --out out").err, @r"
    warning: a.yaml:1: the name `WidgetSpec` belongs to another kind in example.com/v1, so this kind's is only `widget::Spec`
    generated 2 kind versions, 4 structs, 0 enums
    ");
    assert!(
        folder
            .read("out/example_com/v1/mod.rs")
            .contains("pub use self::widget::{Widget, List as WidgetList};")
    );
}

#[test]
fn a_description_that_differs_between_uses_names_its_place() {
    let folder = Folder::new();
    let shape = |text| {
        format!(
            "{{type: object, properties: {{id: {{type: string, description: {text}}}, at: {{type: string, description: Shared.}}}}}}"
        )
    };
    folder.put(
        "a.yaml",
        crd(
            "Widget",
            &format!(
                "reader: {}, writer: {}",
                shape("Who reads."),
                shape("Who writes.")
            ),
        ),
    );
    folder.succeed("gen a.yaml --out out");
    let file = folder.read("out/example_com/v1/widget.rs");
    let reader: Vec<_> = file
        .lines()
        .skip_while(|line| *line != "pub struct Reader {")
        .take_while(|line| *line != "}")
        .collect();
    insta::assert_snapshot!(reader.join("\n"), @r"
    pub struct Reader {
        /// Shared.
        pub at: Option<String>,
        /// As `v1/Widget.spec.reader.id`:
        /// Who reads.
        ///
        /// As `v1/Widget.spec.writer.id`:
        /// Who writes.
        pub id: Option<String>,
    ");
}

#[test]
fn a_name_is_at_most_sixty_characters() {
    let folder = Folder::new();
    let long = "x".repeat(70);
    folder.put(
        "a.yaml",
        crd(
            "Widget",
            &format!("{long}: {TLS}, {long}y: {}", TLS.replace("ca:", "key:")),
        ),
    );
    folder.succeed("gen a.yaml --out out");
    let file = folder.read("out/example_com/v1/widget.rs");
    assert_eq!(
        (
            names(&file).len(),
            names(&file).iter().map(|name| name.len()).max()
        ),
        (6, Some(58))
    );
}

/// The API server checks a kind in small letters, and these two capitals have ASCII ones.
#[test]
fn a_kind_outside_ascii_gets_ascii_names() {
    for (kind, rust, singular) in [
        ("\u{212a}ettle", "Kettle", "kettle"),
        ("\u{130}ce", "Ice", "ice"),
    ] {
        let folder = Folder::new();
        let text = widget().replace("kind: Widget", &format!("kind: {kind}"));
        folder.put("in.yaml", text).succeed("gen in.yaml --out out");
        let version = folder.read("out/example_com/v1/mod.rs");
        assert!(
            version.contains(&format!("pub use self::{singular}::{{{rust}, ")),
            "{version}"
        );
        let definition = folder.read(&format!("out/example_com/_definitions/{singular}.rs"));
        assert!(definition.contains(&format!("\"{singular}\"")));
    }
}

/// The lines of a generated file that define or re-export a type.
pub fn declarations(folder: &Folder, file: &str) -> String {
    let text = folder.read(&format!("out/example_com/{file}.rs"));
    let starts = ["pub struct", "pub enum", "pub use", "#[doc(hidden)]"];
    let is_wanted = |line: &&str| starts.iter().any(|start| line.starts_with(start));
    Vec::from_iter(text.lines().filter(is_wanted)).join("\n")
}

#[test]
fn an_item_has_its_authors_name_or_a_singular_one() {
    let item = |field: &str, description: &str| {
        format!(
            "{{description: {description}, type: object, properties: {{{field}: {{type: string}}}}}}"
        )
    };
    let fields = format!(
        "rules: {{type: array, items: {}}}, policies: {{type: array, items: {}}}, \
         zones: {{type: object, additionalProperties: {}}}",
        item("a", "HTTPRouteRule defines a rule."),
        item("b", "This is a policy."),
        item("c", "Holds a zone."),
    );
    let folder = Folder::new();
    folder
        .put("in.yaml", crd("Route", &fields))
        .succeed("gen in.yaml --out out");
    insta::assert_snapshot!(declarations(&folder, "v1/route"), @r"
    pub struct Route {
    pub struct Spec {
    pub struct Policy {
    pub struct HTTPRouteRule {
    pub struct Zone {
    ");
}

#[test]
fn a_name_that_a_lock_holds_stays_beside_the_better_one() {
    let rules = format!(
        "rules: {{type: array, items: {}}}",
        object("a: {type: string}")
    );
    let folder = Folder::new();
    folder.put("in.yaml", crd("Route", &rules));
    folder.succeed("gen in.yaml --out out --lock crd2rs.lock");
    let line = "Rule = [\"spec.rules\"]\n";
    let lock = folder.read("crd2rs.lock");
    assert!(lock.contains(line) && !lock.contains("Rules"), "{lock}");

    folder.put(
        "crd2rs.lock",
        lock.replace(line, &format!("{line}Rules = [\"spec.rules\"]\n")),
    );
    folder.succeed("gen in.yaml --out out --lock crd2rs.lock --locked");
    insta::assert_snapshot!(declarations(&folder, "v1/route"), @r"
    pub struct Route {
    pub struct Spec {
    pub struct Rule {
    #[doc(hidden)]
    pub use self::Rule as Rules;
    ");
}
