//! `crd2rs validate --kubernetes`. `cargo xtask e2e validate` compares these kinds with a real server.

use insta::assert_snapshot;
use serde_json::json;

use crate::folder::{Folder, Run, crd};

const MISTAKES: &str = "\
{apiVersion: v1, kind: ConfigMap, metadata: {name: My_Settings, labels: {a: b c}}}
---
{apiVersion: v1, kind: Service, metadata: {name: a.b}, spec: {type: Nodeport, ports: [{port: 70000}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shpo}}
    spec:
      containers:
        - {name: web, image: a, resources: {limits: {memory: 2GB}}}
        - {name: web, image: a, volumeMounts: [{name: data, mountPath: /data}]}
---
{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a}}
---
{apiVersion: apps/v1, kind: Deploymnet, metadata: {name: a}}
---
";
const ACCEPTED: &str = "\
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: 'a:b'}, roleRef: {kind: Role, name: a}}
---
{apiVersion: v1, kind: LimitRange}
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {key: \"AAEC\\nAAEC\\n\"}}
";

fn validate(flags: &str, manifests: &str) -> Run {
    Folder::new()
        .put("stdin", manifests)
        .run(&format!("validate {flags} -"))
}

#[test]
fn everyday_mistakes_are_found() {
    let manifests = format!("{MISTAKES}{}", crd("Widget", "size: {type: interger}"));
    assert_snapshot!(validate("--kubernetes 1.34", &manifests).out, @r#"
    error: <stdin>:1: metadata.name: "My_Settings" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (ConfigMap My_Settings)
    error: <stdin>:1: metadata.labels: "b c" must be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end (ConfigMap My_Settings)
    error: <stdin>:3: metadata.name: "a.b" must be at most 63 lowercase letters, digits and '-', start with a letter, and end with a letter or digit (Service a.b)
    error: <stdin>:3: spec.type: "Nodeport" is not one of "ClusterIP", "ExternalName", "LoadBalancer", "NodePort"; did you mean "NodePort"? (Service a.b)
    error: <stdin>:3: spec.ports[0].port: must be from 1 to 65535, not 70000 (Service a.b)
    error: <stdin>:11: spec.template.metadata.labels: must have app: "shop", since the selector asks for it (Deployment shop)
    error: <stdin>:14: spec.template.spec.containers[0].resources.limits[memory]: must be a quantity such as 500m or 2Gi, not a string ("2GB") (Deployment shop)
    error: <stdin>:15: spec.template.spec.containers[1].name: "web" is used twice (Deployment shop)
    error: <stdin>:15: spec.template.spec.containers[1].volumeMounts[0].name: the pod has no volume "data" (Deployment shop)
    error: <stdin>:17: apiVersion: Kubernetes 1.34 does not serve Ingress in extensions/v1beta1; use networking.k8s.io/v1 (Ingress a)
    error: <stdin>:19: apiVersion: Kubernetes 1.34 does not serve Deploymnet in apps/v1; did you mean "Deployment"? (Deploymnet a)
    error: <stdin>:39: spec.versions[0].schema.openAPIV3Schema.properties[spec].properties[size].type: "interger" is not one of "array", "boolean", "integer", "number", "object", "string"; did you mean "integer"? (CustomResourceDefinition widgets.example.com)
    0 valid, 6 invalid, 0 skipped
    "#);
}

#[test]
fn what_the_server_accepts_passes_in_every_version() {
    for minor in 33..=37 {
        let run = validate(&format!("--kubernetes 1.{minor}"), ACCEPTED);
        assert_eq!(
            run.out.lines().last(),
            Some("3 valid, 0 invalid, 0 skipped")
        );
    }
    assert_eq!(validate("--kubernetes 1.32", ACCEPTED).status, 2);
}

#[test]
fn a_misspelt_keyword_under_items_is_only_a_warning_since_the_server_drops_it() {
    let run = |schema: &str| validate("--kubernetes 1.34", &crd("Widget", &format!("a: {schema}")));
    let inside = run("{type: array, items: {type: string, descripton: a}}");
    assert!(
        inside.status == 0 && inside.out.starts_with("warning: "),
        "{}",
        inside.out
    );
    assert_eq!(run("{type: string, descripton: a}").status, 1);
}

#[test]
fn the_version_decides_fields_formats_and_libraries() {
    let status = |minor, text: &str| validate(&format!("--kubernetes 1.{minor}"), text).status;
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostnameOverride: a, containers: [{name: a, image: a}]}}";
    assert_eq!([status(33, pod), status(34, pod)], [1, 0]);
    let widget = crd("Widget", "a: {type: string, format: k8s-short-name}")
        + "---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {a: A_}}";
    assert_eq!([status(34, &widget), status(35, &widget)], [0, 1]);
    let rule = crd(
        "Widget",
        "a: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: 'isSemver(self)'}]}",
    );
    assert_eq!([status(33, &rule), status(34, &rule)], [1, 0]);
}

#[test]
fn a_published_schema_gives_only_the_list_of_fields() {
    let id = json!({"group": "", "version": "v1", "kind": "ConfigMap"});
    let text = json!({"type": "string"});
    let document = json!({
        "openapi": "3.0.0",
        "paths": {"/api/v1/namespaces/{namespace}/configmaps": {"post": {"x-kubernetes-group-version-kind": id}}},
        "components": {"schemas": {"io.k8s.api.core.v1.ConfigMap": {
            "type": "object", "required": ["newer"], "x-kubernetes-group-version-kind": [id],
            "properties": {"apiVersion": text, "kind": text, "metadata": {"type": "object"}, "newer": text},
        }}},
    });
    let folder = Folder::new();
    folder.put("stdin", document.to_string());
    let status = |rest: &str| {
        folder.put(
            "a.yaml",
            format!("{{apiVersion: v1, kind: ConfigMap, metadata: {rest}}}"),
        );
        folder.run("validate --crds - a.yaml").status
    };
    assert_eq!(
        [
            "{name: a}",
            "{name: a}, newer: b",
            "{name: A}",
            "{name: a}, immutable: true"
        ]
        .map(status),
        [0, 0, 1, 1]
    );
}

#[test]
fn an_immutable_field_is_held_to_its_old_value() {
    let folder = Folder::new();
    folder.put("old.yaml", ACCEPTED).put("new.yaml", ACCEPTED);
    let command = "validate --kubernetes 1.34 --old old.yaml new.yaml";
    folder.succeed(command);
    let run = folder
        .put(
            "new.yaml",
            ACCEPTED.replace("Role, name: a", "Role, name: b"),
        )
        .run(command);
    assert!(
        run.status == 1 && run.out.contains("roleRef"),
        "{}",
        run.out
    );
}

#[test]
fn an_update_is_compared_with_what_the_server_stored() {
    let status = |old: &str, new: &str| {
        let folder = Folder::new();
        folder
            .put("old.yaml", old)
            .put("new.yaml", new)
            .run("validate --kubernetes 1.34 --old old.yaml new.yaml")
            .status
    };
    let secret = |rest| {
        format!("{{apiVersion: v1, kind: Secret, metadata: {{name: a}}, immutable: true, {rest}}}")
    };
    let stored = secret("data: {a: YQ==, b: Yg==}");
    assert_eq!(
        status(
            &stored,
            &secret("data: {a: \"YQ==\\n\"}, stringData: {b: b}")
        ),
        0
    );
    assert_eq!(status(&stored, &secret("stringData: {a: a, b: c}")), 1);
    let class = "{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: one}";
    assert_eq!(
        status(
            class,
            &class
                .replace("a}", "a, namespace: stray}")
                .replace("one", "two")
        ),
        1
    );
}

#[test]
fn only_what_is_unknown_or_replaced_goes_unchecked() {
    let set = "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {selector: {matchLabels: {app: a}}, \
        volumeClaimTemplates: [{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}}], \
        template: {metadata: {labels: {app: a, version: '${V}'}}, spec: {containers: [{name: a, image: a}], \
        volumes: [{name: v, persistentVolumeClaim: {claimName: ''}}]}}}}";
    let status = |text: &str| validate("--kubernetes 1.34 --placeholders", text).status;
    assert_eq!(
        [status(set), status(&set.replace("app: a,", "app: b,"))],
        [0, 1]
    );
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}, sops: {}, \
        spec: {ports: ['ENC[AES256_GCM,data:a,type:comment]', {port: 80}]}}";
    assert_eq!(status(service), 0);
}

#[test]
fn no_format_shows_a_secrets_value() {
    let folder = Folder::new();
    let slips = [
        "data: {a: hunter2!}",
        "data: hunter2",
        "data: [hunter2]",
        "stringData: {a: [hunter2]}",
        "stringData: {a: {b: hunter2}}",
        "stringData: {a:hunter2}",
        "stringData: {a: 220022}",
        "stringData: {a:hunter2, a:hunter2}",
        "stringData: {a: {hunter2: 1, hunter2: 2}}",
        "stringData:\n  a: |\nhunter2: b",
        "stringData: {a: *hunter2}",
        "stringData: {a: !!int hunter2}",
        "stringData: {}\nhunter2/+=:",
        "stringData: {a: hunter2}\nimmutable: true",
        "type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}",
        "metadata: {name: a, annotations: {copy: {a: hunter2}}}",
    ];
    let secret = |rest: &str| {
        let metadata = if rest.starts_with("metadata") {
            ""
        } else {
            "metadata: {name: a}\n"
        };
        format!("apiVersion: v1\nkind: Secret\n{metadata}{rest}\n")
    };
    folder.put(
        "old.yaml",
        secret("stringData: {a: hunter2-before}\nimmutable: true"),
    );
    for (index, slip) in slips.iter().enumerate() {
        folder.put(&format!("app/{index}.yaml"), secret(slip));
    }
    for format in ["text", "json", "junit", "sarif", "github"] {
        let run = folder.run(&format!(
            "validate --kubernetes 1.34 --old old.yaml --format {format} app"
        ));
        let said = run.out + &run.err;
        assert!(
            !said.contains("hunter2") && !said.contains("220022"),
            "{said}"
        );
        assert!(
            (0..slips.len()).all(|index| said.contains(&format!("app/{index}.yaml"))),
            "{said}"
        );
    }
}
