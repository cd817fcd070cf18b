//! Which old object `crd2rs validate --old` compares a manifest with.

use crate::folder::Folder;

/// Its class cannot change.
fn claim(class: &str) -> String {
    let spec = format!(
        "accessModes: [ReadWriteOnce], storageClassName: {class}, resources: {{requests: {{storage: 1Gi}}}}"
    );
    format!(
        "{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}}, spec: {{{spec}}}}}"
    )
}

/// The files that are refused. Each of `files` is a path with a class.
fn refused(files: &[(&str, &str)], flags: &str) -> Vec<String> {
    let folder = Folder::new();
    files.iter().fold(&folder, |folder, (path, class)| {
        folder.put(path, claim(class))
    });
    let report = folder
        .run(&format!("validate --kubernetes 1.34 {flags}"))
        .out;
    assert!(report.contains(" valid, "), "{report}");
    report
        .lines()
        .filter_map(|line| Some(line.strip_prefix("error: ")?.split(':').next()?.to_owned()))
        .collect()
}

#[test]
fn the_file_at_the_same_path_is_the_old_one() {
    for (class, expected) in [("one", &[][..]), ("two", &["new/a/x.yaml"])] {
        let files = [
            ("old/a/x.yaml", "one"),
            ("old/b/a/x.yaml", "two"),
            ("new/a/x.yaml", class),
            ("new/b/a/x.yaml", "two"),
        ];
        assert_eq!(refused(&files, "--old old new"), expected);
    }
}

#[test]
fn an_old_object_has_one_successor() {
    let files = [
        ("old/staging/x.yaml", "one"),
        ("new/staging/x.yaml", "one"),
        ("new/live/x.yaml", "two"),
    ];
    assert_eq!(refused(&files, "--old old new"), [""; 0]);
    assert_eq!(
        refused(&[files[0], files[2]], "--old old new"),
        ["new/live/x.yaml"]
    );
}

#[test]
fn a_glob_does_not_leave_out_the_old_side() {
    let files = [("base/x.yaml", "one"), ("new/x.yaml", "two")];
    assert_eq!(
        refused(&files, "--exclude base --old base new"),
        ["new/x.yaml"]
    );
}

#[test]
fn the_server_mends_or_forgives_some_changes() {
    let service = |spec| {
        format!("{{apiVersion: v1, kind: Service, metadata: {{name: a}}, spec: {{{spec}}}}}")
    };
    let job =
        "{spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}";
    let cron = |zone| {
        format!(
            "{{apiVersion: batch/v1, kind: CronJob, metadata: {{name: a}}, spec: {{schedule: '{zone}0 3 * * *', jobTemplate: {job}}}}}"
        )
    };
    let node_port = service(
        "type: NodePort, externalTrafficPolicy: Local, ports: [{port: 80, nodePort: 30181}]",
    );
    for (old, new, status) in [
        (&node_port, node_port.replace("NodePort", "ClusterIP"), 0),
        (
            &node_port,
            node_port
                .replace("NodePort", "ClusterIP")
                .replace("30181", "30182"),
            1,
        ),
        (
            &service("clusterIP: 10.0.0.9, ports: [{port: 80}]"),
            service("type: ExternalName, externalName: a.b, clusterIP: 10.0.0.9"),
            0,
        ),
        (&cron("CRON_TZ=UTC "), cron("CRON_TZ=UTC "), 0),
        (&cron(""), cron("CRON_TZ=UTC "), 1),
    ] {
        let run = Folder::new()
            .put("old.yaml", old)
            .put("new.yaml", &new)
            .run("validate --kubernetes 1.34 --old old.yaml new.yaml");
        assert_eq!(run.status, status, "{new}: {}", run.out);
    }
}
