//! `crd2rs.lock`: what it keeps across an upgrade, and how the file itself is treated.

use crate::folder::{Folder, crd, object, widget};

const GEN: &str = "gen crds --out out --lock crd2rs.lock";
const DOOR: &str = "out/example_com/v1/door.rs";
const CODE: &str = "{type: object, properties: {code: {type: string}}}";
const TIMER: &str = "{type: object, properties: {timer: {type: integer}}}";
const TOLERATION: &str = "effect: {type: string}, key: {type: string}, operator: {type: string}, \
    tolerationSeconds: {type: integer}, value: {type: string}";

/// Generates each version of a `Door` in turn, and returns the last run's warnings.
fn upgrade(folder: &Folder, command: &str, versions: &[&str]) -> String {
    let run = |fields: &&str| {
        folder.put("crds/door.yaml", crd("Door", fields));
        folder.succeed(command).err
    };
    let last = Vec::from_iter(versions.iter().map(run)).pop().unwrap();
    let warnings = last.lines().filter(|line| line.starts_with("warning"));
    Vec::from_iter(warnings).join("\n")
}

/// The field of the struct with this name.
fn only_field(file: &str, name: &str) -> Option<String> {
    let (_, body) = file.split_once(&format!("pub struct {name} {{"))?;
    let field = body.split_once("pub ")?.1.split_once(':')?.0;
    Some(field.to_owned())
}

fn front() -> String {
    format!("front: {}", object(&format!("lock: {CODE}")))
}

#[test]
fn a_newcomer_takes_another_name_in_every_face() {
    let versions = [&*front(), &format!("{}, lock: {TIMER}", front())];
    let folder = Folder::new();
    upgrade(&folder, &format!("{GEN} --with pulumi,patch"), &versions);
    let file = folder.read(DOOR);
    assert_eq!(only_field(&file, "Lock").unwrap(), "code");
    assert_eq!(only_field(&file, "SpecLock").unwrap(), "timer");
    let pulumi = folder.read("out/pulumi/example_com/v1/door.rs");
    assert_eq!(only_field(&pulumi, "LockArgs").unwrap(), "code");
    let patch = folder.read("out/patch/example_com/v1/door.rs");
    assert_eq!(only_field(&patch, "LockPatch").unwrap(), "code");

    std::fs::remove_file(folder.path("crd2rs.lock")).unwrap();
    folder.succeed(GEN);
    assert_eq!(only_field(&folder.read(DOOR), "Lock").unwrap(), "timer");
}

#[test]
fn the_name_of_a_field_that_went_waits_for_it() {
    let (folder, other) = (Folder::new(), format!("lock: {TIMER}"));
    upgrade(&folder, GEN, &[&front(), "", &other]);
    assert_eq!(only_field(&folder.read(DOOR), "Lock"), None);
    upgrade(&folder, GEN, &[&format!("{}, {other}", front())]);
    assert_eq!(only_field(&folder.read(DOOR), "Lock").unwrap(), "code");
}

#[test]
fn a_name_stays_when_its_field_needs_no_type_any_more() {
    let (folder, command) = (Folder::new(), format!("{GEN} --with pulumi"));
    let text = "{type: string}";
    let typed =
        format!("lock: {CODE}, modes: {{type: array, items: {{type: string, enum: [a, b]}}}}");
    let plain = format!("lock: {{type: boolean}}, modes: {{type: array, items: {text}}}");
    for fields in [&typed, &plain, &plain] {
        folder.put("crds/gate.yaml", crd("Gate", fields));
        upgrade(&folder, &command, &[fields]);
    }
    for file in [DOOR, "out/example_com/shared.rs"].map(|path| folder.read(path)) {
        assert!(
            file.contains("#[doc(hidden)]\npub type Lock = bool;"),
            "{file}"
        );
        assert!(file.contains("pub type Mode = String;"), "{file}");
    }
    let pulumi = folder.read("out/pulumi/example_com/v1/door.rs");
    assert!(pulumi.contains("pub type LockArgs ="), "{pulumi}");

    upgrade(&folder, &command, &[&typed]);
    assert!(!folder.read(DOOR).contains("pub type Lock"));
    assert_eq!(
        only_field(&folder.read("out/example_com/shared.rs"), "Lock").unwrap(),
        "code"
    );
}

#[test]
fn fields_and_variants_keep_their_names() {
    let folder = Folder::new();
    let mode = |values| format!("mode: {{type: string, enum: [{values}]}}");
    let versions = [
        &*format!("hostIp: {{type: string}}, {}", mode("fade")),
        &format!(
            "hostIP: {{type: boolean}}, hostIp: {{type: string}}, {}",
            mode("Fade, fade")
        ),
    ];
    upgrade(&folder, GEN, &versions);
    let file = folder.read(DOOR);
    assert!(file.contains("pub host_ip: Option<String>"), "{file}");
    assert!(file.contains("Fade: \"fade\""), "{file}");
}

#[test]
fn a_rule_wins_over_the_lock() {
    let folder = Folder::new();
    upgrade(&folder, GEN, &[&format!("{}, back: {TIMER}", front())]);
    let rule = "[[type]]\nkind = 'Door'\npath = 'spec.back'\nrename = 'Lock'";
    folder.put("crd2rs.toml", rule).succeed(GEN);
    assert_eq!(only_field(&folder.read(DOOR), "Lock").unwrap(), "timer");
}

#[test]
fn a_generated_type_stays_generated_until_a_setting_changes() {
    let folder = Folder::new();
    let [few, all] = ["key: {type: string}", TOLERATION]
        .map(|fields| format!("tolerations: {}", object(fields)));
    assert_eq!(upgrade(&folder, GEN, &[&few, &all]), "");
    assert!(folder.read(DOOR).contains("pub struct Tolerations"));

    let folder = Folder::new();
    upgrade(&folder, &format!("{GEN} --no-reuse"), &[&all]);
    folder.succeed(GEN);
    assert!(
        folder
            .read(DOOR)
            .contains("k8s_openapi::api::core::v1::Toleration;")
    );
}

#[test]
fn a_reused_type_stays_until_it_cannot_hold_the_field() {
    let folder = Folder::new();
    let [few, all, more] = [
        "key: {type: string}",
        TOLERATION,
        &format!("{TOLERATION}, note: {{type: string}}"),
    ]
    .map(|fields| format!("tolerations: {}", object(fields)));
    assert_eq!(upgrade(&folder, GEN, &[&all, &few]), "");
    assert!(
        folder
            .read(DOOR)
            .contains("pub tolerations: Option<Toleration>")
    );

    insta::assert_snapshot!(upgrade(&folder, GEN, &[&more]), @r"warning: crds/door.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.tolerations: k8s-openapi's `Toleration` no longer holds v1/Door.spec.tolerations, so that is now a generated type, with `From<Toleration>`");
    assert_eq!(upgrade(&folder, GEN, &[&more]), "");
    assert!(folder.read(DOOR).contains("Toleration> for Tolerations"));
}

#[test]
fn a_newer_field_raises_the_oldest_kubernetes_unless_that_is_set() {
    let fields = "configMapKeyRef: {type: object, required: [key], properties: {key: {type: string}, name: {type: string}}}, \
        fieldRef: {type: object, required: [fieldPath], properties: {fieldPath: {type: string}}}, \
        secretKeyRef: {type: object, required: [key], properties: {key: {type: string}, name: {type: string}}}";
    let newer = "fileKeyRef: {type: object, required: [key, path, volumeName], \
        properties: {key: {type: string}, path: {type: string}, volumeName: {type: string}}}";
    let [old, new] = [fields, &format!("{fields}, {newer}")]
        .map(|fields| format!("valueFrom: {}", object(fields)));
    let is_reused = |folder: &Folder| {
        folder
            .read(DOOR)
            .contains("pub value_from: Option<EnvVarSource>")
    };

    let folder = Folder::new();
    insta::assert_snapshot!(upgrade(&folder, GEN, &[&old, &new]), @r#"warning: crds/door.yaml:19: spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.valueFrom: k8s-openapi's `EnvVarSource` holds v1/Door.spec.valueFrom only from Kubernetes 1.34 on, so the output now needs that version; `oldest-kubernetes = "1.33"` prevents this, and generates the type instead"#);
    assert!(is_reused(&folder));
    assert_eq!(upgrade(&folder, &format!("{GEN} --locked"), &[&new]), "");

    let folder = Folder::new();
    let warning = upgrade(
        &folder,
        &format!("{GEN} --oldest-kubernetes 1.33"),
        &[&old, &new],
    );
    assert!(
        warning.contains("`EnvVarSource` no longer holds") && !is_reused(&folder),
        "{warning}"
    );
}

#[test]
fn it_lies_beside_the_settings_or_nowhere() {
    let folder = Folder::new();
    folder
        .put("api/crds/w.yaml", widget())
        .succeed("gen api/crds");
    assert_eq!(folder.tree("").len(), 1);
    insta::assert_snapshot!(folder.fail(2, "gen api/crds --locked"), @r"error: `--locked` needs a lock: set `--lock`, or use a crd2rs.toml");

    folder.put("api/crd2rs.toml", "inputs = ['crds']");
    folder.succeed("gen --config api/crd2rs.toml");
    insta::assert_snapshot!(folder.read("api/crd2rs.lock"), @r#"
    # `crd2rs gen` keeps this file, so that no upgrade of a CRD moves a name. Commit it.
    # Deleting it gives the names of a first run.
    version = 1

    [kinds."example.com/v1/Widget".types]
    Spec = ["spec"]
    "#);
}

#[test]
fn locked_and_check_notice_a_stale_lock() {
    let folder = Folder::new();
    folder.put("crds/door.yaml", crd("Door", &front()));
    folder.succeed("gen crds --out out");
    folder.succeed(&format!("{GEN} --check"));
    insta::assert_snapshot!(folder.fail(1, &format!("{GEN} --locked")), @r"error: crd2rs.lock: is missing; run `crd2rs gen` without `--locked`, and commit it");

    upgrade(&folder, GEN, &[""]);
    folder.put("crds/door.yaml", crd("Door", &front()));
    folder.succeed("gen crds --out out");
    let before = folder.tree("");
    insta::assert_snapshot!(folder.fail(1, &format!("{GEN} --locked")), @r"error: crd2rs.lock: is out of date for example.com/v1/Door; run `crd2rs gen` without `--locked`, and commit it");
    insta::assert_snapshot!(folder.fail(1, &format!("{GEN} --check")), @r"
    changed: crd2rs.lock
    error: the output is out of date; run the same command without `--check`
    ");
    assert_eq!(folder.tree(""), before);
}

#[test]
fn runs_for_other_kinds_share_a_lock() {
    let folder = Folder::new();
    folder
        .put("crds/door.yaml", crd("Door", &front()))
        .put("crds/w.yaml", widget());
    let runs = ["Door", "Widget"]
        .map(|kind| format!("gen crds --kind {kind} --out {kind} --lock crd2rs.lock"));
    std::thread::scope(|scope| {
        for run in &runs {
            scope.spawn(|| folder.succeed(run));
        }
    });
    for run in runs {
        folder.succeed(&format!("{run} --locked --check"));
    }
}

#[test]
fn a_lock_that_cannot_be_read_is_never_overwritten() {
    let folder = Folder::new();
    upgrade(&folder, GEN, &[&front()]);
    let good = folder.read("crd2rs.lock");
    folder.put("crds/door.yaml", crd("Door", ""));
    let error = |text: String| {
        let before = folder.put("crd2rs.lock", text).tree("");
        let error = folder.fail(1, GEN);
        assert_eq!(folder.tree(""), before);
        error
    };
    let errors = [
        good.replace("Lock =", "<<<<<<< HEAD\nLock ="),
        good.replace("version = 1", "version = 2\nfuture = true"),
        good.replace("version = 1", ""),
        good[..good.len() - 4].to_owned(),
        good.replace("Lock =", "'Lock { }' ="),
        good.replace("types", "tpyes"),
        String::new(),
    ];
    insta::assert_snapshot!(errors.map(error).concat(), @r#"
    error: crd2rs.lock:7: has merge markers; keep the lines of both sides, and run `crd2rs gen` again
    error: crd2rs.lock: has the format version 2, which a newer crd2rs wrote; upgrade crd2rs
    error: crd2rs.lock:1: is damaged: missing field `version`; restore it from version control, where after a merge either side's file will do, or delete it to get the names of a first run
    error: crd2rs.lock:8: is damaged: unclosed array, expected `]`; restore it from version control, where after a merge either side's file will do, or delete it to get the names of a first run
    error: crd2rs.lock:7: is damaged: "Lock { }" is not a name in Rust; restore it from version control, where after a merge either side's file will do, or delete it to get the names of a first run
    error: crd2rs.lock:5: is damaged: unknown field `tpyes`, expected one of `reuse`, `k8s-openapi`, `oldest-minor`, `newest-minor`, `needed-minor`, `types`, `reused`, `outgrown`, `members`; restore it from version control, where after a merge either side's file will do, or delete it to get the names of a first run
    error: crd2rs.lock:1: is damaged: missing field `version`; restore it from version control, where after a merge either side's file will do, or delete it to get the names of a first run
    "#);
}

#[test]
fn a_lock_as_editors_save_it_is_up_to_date() {
    let folder = Folder::new();
    upgrade(&folder, GEN, &[&front()]);
    let saved = format!(
        "\u{feff}{}",
        folder.read("crd2rs.lock").replace('\n', "\r\n")
    );
    folder
        .put("crd2rs.lock", &saved)
        .succeed(&format!("{GEN} --locked"));
    assert_eq!(folder.read("crd2rs.lock"), saved);
}

#[test]
fn the_lock_and_the_output_are_written_together() {
    let folder = Folder::new();
    folder.put("crds/w.yaml", widget()).put("file", "");
    folder.fail(1, "gen crds --out out --lock file/crd2rs.lock");
    folder.put("out/mod.rs", "// Written by hand.").fail(1, GEN);
}

#[test]
fn an_implied_lock_that_cannot_be_written_is_a_warning() {
    const WARNING: &str = "an upgrade of the CRDs may move names";
    let folder = Folder::new();
    folder.put("a.yaml", widget());
    folder.put("crd2rs.toml", "inputs = ['a.yaml']\nout = 'out'");
    // It is in the way even for root, to whom nothing is read-only.
    std::fs::create_dir(folder.path(".crd2rs-locking")).unwrap();

    assert!(folder.succeed("gen").err.contains(WARNING));
    assert!(!folder.fail(1, "gen --lock crd2rs.lock").contains(WARNING));

    let generator = crd2rs::Generator::from_config(folder.path("crd2rs.toml")).unwrap();
    let generated = generator.generate().unwrap();
    assert!(generated.warnings().is_empty());
    generated.write().unwrap();
    assert!(generated.warnings()[0].message().ends_with(WARNING));
    assert!(!folder.path("crd2rs.lock").exists());
}

#[test]
fn naming_the_projects_own_inputs_keeps_its_lock() {
    let (folder, lock) = (
        Folder::new(),
        "lock: {type: object, properties: {a: {type: string}}}",
    );
    let front = format!("front: {{type: object, properties: {{{lock}}}}}");
    folder
        .put("crd2rs.toml", "inputs = ['crds']\nout = 'out'")
        .put("crds/a.yaml", crd("Door", &front))
        .succeed("gen");
    folder
        .put(
            "crds/a.yaml",
            crd(
                "Door",
                &format!("{front}, {}", lock.replace("string", "integer")),
            ),
        )
        .succeed("gen");
    folder.succeed("gen ./crds/ --out out --check --locked");
    insta::assert_snapshot!(folder.put("b.yaml", crd("Other", "")).refuse(2, "gen crds b.yaml --out out"), @r"error: crd2rs.toml has other inputs for this `--out`, and without its lock the types there could be renamed; add `--config crd2rs.toml`");
}

#[test]
fn a_name_that_both_sides_of_a_merge_gave_is_pointed_out() {
    let folder = Folder::new();
    let lock = "version = 1\n[kinds.'example.com/v1/Door'.types]\nLock = ['spec.a.lock']\nLock = ['spec.b.lock']\n";
    folder
        .put("crd2rs.toml", "inputs = ['a.yaml']")
        .put("a.yaml", crd("Door", ""))
        .put("crd2rs.lock", lock);
    insta::assert_snapshot!(folder.refuse(1, "gen"), @r"error: crd2rs.lock:4: has `Lock` a second time, as after a merge; remove this entry or the earlier one, and run `crd2rs gen` again, which gives the field that loses a name another one");
}
