//! `--k8s-openapi` and `--kubernetes`.

use insta::assert_snapshot;

use crate::folder::{Folder, crd, widget};

/// Kubernetes has this type from 1.34 on.
const FILE_KEY: &str = "fileKeyRef: {type: object, required: [key, path, volumeName], properties: \
    {key: {type: string}, path: {type: string}, volumeName: {type: string}}}";
/// Kubernetes' type for these claims has `request` from 1.31 on.
const CLAIMS: &str = "claims: {type: array, items: {type: object, required: [name], properties: \
    {name: {type: string}, request: {type: string}}}}";

fn reuses(folder: &Folder, flags: &str, ty: &str) -> bool {
    let source = folder.succeed(format!("gen in.yaml {flags}").trim()).out;
    source.contains(&format!("use k8s_openapi::api::core::v1::{ty};"))
}

fn folder(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.put("in.yaml", crd("Widget", fields));
    folder
}

#[test]
fn reuse_is_decided_from_the_target() {
    let folder = folder(&format!("{FILE_KEY}, {CLAIMS}"));
    for (flags, expected) in [
        ("", [false, true]),
        ("--kubernetes 1.34", [true, true]),
        ("--k8s-openapi 0.25", [false, false]),
        ("--k8s-openapi 0.25 --kubernetes 1.31", [false, true]),
        ("--k8s-openapi 0.27.1 --kubernetes v1.35.2", [true, true]),
    ] {
        let found = ["FileKeySelector", "ResourceClaim"].map(|ty| reuses(&folder, flags, ty));
        assert_eq!(found, expected, "{flags}");
    }
}

#[test]
fn one_kubernetes_refuses_to_compile_for_the_others() {
    let source = folder("").succeed("gen in.yaml --kubernetes 1.34").out;
    for gate in ["k8s_if_le_1_33", "k8s_if_ge_1_35"] {
        let (_, rest) = source.split_once(gate).unwrap();
        assert!(rest[..150].contains("generated for Kubernetes 1.34 only"));
    }
}

#[test]
fn each_release_gets_its_own_library_of_times() {
    let folder = folder("");
    for (release, own, other) in [("0.26", "chrono", "jiff"), ("0.27", "jiff", "chrono")] {
        folder.succeed(&format!(
            "gen in.yaml --k8s-openapi {release} --crate a --out a"
        ));
        assert!(
            folder
                .read("a/Cargo.toml")
                .contains(&format!("k8s-openapi = \"{release}\""))
        );
        let code = String::from_iter(folder.tree("a").into_values());
        assert!(code.contains(own) && !code.contains(other));
    }
}

#[test]
fn what_cannot_work_is_refused_in_one_sentence() {
    let folder = folder("");
    let flags = [
        "--k8s-openapi 0.24",
        "--k8s-openapi 0.25 --kubernetes 1.34",
        "--kubernetes 1.34 --oldest-kubernetes 1.34",
        "--k8s-openapi 0.28 --with pulumi",
    ];
    assert_snapshot!(flags.map(|flags| folder.fail(2, &format!("gen in.yaml {flags}"))).concat(), @r#"
    error: k8s-openapi cannot be "0.24": it must be one of 0.25, 0.26, 0.27, 0.28, 0.29
    error: Kubernetes cannot be "1.34": k8s-openapi 0.25 has 1.30 to 1.33
    error: `kubernetes` and `oldest-kubernetes` cannot both be set: keep the first for one version, or the second for a range
    error: the face pulumi needs k8s-openapi 0.29, not 0.28: leave it out, or change `k8s-openapi`
    "#);
    folder.put("crd2rs.toml", "\nk8s-openapi = 'new'");
    assert_snapshot!(folder.fail(1, "gen in.yaml"), @r#"error: crd2rs.toml:2: k8s-openapi cannot be "new": it must be one of 0.25, 0.26, 0.27, 0.28, 0.29"#);
}

#[test]
fn the_target_wins_over_the_lock() {
    let folder = folder(&format!("{FILE_KEY}, {CLAIMS}"));
    let locked = |flags: &str, ty| reuses(&folder, &format!("--lock lock {flags}"), ty);
    assert!(!locked("", "FileKeySelector"));
    assert!(locked("--kubernetes 1.34", "FileKeySelector"));
    assert!(!locked("--kubernetes 1.33", "FileKeySelector"));

    // The output is for the whole range of the older release, and converts from the type it had.
    let run = folder.succeed("gen in.yaml --lock lock --k8s-openapi 0.25");
    assert!(
        run.err.contains("`ResourceClaim` no longer holds"),
        "{}",
        run.err
    );
    assert!(run.out.contains("impl From<ResourceClaim> for") && !run.out.contains("compile_error"));
    let again = folder.succeed("gen in.yaml --lock lock --k8s-openapi 0.25 --locked");
    assert_eq!((again.out, &*again.err), (run.out, ""));
}

#[test]
fn a_type_that_the_new_range_lacks_gets_no_conversion() {
    let folder = folder(FILE_KEY);
    folder.succeed("gen in.yaml --lock lock --kubernetes 1.34");
    let run = folder.succeed("gen in.yaml --lock lock");
    assert!(
        run.err
            .contains("not every Kubernetes of the target has `FileKeySelector`")
    );
    assert!(!run.out.contains("FileKeySelector") && !run.out.contains("compile_error"));
}

#[test]
fn another_release_in_the_project_is_a_warning() {
    let warning = |packages: &[(&str, &str)], flags: &str| {
        let entry = |(name, version): &(&str, &str)| {
            let needs = if *name == "crd2rs" {
                "dependencies = [\"k8s-openapi\"]\r\n"
            } else {
                ""
            };
            format!("[[package]]\r\nname = \"{name}\"\r\nversion = \"{version}\"\r\n{needs}")
        };
        let folder = Folder::new();
        folder
            .put("in.yaml", widget())
            .put("Cargo.lock", String::from_iter(packages.iter().map(entry)));
        let said = folder
            .succeed(&format!("gen in.yaml --out src/kinds{flags}"))
            .err;
        said.lines()
            .find(|line| line.starts_with("warning"))
            .unwrap_or_default()
            .to_owned()
    };
    let [old, older, new] = ["0.27.1", "0.24.0", "0.29.0"].map(|version| ("k8s-openapi", version));
    assert_snapshot!(warning(&[old], ""), @r#"warning: Cargo.lock: the project has k8s-openapi 0.27, but the output is for 0.29; set `k8s-openapi = "0.27"` or `--k8s-openapi 0.27`"#);
    assert_snapshot!(warning(&[older], ""), @r"warning: Cargo.lock: the project has k8s-openapi 0.24, but the output is for 0.29; upgrade it, since the setting `k8s-openapi` (`--k8s-openapi`) takes only 0.25, 0.26, 0.27, 0.28, 0.29");
    assert_eq!(warning(&[old, new], ""), warning(&[old], ""));
    assert_eq!(warning(&[new], ""), "");
    assert_eq!(
        warning(&[old, new, ("crd2rs", "0.1.0")], " --k8s-openapi 0.27"),
        ""
    );
}
