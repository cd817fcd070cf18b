//! `--exclude`, for a folder that holds several variants of one kind.

use crate::folder::{Folder, crd, widget};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.put("crds/widgets.yaml", widget()).put(
        "crds/next/widgets-Preview.yaml",
        crd("Widget", "hue: {type: string}"),
    );
    folder
}

#[test]
fn a_glob_matches_the_end_of_a_path() {
    let folder = folder();
    assert!(folder.fail(1, "gen crds").contains("`--exclude`"));
    let stable = folder.succeed("gen crds/widgets.yaml").out;
    for glob in [
        "*-Preview.yaml",
        "next",
        "next/",
        "./crds/next",
        "crds/**/*Preview*",
        "*/next/*",
    ] {
        let run = folder.succeed(&format!("gen crds --exclude {glob}"));
        assert_eq!((&run.out, &*run.err), (&stable, ""), "{glob}");
    }
    // As a shell would expand `crds/*`.
    assert_eq!(
        folder
            .succeed("gen crds/next crds/widgets.yaml --exclude next")
            .out,
        stable
    );
    folder.fail(1, "gen crds --exclude crds/*Preview.yaml");
}

#[test]
fn the_folders_above_an_input_do_not_count() {
    let run = folder().succeed("gen crds/next --exclude crds");
    assert!(run.out.contains("pub hue:"));
    assert_eq!(
        run.err,
        "warning: the glob \"crds\" excludes no file or folder\n"
    );
    assert!(
        folder()
            .fail(2, "gen crds --exclude [a")
            .contains("is not a glob")
    );
}

#[test]
fn it_works_in_the_settings_and_for_every_command() {
    let folder = folder();
    let object = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 1}}";
    folder
        .put("deploy/a.yaml", object)
        .put("deploy/next/b.yaml", "{");
    let checked = folder
        .succeed("validate --crds crds --exclude next deploy")
        .out;
    assert_eq!(checked, "1 valid, 0 invalid, 0 skipped\n");
    assert_eq!(
        folder
            .succeed("diff crds crds/widgets.yaml --exclude next")
            .out,
        ""
    );

    folder.put(
        "crd2rs.toml",
        "inputs = ['crds']\nexclude = ['*-Preview.yaml']",
    );
    assert!(folder.succeed("gen").out.contains("pub size:"));
    assert_eq!(folder.succeed("diff crds crds/widgets.yaml").out, "");
}
