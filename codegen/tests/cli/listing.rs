//! `crd2rs names`

use insta::assert_snapshot;

use crate::folder::{Folder, crd, object};

fn doors() -> Folder {
    let text = "{type: string}";
    let reference = object(&format!(
        "name: {text}, key: {text}, optional: {{type: boolean}}"
    ))
    .replace("properties", "required: [key], properties");
    let rule = object(
        "mode: {type: string, enum: [open, shut]}, since: {type: string, format: date-time}",
    );
    let fields = format!(
        "rules: {{type: array, items: {rule}}}, secretKeyRef: {reference}, \
         keys: {{type: object, additionalProperties: {}}}",
        object("teeth: {type: integer}")
    );
    let folder = Folder::new();
    folder.put("crds/door.yaml", crd("Door", &fields));
    folder
}

#[test]
fn each_field_is_listed_with_its_type() {
    assert_snapshot!(doors().succeed("names crds").out, @r"
    example.com/v1 Door: example_com::v1::Door
    example.com/v1 Door metadata: k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta
    example.com/v1 Door spec: Option<example_com::v1::door::Spec>
    example.com/v1 Door spec.keys: Option<BTreeMap<String, example_com::v1::door::Key>>
    example.com/v1 Door spec.keys{}.teeth: Option<i64>
    example.com/v1 Door spec.rules: Option<Vec<example_com::v1::door::Rule>>
    example.com/v1 Door spec.rules[].mode: Option<example_com::v1::door::Mode>
    example.com/v1 Door spec.rules[].since: Option<support::Timestamp>
    example.com/v1 Door spec.secretKeyRef: Option<k8s_openapi::api::core::v1::SecretKeySelector>
    example.com/v1 Door spec.secretKeyRef.key: String
    example.com/v1 Door spec.secretKeyRef.name: String
    example.com/v1 Door spec.secretKeyRef.optional: Option<bool>
    ");
}

#[test]
fn kopiums_names_lead_to_the_generated_and_the_reused_types() {
    let folder = doors();
    folder.put("crd2rs.toml", "inputs = ['crds']\nout = 'src/kinds'");
    let before = folder.tree("");
    assert_snapshot!(folder.succeed("names --kopium").out, @r"
    // kopium's names for the types that crd2rs generates.
    // This file is yours: delete each line that your code does not need.

    // example.com/v1 Door
    pub use crate::kinds::example_com::v1::Door;
    pub use crate::kinds::example_com::v1::door::Spec as DoorSpec;
    pub use crate::kinds::example_com::v1::door::Key as DoorKeys;
    pub use crate::kinds::example_com::v1::door::Rule as DoorRules;
    pub use crate::kinds::example_com::v1::door::Mode as DoorRulesMode;
    pub use k8s_openapi::api::core::v1::SecretKeySelector as DoorSecretKeyRef;
    ");
    assert_eq!(folder.tree(""), before, "no lock is written");
}

#[test]
fn a_second_version_gets_a_module_of_its_own() {
    let (folder, door) = (Folder::new(), crd("Door", "size: {type: integer}"));
    folder
        .put("a.yaml", door.replace("name: v1", "name: v2"))
        .put("b.yaml", door);
    assert_snapshot!(folder.succeed("names a.yaml b.yaml --kopium --module my_crds").out, @r"
    // kopium's names for the types that crd2rs generates.
    // This file is yours: delete each line that your code does not need.

    // example.com/v2 Door
    pub use my_crds::example_com::v2::Door;
    pub use my_crds::example_com::v2::door::Spec as DoorSpec;

    // example.com/v1 Door
    pub mod door_v1 {
        pub use my_crds::example_com::v1::Door;
        pub use my_crds::example_com::v1::door::Spec as DoorSpec;
    }
    ");
}

#[test]
fn the_list_has_the_locks_names() {
    let folder = doors();
    folder.put("crd2rs.toml", "inputs = ['crds']\nout = 'out'");
    folder.succeed("gen");
    folder.put(
        "crd2rs.lock",
        folder.read("crd2rs.lock").replace("Rule = ", "Schedule = "),
    );
    let list = folder.succeed("names").out;
    assert!(
        list.contains("Door spec.rules: Option<Vec<example_com::v1::door::Schedule>>\n"),
        "{list}"
    );
}

#[test]
fn a_module_must_be_a_rust_path() {
    let said = doors().fail(2, "names crds --kopium --module a;b");
    assert!(said.contains("it must be the path of a module"), "{said}");
}
