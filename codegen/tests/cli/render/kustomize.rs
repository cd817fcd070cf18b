//! Kustomizations with no Flux.

use insta::assert_snapshot;

use super::{OVERLAY, errors_with, put, report, repository};

#[test]
#[ignore = "needs kustomize"]
fn each_mistake_is_put_at_the_line_to_edit() {
    let folder = repository(OVERLAY);
    assert_eq!(report(&folder, ""), "2 valid, 0 invalid, 0 skipped\n");
    let mistakes = [
        ["base/web.yaml", "80", "80000"],
        ["live/image.yaml", "Always", "always"],
        ["live/image.yaml", "image: log", "imag: log"],
        ["live/kustomization.yaml", "value: 2", "value: two"],
        ["live/kustomization.yaml", "/spec/replicas", "/spec/replica"],
        [
            "live/kustomization.yaml",
            "namespace: shop",
            "namespace: Shop",
        ],
        ["live/kustomization.yaml", "live-", "Live-"],
        ["live/kustomization.yaml", "hue=", "h/ue="],
        ["live/kustomization.yaml", "../base", "../bas"],
        [
            "live/kustomization.yaml",
            "/spec/replicas",
            "/spek/replicas",
        ],
        ["live/image.yaml", "{name: web}", "{name: wep}"],
        ["base/web.yaml", "{name: web}", "{name: web"],
        ["base/kustomization.yaml", "web.yaml", "web.yaml, ../live"],
    ];
    assert_snapshot!(mistakes.map(|mistake| errors_with(&folder, "", mistake)).concat(), @r#"
    error: ./base/web.yaml:10: spec.template.spec.containers[1].ports[0].containerPort: must be from 1 to 65535, not 80000 (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/image.yaml:12: spec.template.spec.containers[1].imagePullPolicy: "always" is not one of "Always", "IfNotPresent", "Never"; did you mean "Always"? (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/image.yaml:8: spec.template.spec.containers[0].image: is required (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/image.yaml:9: spec.template.spec.containers[0].imag: unknown field; did you mean "image"? (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:13: spec.replicas: must be an integer, not a string ("two") (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:12: spec.replica: unknown field; did you mean "replicas"? (Deployment live-web, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:1: metadata.namespace: "Shop" must be at most 63 lowercase letters, digits and '-', with a letter or digit at each end (ConfigMap live-settings-g5gdb5726b, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:2: metadata.name: "Live-settings-g5gdb5726b" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (ConfigMap Live-settings-g5gdb5726b, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:2: metadata.name: "Live-web" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (Deployment Live-web, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:17: data[h/ue]: "h/ue" must be 1 to 253 letters, digits, '-', '_' and '.', and may not start with '..' (ConfigMap live-settings-m7c667m4k6, rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:4: resources[0]: "../bas" does not exist (rendered by the kustomization ./live)
    error: ./base/web.yaml:4: spec.selector: is required (Deployment web, rendered by the kustomization ./base)
    error: ./base/web.yaml:8: spec.template.spec.containers[0].image: is required (Deployment web, rendered by the kustomization ./base)
    error: ./live/kustomization.yaml:12: Kustomize cannot build this: add operation does not apply: doc is missing path: "/spek/replicas": missing value (rendered by the kustomization ./live)
    error: ./live/image.yaml:1: Kustomize cannot build this: no resource matches strategic merge patch "Deployment.v1.apps/wep.[noNs]": no matches for Id Deployment.v1.apps/wep.[noNs]; failed to find unique target for patch Deployment.v1.apps/wep.[noNs] (rendered by the kustomization ./live)
    error: ./base/web.yaml:4: cannot be read as YAML or JSON: did not find expected ',' or '}' while parsing a flow mapping that starts on line 3 (rendered by the kustomization ./live)
    error: ./live/kustomization.yaml:4: resources[0]: "../base" leads back to this kustomization, in a circle (rendered by the kustomization ./base)
    "#);
}

#[test]
#[ignore = "needs kustomize"]
fn what_no_build_reads_is_checked_or_counted() {
    let folder = repository(OVERLAY);
    put(
        &folder,
        "# loose.yaml
{apiVersion: v1, kind: ConfigMap, metadata: {name: Loose}}
# spare/kustomization.yaml
{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [map.yaml]}
# spare/map.yaml
{apiVersion: v1, kind: ConfigMap, metadata: {name: '${APP}'}}
# inflated/kustomization.yaml
helmCharts: [{name: tea, repo: 'https://charts.invalid'}]",
    );
    assert_snapshot!(report(&folder, ""), @r#"
    error: ./loose.yaml:1: metadata.name: "Loose" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (ConfigMap Loose)
    2 valid, 1 invalid, 0 skipped
    note: 2 files are not checked: kustomizations and their patches (./spare/kustomization.yaml, ./spare/map.yaml)
    note: 1 thing is not checked: other repositories and charts (the chart tea, in the kustomization ./inflated)
    "#);
    assert_snapshot!(report(&folder, "--format json live"), @r#"
    {"file":"live/kustomization.yaml","index":0,"valid":true,"errors":[],"warnings":[]}
    {"file":"live/kustomization.yaml","index":1,"valid":true,"errors":[],"warnings":[]}
    "#);
}

#[cfg(unix)]
#[test]
#[ignore = "needs kustomize"]
fn no_plugin_runs_and_no_file_outside_the_repository_is_read() {
    let outer = repository("# secret.txt\nhidden\n# repo/.git/HEAD\nref");
    let marker = outer.path("ran");
    put(&outer, &format!("# repo/plugin/kustomization.yaml
generators: [run.yaml]
# repo/plugin/run.yaml
{{apiVersion: example.com/v1, kind: Run, metadata: {{name: a, annotations: {{config.kubernetes.io/function: 'exec: {{path: ./run.sh}}'}}}}}}
# repo/plugin/run.sh
#!/bin/sh
touch {}
# repo/outside/kustomization.yaml
configMapGenerator: [{{name: a, files: [../../secret.txt]}}]
# repo/secret/kustomization.yaml
secretGenerator: [{{name: a, literals: [hidden]}}]", marker.display()));
    let said = report(&outer, "repo");
    assert!(!marker.exists() && !said.contains("hidden"), "{said}");
    assert_snapshot!(Vec::from_iter(said.lines().map(|line| format!("{line:.130}"))).join("\n"), @r#"
    error: repo/outside/kustomization.yaml:1: configMapGenerator[0].files[0]: "../../secret.txt" must be a relative path that stays in
    error: repo/plugin/kustomization.yaml: Kustomize cannot build this: loading generator plugins: failed to load generator: external 
    error: repo/secret/kustomization.yaml: Kustomize cannot build this: what it says may quote a Secret, so build it yourself to see t
    0 valid, 3 invalid, 0 skipped
    "#);
}

#[cfg(unix)]
#[test]
#[ignore = "needs kubectl"]
fn kubectl_will_do_and_a_missing_program_is_named() {
    let (folder, programs) = (repository(OVERLAY), repository(""));
    let command = format!(
        "PATH={} validate --kubernetes 1.34 --render",
        programs.path("").display()
    );
    assert_snapshot!(folder.refuse(1, &command), @r"error: ./live/kustomization.yaml: `--render`: this needs `kustomize` or `kubectl`, and neither is on PATH; install one");
    let path = std::env::var_os("PATH").unwrap();
    let kubectl = std::env::split_paths(&path)
        .map(|folder| folder.join("kubectl"))
        .find(|file| file.exists());
    std::os::unix::fs::symlink(kubectl.unwrap(), programs.path("kubectl")).unwrap();
    assert_eq!(
        folder.succeed(&command).out,
        "2 valid, 0 invalid, 0 skipped\n"
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs kustomize"]
fn a_linked_folder_and_a_plugins_own_file_are_found() {
    let folder = repository(
        "# deep/shared/kustomization.yaml
resources: [../map.yaml]
# deep/map.yaml
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
# app/kustomization.yaml
{resources: [linked], transformers: [patcher.yaml]}
# app/patcher.yaml
{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: patch.yaml}
# app/patch.yaml
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: 'yes'}",
    );
    std::os::unix::fs::symlink("../deep/shared", folder.path("app/linked")).unwrap();
    assert_snapshot!(report(&folder, ""), @r#"
    error: ./app/patch.yaml:1: immutable: must be a boolean, not a string ("yes") (ConfigMap a, rendered by the kustomization ./app)
    0 valid, 1 invalid, 0 skipped
    "#);
}
