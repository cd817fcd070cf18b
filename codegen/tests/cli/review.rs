//! People commit the output, and read its diff at each upgrade.

use similar::{ChangeTag, TextDiff};

use crate::folder::{Folder, crd};

const SENTENCE: &str = "Brand names the maker of the kettle, as it is printed under the base.";

/// Forty fields of several shapes, so that a call which is filled like a paragraph has many lines.
fn properties() -> String {
    let shapes = [
        "{type: string, description: A word.}",
        "{type: integer, default: 3}",
        "{type: string, enum: [Low, High]}",
        "{type: array, items: {type: object, properties: {port: {type: integer}}}}",
    ];
    let field = |index: usize| format!("dial{index}: {}", shapes[index % shapes.len()]);
    (0..40).map(field).collect::<Vec<_>>().join(", ")
}

fn output(flags: &str, properties: &str) -> String {
    let folder = Folder::new();
    folder.put("kettle.yaml", crd("Kettle", properties));
    folder.succeed(&format!("gen kettle.yaml --out out{flags}"));
    folder.tree("out").into_values().collect()
}

#[test]
fn a_new_field_changes_a_few_short_lines() {
    // It sorts before the others, so it would move any number that they had.
    let brand = format!("brand: {{type: string, description: '{SENTENCE} {SENTENCE}'}}");
    for flags in ["", " --crate kettles"] {
        let before = output(flags, &properties());
        let after = output(flags, &format!("{brand}, {}", properties()));
        let diff = TextDiff::from_lines(&before, &after);
        let changed: Vec<_> = (diff.iter_all_changes())
            .filter(|change| change.tag() != ChangeTag::Equal)
            .map(|change| change.value().trim_end())
            .collect();
        assert!(changed.contains(&"    pub brand: Option<String>,"));
        assert!(changed.len() <= 25, "{changed:#?}");
        assert!(changed.iter().all(|line| line.len() <= 100), "{changed:#?}");
    }
}

#[test]
fn a_kinds_module_imports_what_it_uses() {
    let folder = Folder::new();
    folder.put("kettle.yaml", crd("Kettle", &properties()));
    folder.succeed("gen kettle.yaml --out out --with validate,pulumi,terraform");
    let plain = folder.read("out/example_com/v1/kettle.rs");
    assert!(plain.contains("    pub metadata: ObjectMeta,"), "{plain}");
    for (path, text) in folder.tree("out") {
        assert!(!text.contains("super::super::super"), "{path}");
    }
}

#[test]
fn a_comment_that_says_nothing_is_only_there_for_a_lint() {
    let filler = "/// The `dial2` field.";
    assert!(output("", &properties()).contains(filler));
    for flags in [" --crate kettles", " --no-docs"] {
        assert!(!output(flags, &properties()).contains(filler), "{flags}");
    }
}
