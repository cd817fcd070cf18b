//! A type that several kinds have is named after its uses.

use insta::assert_snapshot;

use crate::folder::{Folder, crd, object};
use crate::names::declarations;

const CODE: &str = "code: {type: string}";

/// Each kind gets its fields, and one of its own, so that no two specs are alike.
fn kinds(kinds: &[(&str, String)]) -> Folder {
    let folder = Folder::new();
    for (kind, fields) in kinds {
        let fields = format!("{fields}, only{kind}: {{type: string}}");
        folder.put(&format!("crds/{kind}.yaml"), crd(kind, &fields));
    }
    folder
}

fn shared(folder: &Folder) -> String {
    folder.succeed("gen crds --out out");
    declarations(folder, "shared")
}

/// Two locks and an alarm, all of one shape.
fn house() -> Folder {
    let field = |name| format!("{name}: {}", object(CODE));
    kinds(&[
        ("Attic", field("alarm")),
        ("Door", field("padlock")),
        ("Gate", field("padlock")),
    ])
}

#[test]
fn the_commonest_name_wins() {
    let folder = house();
    assert_eq!(shared(&folder), "pub struct Padlock {");
    assert_snapshot!(declarations(&folder, "v1/attic"), @r"
    pub use super::super::shared::Padlock as Alarm;
    pub struct Attic {
    pub struct Spec {
    ");
}

#[test]
fn one_uses_description_wins_over_a_commoner_name() {
    let bolts = |description: &str| {
        format!(
            "bolts: {{type: array, items: {{type: object, description: '{description}', properties: {{{CODE}}}}}}}"
        )
    };
    let described = bolts("SteelPin is a bolt.");
    let folder = kinds(&[
        ("Attic", bolts("")),
        ("Door", bolts("")),
        ("Gate", described),
    ]);
    assert_eq!(shared(&folder), "pub struct SteelPin {");
}

#[test]
fn a_name_that_is_taken_gets_a_parents_or_a_kinds_before_it() {
    let lock = |field: &str| format!("lock: {}", object(&format!("{field}: {{type: string}}")));
    let hatch = |own: &str| {
        format!(
            "hatch: {}",
            object(&format!("{}, {own}: {{type: string}}", lock("pin")))
        )
    };
    let folder = kinds(&[
        ("Attic", format!("{}, {}", lock("code"), hatch("a"))),
        ("Barn", format!("{}, {}", lock("code"), hatch("b"))),
        ("Cellar", lock("code")),
        ("Door", lock("key")),
        ("Gate", lock("key")),
    ]);
    assert_snapshot!(shared(&folder), @r"
    pub struct DoorLock {
    pub struct HatchLock {
    pub struct Lock {
    ");
}

#[test]
fn a_lock_keeps_a_shared_types_name_when_another_becomes_commoner() {
    let folder = house();
    folder.put("crd2rs.toml", "");
    assert_eq!(shared(&folder), "pub struct Padlock {");
    for kind in ["Barn", "Cellar"] {
        let fields = format!("alarm: {}, only{kind}: {{type: string}}", object(CODE));
        folder.put(&format!("crds/{kind}.yaml"), crd(kind, &fields));
    }
    assert_eq!(shared(&folder), "pub struct Padlock {");
}

#[test]
fn a_rule_names_a_shared_type_without_splitting_it() {
    let folder = house();
    folder.put(
        "crd2rs.toml",
        "[[type]]\nkind = 'Door'\npath = 'spec.padlock'\nshared-name = 'Keypad'",
    );
    assert_eq!(shared(&folder), "pub struct Keypad {");
    assert_snapshot!(declarations(&folder, "v1/attic"), @r"
    pub use super::super::shared::Keypad;
    pub struct Attic {
    pub struct Spec {
    ");
}
