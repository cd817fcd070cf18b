//! `required-version`.

use crate::folder::{Folder, widget};

#[test]
fn another_crd2rs_refuses_the_project_before_it_reads_a_newer_key() {
    let (folder, own) = (Folder::new(), env!("CARGO_PKG_VERSION"));
    let pin = |requirement: &str| {
        let settings = format!("inputs = ['crd.yaml']\nrequired-version = {requirement}");
        folder
            .put("crd.yaml", widget())
            .put("crd2rs.toml", settings)
    };
    pin(&format!("'={own}'")).succeed("gen");
    let refusal = format!("crd2rs.toml:2: this project needs crd2rs 99.1, and this is {own}");
    for command in [
        "gen",
        "names",
        "validate crd.yaml",
        "diff crd.yaml crd.yaml",
        "update",
    ] {
        let said = pin("'99.1'\nfrom-the-future = true").fail(1, command);
        assert!(
            said.contains(&refusal) && said.lines().count() == 1,
            "{command}: {said}"
        );
    }
    assert!(
        pin("'soon'")
            .fail(1, "gen")
            .contains("is not a version requirement")
    );
    assert!(
        pin("0.2")
            .fail(1, "gen")
            .contains("crd2rs.toml:2: invalid type")
    );
}
