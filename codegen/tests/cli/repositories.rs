//! `crd2rs validate` on a repository as it is.

use insta::assert_snapshot;

use crate::folder::{Folder, crd};

const LAMP: &str =
    "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: desk}\nspec: {watts: 40}\n";
const WATTS: &str = "watts: {type: integer, x-kubernetes-validations: [{rule: 'self >= oldSelf', message: only up}]}";

fn folder() -> Folder {
    let folder = Folder::new();
    let lamp = crd("Lamp", WATTS) + "              required: [watts]\n";
    folder.put("crd.yaml", lamp).put("app/base/lamp.yaml", LAMP);
    folder
}

fn with_spec(spec: &str) -> String {
    LAMP.replace("{watts: 40}", spec)
}

#[test]
fn files_that_are_no_manifests_are_counted_unless_they_are_named() {
    let folder = folder();
    let live = "namespace: live\nresources: [../base]\npatches: [{path: note.yaml}]\n\
                configMapGenerator: [{name: a, files: [key=embedded.yaml]}]";
    folder
        .put(
            "app/base/kustomization.yaml",
            "resources: [lamp.yaml, namespace.yaml]",
        )
        .put("app/live/kustomization.yaml", live)
        .put(
            "app/base/namespace.yaml",
            "{apiVersion: v1, kind: Namespace, metadata: {name: _}}",
        )
        .put("app/live/note.yaml", with_spec("{}"))
        .put("app/live/embedded.yaml", with_spec("{}"))
        .put("app/chart/Chart.yaml", "apiVersion: v2\nname: chart")
        .put("app/chart/values.yaml", "kind: DaemonSet\nmetadata: {}")
        .put(
            "app/chart/templates/lamp.yaml",
            with_spec("{watts: '{{ .Values.watts }}'}"),
        )
        .put(
            "app/ansible/lamp.yaml",
            format!("{{% if lit %}}\n{LAMP}{{% endif %}}\n"),
        )
        .put(
            "app/kind.yaml",
            "{apiVersion: kind.x-k8s.io/v1alpha4, kind: Cluster}",
        )
        .put("app/tsconfig.json", "// kind of JSON\n{]")
        .put("app/list.yaml", "- kind: a");
    let run = folder.succeed("validate --crds crd.yaml --kubernetes 1.34 --strict app");
    assert_snapshot!(run.out + &run.err, @r"
    2 valid, 0 invalid, 0 skipped
    note: 4 files are not checked: kustomizations and their patches (`--list-unchecked` names them); `--render` checks what they make
    note: 4 files are not checked: templates and charts' values (`--list-unchecked` names them); `--render` checks what they make
    note: 3 files are not checked: other YAML and JSON (app/kind.yaml, app/list.yaml, app/tsconfig.json)
    ");
    assert_eq!(
        folder
            .run("validate --crds crd.yaml app/live/note.yaml")
            .status,
        1
    );
    folder.run("validate --crds crd.yaml app/chart/templates");
    folder.succeed("validate --crds crd.yaml --exclude crd.yaml crd.yaml app");
}

#[test]
fn a_broken_manifest_in_a_folder_is_not_taken_for_another_file() {
    for text in [
        LAMP.replace("apiVersion", "apiVerison"),
        LAMP.replace("kind", "knd"),
        LAMP.replace("metadata", "metdata"),
        LAMP.replace("spec:", "---\nspec:"),
        LAMP.replace("apiVersion", "ApiVersion")
            .replace("kind", "Kind"),
        "{apiVersion: v1, kind: List, item: []}".to_owned(),
        with_spec("\n  note: {{ $value }} is low"),
        with_spec("{watts: 40"),
        with_spec("\n  note: '{{ $value }}'\n watts: 40"),
    ] {
        let run = folder()
            .put("app/kustomization.yaml", "patches: [{path: ''}]")
            .put("app/other.yaml", &text)
            .run("validate --crds crd.yaml --strict app");
        assert_eq!(run.status, 1, "{text}");
    }
}

#[test]
fn encrypted_values_are_unknown_and_the_rest_is_checked() {
    let hidden = "'ENC[AES256_GCM,data:Tr7o,iv:1=,tag:2=,type:int]'";
    let sops = "sops: {version: 3.9.0}\n";
    let secret = format!(
        "apiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\ndata: {{key: {hidden}}}\n{sops}"
    );
    let whole =
        format!("apiVersion: {hidden}\nkind: {hidden}\nmetadata: {{name: {hidden}}}\n{sops}");
    let lamp = with_spec(&format!("{{watts: {hidden}}}")) + sops;
    let folder = folder();
    folder.put("a.yaml", [&*secret, &whole, &lamp].join("---\n"));
    let command = "validate --crds crd.yaml --kubernetes 1.34 --strict a.yaml";
    assert!(
        folder
            .succeed(command)
            .out
            .ends_with("2 valid, 0 invalid, 1 skipped\n")
    );
    assert_eq!(
        folder
            .put("a.yaml", secret.replace("name: a", "name: A"))
            .run(command)
            .status,
        1
    );
}

#[test]
fn a_placeholder_fits_anything_but_hides_no_other_mistake() {
    let run = |text: String, flag: &str| {
        folder()
            .put("stdin", text)
            .run(&format!("validate --crds crd.yaml{flag} -"))
            .status
    };
    for placeholder in [
        "${WATTS:=40}",
        "$WATTS",
        "$(WATTS)",
        "{{ .watts }}",
        "<path:a#b>",
    ] {
        let text = with_spec(&format!("{{watts: '{placeholder}'}}")).replace(
            "desk",
            &format!("'a-{placeholder}', labels: {{'{placeholder}': a}}"),
        );
        assert_eq!(
            (run(text.clone(), " --placeholders"), run(text.clone(), "")),
            (0, 1),
            "{text}"
        );
        assert_eq!(
            run(text.replace("spec: {", "spec: {x: 1, "), " --placeholders"),
            1
        );
    }
}

#[test]
fn crds_among_the_manifests_serve_the_nearest_documents() {
    let folder = Folder::new();
    let text_lamp = with_spec("{watts: many}");
    folder.put("stdin", format!("{text_lamp}---\n{}", crd("Lamp", WATTS)));
    assert!(
        folder
            .run("validate -")
            .out
            .contains("spec.watts: must be an integer")
    );
    folder
        .put("a/crd.yaml", crd("Lamp", WATTS))
        .put("a/apps/lamp.yaml", LAMP)
        .put("b/crd.yaml", crd("Lamp", "watts: {type: string}"))
        .put("b/apps/lamp.yaml", &text_lamp);
    assert!(
        folder
            .succeed("validate --kubernetes 1.34 a b")
            .out
            .starts_with("4 valid")
    );
    assert_eq!(
        folder
            .put("a/apps/lamp.yaml", text_lamp)
            .run("validate a b")
            .status,
        1
    );
    assert!(folder.fail(2, "validate a/apps").contains("--crds"));
}

#[test]
fn strict_refuses_an_unknown_kind_and_a_repeated_key() {
    let folder = folder();
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}}".to_owned();
    folder.put(
        "a.yaml",
        [
            LAMP.replace("Lamp", "Heater"),
            with_spec("\n  watts: 1\n  watts: 2"),
            service,
        ]
        .join("---\n"),
    );
    folder.succeed("validate --crds crd.yaml a.yaml");
    let run = folder.run("validate --crds crd.yaml --strict a.yaml");
    assert_eq!(run.status, 1);
    assert_snapshot!(run.out + &run.err, @r"
    error: a.yaml:1: there is no CRD for Heater of example.com/v1 (Heater desk)
    error: a.yaml:11: spec.watts: this key is also on line 10; only the value on line 11 counts (Lamp desk)
    0 valid, 2 invalid, 1 skipped
    note: built-in kinds are skipped (1 Service); to check them, name your version, as in `--kubernetes 1.34`
    note: for a kind with no CRD, add one with `crd2rs add` or `--crds`, or name the kind in `--skip`
    ");
    let run = folder.succeed(
        "validate --crds crd.yaml --strict --skip example.com/Heater,Lamp --skip v1/Service a.yaml",
    );
    assert_eq!(run.out + &run.err, "0 valid, 0 invalid, 3 skipped\n");
}

#[test]
fn a_note_counts_the_objects_that_had_an_old_one() {
    let (folder, lamp) = (folder(), with_spec("{watts: 20}"));
    folder.put("new.yaml", &lamp).put("same.yaml", &lamp);
    folder.put("other.yaml", lamp.replace("desk", "desk, namespace: attic"));
    let notes = |old| {
        folder
            .succeed(&format!("validate --crds crd.yaml --old {old} new.yaml"))
            .err
    };
    assert_eq!(notes("same.yaml"), "");
    assert!(notes("other.yaml").starts_with("note: 0 of 1 objects were checked as updates"));
}

#[test]
fn a_broken_file_in_the_old_folder_does_not_block_its_repair() {
    let folder = folder();
    let broken = "kind: Lamp\n  metadata: {}\n";
    folder.put("old/broken.yaml", broken).put("stdin", broken);
    let command = |old| format!("validate --crds crd.yaml --old {old} app");
    let warning = folder.succeed(&command("old")).err;
    assert!(
        warning.starts_with("warning: old/broken.yaml:2: "),
        "{warning}"
    );
    for named in ["old/broken.yaml", "./old/broken.yaml", "missing", "-"] {
        folder.fail(1, &command(named));
    }

    // The other files are still compared.
    folder.put("old/lamp.yaml", with_spec("{watts: 60}"));
    assert_eq!(folder.run(&command("old")).status, 1);
}

#[test]
fn an_object_with_an_old_one_is_an_update() {
    let folder = folder();
    let status = |old: String| {
        folder
            .put("old/lamp.yaml", old)
            .run("validate --crds crd.yaml --old old app")
            .status
    };
    let brighter = with_spec("{watts: 60}");
    assert_eq!(
        status(with_spec("{watts: 20}").replace("desk", "desk, uid: a1, namespace: default")),
        0
    );
    assert_eq!(status(brighter.clone()), 1);
    assert_eq!(
        status(brighter.replace("desk", "desk, namespace: default")),
        1
    );
    assert_eq!(status(brighter.replace("/v1", "/v1beta1")), 1);
    assert_eq!(
        status(brighter.replace("desk", "desk, namespace: other")),
        0
    );
    assert_eq!(status(brighter.replace("example.com", "example.org")), 0);
    assert_eq!(status(String::new()), 0);
}

#[test]
fn the_settings_stand_for_flags() {
    let folder = folder();
    folder.put("app/heater.yaml", LAMP.replace("Lamp", "Heater"));
    let run = |table: &str| {
        folder
            .put(
                "crd2rs.toml",
                format!("inputs = ['crd.yaml']\n[validate]\n{table}"),
            )
            .run("validate app")
    };
    assert!(run("").out.ends_with("1 valid, 0 invalid, 1 skipped\n"));
    assert_eq!(run("strict = true").status, 1);
    assert_eq!(run("strict = true\nexclude = ['heater.*']").status, 0);
    let all = "crds = ['crd.yaml']\nkubernetes = '1.35'\nfrom-cluster = false\nstrict = true\nold = ['app']\n\
               skip = ['Heater']\nplaceholders = true\nformat = 'junit'";
    assert!(run(all).out.contains("skipped=\"1\""));
    assert_snapshot!(run("kubernetes = '1.2'").err + &run("format = 'tap'").err, @r#"
    error: crd2rs.toml:3: "1.2" is not a Kubernetes version from 1.33 to 1.37
    error: crd2rs.toml:3: "tap" is not a format; use one of text, json, junit, sarif, github
    "#);
}

#[test]
fn many_files_are_reported_in_order() {
    let folder = folder();
    let names: Vec<_> = (0..600)
        .map(|number| format!("many/{number:03}.yaml"))
        .collect();
    for name in &names {
        folder.put(name, with_spec("{}"));
    }
    let out = folder.run("validate --crds crd.yaml many").out;
    let files = out
        .lines()
        .filter_map(|line| line.strip_prefix("error: ")?.split(':').next());
    assert_eq!(Vec::from_iter(files), names);
}
