//! What `crd2rs validate` warns of because only some ways of deploying refuse it.

use insta::assert_snapshot;

use crate::folder::{Folder, crd};

fn widget(metadata: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: example.com/v1, kind: Widget, metadata: {{{metadata}}}, spec: {{{spec}}}}}\n"
    )
}

/// The warnings about the folder `app`, each of which `--strict` makes an error.
fn doubts(folder: &Folder, flags: &str) -> String {
    folder.put(
        "crd.yaml",
        crd(
            "Widget",
            "size: {type: integer, maximum: 3}, hues: {type: array, items: {type: string}}",
        ),
    );
    let command = format!("validate --kubernetes 1.34 --crds crd.yaml app{flags}");
    let [lax, strict] = [
        folder.succeed(&command),
        folder.run(&format!("{command} --strict")),
    ];
    let lines = |text: &str, level| {
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix(level))).join("\n")
    };
    assert_eq!(
        (strict.status, lines(&strict.out, "error: ")),
        (1, lines(&lax.out, "warning: "))
    );
    lines(&lax.out, "warning: ")
}

#[test]
fn what_server_side_apply_refuses() {
    let container = "name: a, image: a, env: [{name: A}, {name: A}], ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}, {containerPort: 53, protocol: TCP}]";
    let objects = [
        widget("name: a", "hues: "),
        widget("generateName: b-", ""),
        widget("name: c, uid: 5f0c7f3e", ""),
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: d, labels: null}}, spec: {{containers: [{{{container}}}]}}}}\n"
        ),
    ];
    assert_snapshot!(doubts(Folder::new().put("app/a.yaml", objects.join("---\n")), ""), @r#"
    app/a.yaml:1: spec.hues: server-side apply refuses a null here; remove the key, or give it a value (Widget a)
    app/a.yaml:3: metadata.generateName: server-side apply refuses an object that has no `name` (Widget)
    app/a.yaml:5: metadata.uid: server-side apply refuses a UID that is not the stored object's; remove it (Widget c)
    app/a.yaml:7: spec.containers[0].env[1]: server-side apply refuses a second item with {"name":"A"}, as in item 0 (Pod d)
    app/a.yaml:7: spec.containers[0].ports[2]: server-side apply refuses a second item with {"containerPort":53,"protocol":"TCP"}, as in item 0 (Pod d)
    "#);
}

#[test]
fn an_object_twice_in_one_file_or_one_kustomization() {
    let (folder, object) = (Folder::new(), widget("name: a", ""));
    let files = [
        (
            "twice.yaml",
            [
                &*object,
                &widget("name: a, namespace: other", ""),
                &widget("name: a, namespace: default", ""),
            ]
            .join("---\n"),
        ),
        (
            "live/kustomization.yaml",
            "resources: [../base, own.yaml]".to_owned(),
        ),
        ("live/own.yaml", object.clone()),
        ("base/kustomization.yaml", "resources: [a.yaml]".to_owned()),
        ("base/a.yaml", object.clone()),
        // Each of these is another object by the time that it is sent.
        (
            "renamed/kustomization.yaml",
            "resources: [a.yaml]\nnamePrefix: b-".to_owned(),
        ),
        ("renamed/a.yaml", object.clone()),
        (
            "both/kustomization.yaml",
            "resources: [../base, ../renamed]".to_owned(),
        ),
        ("other-cluster/a.yaml", object),
    ];
    for (path, text) in files {
        folder.put(&format!("app/{path}"), text);
    }
    assert_snapshot!(doubts(&folder, ""), @r"
    app/live/own.yaml:1: this object is also defined in the same kustomization, at app/base/a.yaml:1; keep one of the two (Widget a)
    app/twice.yaml:5: this object is also defined at app/twice.yaml:1; keep one of the two (Widget a)
    ");
}

#[test]
fn a_value_that_passes_only_as_an_update() {
    let folder = Folder::new();
    folder
        .put("old/a.yaml", widget("name: a", "size: 4"))
        .put("app/a.yaml", widget("name: a", "size: 4, hues: [red]"));
    assert_snapshot!(doubts(&folder, " --old old"), @r"app/a.yaml:1: spec.size: must be at most 3, not 4; it passes only because the old object has it too, so the object cannot be created again (Widget a)");
}
