//! Flux Kustomizations.

use insta::assert_snapshot;

use super::{errors_with, put, report, repository};

const SKIP: &str = "--skip Kustomization,GitRepository,ArtifactGenerator";

/// Its spec starts on line 6.
pub fn kustomization(name: &str, path: &str, more: &str) -> String {
    format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}, namespace: flux-system}}
spec:
  sourceRef: {{kind: GitRepository, name: flux-system}}
  path: {path}{more}"
    )
}

/// A cluster that applies itself and two apps, which share a component.
fn cluster() -> String {
    let sync = kustomization("flux-system", "./cluster", "");
    let apps = kustomization(
        "apps",
        "./apps",
        "
  patches:
    - target: {kind: Kustomization}
      patch: |
        kind: Kustomization
        metadata: {name: any}
        spec:
          patches:
            - target: {kind: Service}
              patch: |
                - op: add
                  path: /spec/type
                  value: NodePort",
    );
    let app = |name| {
        kustomization(
            name,
            &format!("./apps/{name}/app"),
            &format!(
                "
  targetNamespace: shop
  components:
    - ../../../storage
  postBuild:
    substituteFrom: [{{kind: ConfigMap, name: settings}}]
    substitute:
      APP: {name}"
            ),
        )
    };
    let service = "apiVersion: v1\nkind: Service\nmetadata: {name: '${APP}'}\nspec:\n  ports:\n    - port: ${PORT}";
    format!(
        "# cluster/flux-system/kustomization.yaml
resources: [sync.yaml]
# cluster/flux-system/sync.yaml
{sync}
# cluster/apps.yaml
{apps}
# cluster/settings.yaml
apiVersion: v1
kind: ConfigMap
metadata: {{name: settings, namespace: flux-system}}
data:
  PORT: '80'
# cluster/.sops.yaml
creation_rules: []
# apps/kustomization.yaml
resources:
  - tea/flux.yaml
  - milk/flux.yaml
# apps/tea/flux.yaml
{}
      SIZE: 2Gi
# apps/tea/app/service.yaml
{service}
# apps/milk/flux.yaml
{}
# apps/milk/app/kustomization.yaml
resources: []
# storage/kustomization.yaml
{{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [claim.yaml]}}
# storage/claim.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ${{APP}}-data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: ${{SIZE:=1Gi}}",
        app("tea"),
        app("milk")
    )
}

#[test]
#[ignore = "needs kustomize"]
fn each_mistake_is_reported_once_where_it_was_made() {
    let folder = repository(&cluster());
    assert_eq!(report(&folder, SKIP), "4 valid, 0 invalid, 4 skipped\n");
    let mistakes = [
        ["cluster/apps.yaml", "NodePort", "Nodeport"],
        ["cluster/settings.yaml", "80", "80000"],
        ["storage/claim.yaml", "ReadWriteOnce", "ReadWrite"],
        ["storage/claim.yaml", "-data", "_data"],
        ["storage/claim.yaml", "1Gi", "1GB"],
        ["storage/claim.yaml", ":=1Gi", "-1Gi"],
        ["storage/claim.yaml", "-data", "${TAIL}"],
        ["apps/tea/flux.yaml", "2Gi", "2GB"],
        ["apps/tea/flux.yaml", "2Gi", "'a: b'"],
        ["apps/milk/flux.yaml", "APP: milk", "APP: Milk"],
        ["apps/tea/flux.yaml", "tea/app", "tea/ap"],
        ["apps/tea/flux.yaml", "/storage", "/storag"],
        ["apps/tea/flux.yaml", "shop", "Shop"],
        [
            "apps/milk/flux.yaml",
            "targetNamespace: shop",
            "prune: true",
        ],
        ["apps/kustomization.yaml", "milk/flux", "milk/flx"],
        ["apps/tea/app/service.yaml", "{name:", "{uid: a, name:"],
    ];
    assert_snapshot!(mistakes.map(|mistake| errors_with(&folder, SKIP, mistake)).concat(), @r#"
    error: ./cluster/apps.yaml:18: spec.type: "Nodeport" is not one of "ClusterIP", "ExternalName", "LoadBalancer", "NodePort"; did you mean "NodePort"? (Service tea, applied by Kustomization flux-system/tea)
    error: ./cluster/settings.yaml:5: spec.ports[0].port: must be from 1 to 65535, not 80000; this is the variable PORT, used at ./apps/tea/app/service.yaml:6 (Service tea, applied by Kustomization flux-system/tea)
    error: ./storage/claim.yaml:6: spec.accessModes[0]: "ReadWrite" is not one of "ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod" (PersistentVolumeClaim milk-data, applied by Kustomization flux-system/milk and 1 more)
    error: ./storage/claim.yaml:4: metadata.name: "milk_data" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'; APP is set at ./apps/milk/flux.yaml:13 (PersistentVolumeClaim milk_data, applied by Kustomization flux-system/milk and 1 more)
    error: ./storage/claim.yaml:9: spec.resources.requests[storage]: must be a quantity such as 500m or 2Gi, not a string ("1GB") (PersistentVolumeClaim milk-data, applied by Kustomization flux-system/milk)
    error: ./storage/claim.yaml:9: Flux cannot read the variable that starts with `${SIZE`; write `$${` to keep it as text (applied by Kustomization flux-system/milk and 1 more)
    warning: ./storage/claim.yaml:4: the variable TAIL is not set, so Flux fails or puts nothing here; set it, give it a default, or write `$${TAIL}` (PersistentVolumeClaim milk, applied by Kustomization flux-system/milk and 1 more)
    error: ./apps/tea/flux.yaml:14: spec.resources.requests[storage]: must be a quantity such as 500m or 2Gi, not a string ("2GB"); this is the variable SIZE, used at ./storage/claim.yaml:9 (PersistentVolumeClaim tea-data, applied by Kustomization flux-system/tea)
    error: ./apps/tea/flux.yaml:14: once Flux has filled in the variables, an object cannot be read as YAML or JSON: mapping values are not allowed in this context (applied by Kustomization flux-system/tea)
    error: ./apps/milk/flux.yaml:13: metadata.name: "Milk-data" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'; this is the variable APP, used at ./storage/claim.yaml:4 (PersistentVolumeClaim Milk-data, applied by Kustomization flux-system/milk)
    error: ./apps/tea/flux.yaml:6: the path "./apps/tea/ap" is no folder of the repository (applied by Kustomization flux-system/tea)
    error: ./apps/tea/flux.yaml:9: the component "../../../storag" does not exist (applied by Kustomization flux-system/tea)
    error: ./apps/tea/flux.yaml:7: metadata.namespace: "Shop" must be at most 63 lowercase letters, digits and '-', with a letter or digit at each end (Service tea, applied by Kustomization flux-system/tea)
    warning: ./storage/claim.yaml:3: metadata.namespace: is missing, and Flux has no default; set it, or the Kustomization's `targetNamespace` (PersistentVolumeClaim milk-data, applied by Kustomization flux-system/milk)
    error: ./apps/kustomization.yaml:3: resources[1]: "milk/flx.yaml" does not exist (applied by Kustomization flux-system/apps)
    error: ./apps/tea/app/service.yaml:3: metadata.uid: server-side apply refuses a UID that is not the stored object's; remove it (Service tea, applied by Kustomization flux-system/tea)
    "#);
}

#[test]
#[ignore = "needs kustomize"]
fn quotes_around_a_variable_are_not_advised() {
    let mistake = [
        "storage/claim.yaml",
        "spec:",
        "spec:\n  volumeName: '${PORT}'",
    ];
    let said = errors_with(&repository(&cluster()), SKIP, mistake);
    assert!(
        said.contains("; make quotes part of the variable's value"),
        "{said}"
    );
}

#[test]
#[ignore = "needs kustomize"]
fn a_variable_from_a_secret_or_from_outside_is_unknown() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: here, namespace: flux-system}, stringData: {PORT: hidden}}";
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a, namespace: a}, spec: {type: '${TYPE:=Wrong}', ports: [{port: '${PORT}'}]}}";
    let said = [
        "{kind: Secret, name: here}",
        "{kind: Secret, name: away}",
        "{kind: ConfigMap, name: away}",
    ]
    .map(|source| {
        let root = kustomization(
            "a",
            "./app",
            &format!("\n  postBuild: {{substituteFrom: [{source}]}}"),
        );
        report(
            &repository(&format!(
                "# cluster/a.yaml\n{root}\n---\n{secret}\n# app/a.yaml\n{service}"
            )),
            SKIP,
        )
    });
    assert_snapshot!(said.concat(), @r#"
    error: ./app/a.yaml:1: spec.type: "Wrong" is not one of "ClusterIP", "ExternalName", "LoadBalancer", "NodePort" (Service a, applied by Kustomization flux-system/a)
    1 valid, 1 invalid, 1 skipped
    2 valid, 0 invalid, 1 skipped
    2 valid, 0 invalid, 1 skipped
    "#);
}

#[test]
#[ignore = "needs kustomize"]
fn a_circle_is_an_error() {
    let waits = |other| format!("\n  dependsOn:\n    - name: {other}");
    let said = [
        format!(
            "# a/b.yaml\n{}\n# b/a.yaml\n{}",
            kustomization("b", "./b", ""),
            kustomization("a", "./a", "")
        ),
        format!(
            "# all.yaml\n{}\n---\n{}\n# x/README\n",
            kustomization("a", "./x", &waits("b")),
            kustomization("b", "./x", &waits("a"))
        ),
    ];
    assert_snapshot!(said.map(|files| report(&repository(&files), SKIP)).concat(), @r"
    error: ./a/b.yaml:6: this path is applied in a circle: Kustomization flux-system/b, then Kustomization flux-system/a, then Kustomization flux-system/b (applied by Kustomization flux-system/b)
    0 valid, 1 invalid, 2 skipped
    error: ./all.yaml:8: `dependsOn` goes in a circle, so none of these is ever applied: Kustomization flux-system/a, Kustomization flux-system/b (applied by Kustomization flux-system/a)
    0 valid, 1 invalid, 2 skipped
    ");
}

#[test]
#[ignore = "needs kustomize"]
fn only_this_repository_is_followed_as_flux_copies_it() {
    let from = |kind: &str, name: &str, path| {
        kustomization(name, path, "").replace(
            "GitRepository, name: flux-system",
            &format!("{kind}, name: {name}"),
        )
    };
    let folder = repository(&format!("# cluster/all.yaml
{}
---
{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: tenant, namespace: flux-system}}, spec: {{url: 'https://example.com/tenant'}}}}
---
{}
---
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {{name: all, namespace: flux-system}}
spec:
  sources: [{{alias: own, kind: GitRepository, name: flux-system}}]
  artifacts: [{{name: pieces, copy: [{{from: '@own/apps/**', to: '@artifact/inner/'}}]}}]
---
{}
# apps/map.yaml
{{apiVersion: v1, kind: ConfigMap, metadata: {{name: A, namespace: a}}}}
# apps/values.yaml
replicas: 2
# .sourceignore
values.yaml", from("GitRepository", "tenant", "./apps/missing"), from("ExternalArtifact", "pieces", "./inner"), kustomization("flux-system", "./cluster", "")));
    assert_snapshot!(report(&folder, SKIP), @r#"
    error: ./apps/map.yaml:1: metadata.name: "A" must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.' (ConfigMap A, applied by Kustomization flux-system/pieces)
    0 valid, 1 invalid, 5 skipped
    note: 1 file is not checked: other YAML and JSON (./apps/values.yaml)
    note: 1 thing is not checked: other repositories and charts (Kustomization flux-system/tenant)
    "#);
    put(
        &folder,
        "# apps/kustomization.yaml\nresources: [values.yaml]",
    );
    assert!(report(&folder, SKIP).contains("\"values.yaml\" is left out of Flux's copy"));
}

#[test]
#[ignore = "needs kustomize"]
fn a_mistaken_name_does_not_switch_the_checks_off() {
    let said = |source: &str, alias: &str, dependency: &str, key: &str| {
        let apps = kustomization(
            "apps",
            "./",
            &format!("\n  dependsOn:\n    - name: {dependency}"),
        );
        let folder = repository(&format!(
            "# cluster/all.yaml
{}
---
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {{name: all, namespace: flux-system}}
spec:
  sources: [{{alias: own, kind: GitRepository, name: flux-system}}]
  artifacts: [{{name: pieces, copy: [{{from: '@{alias}/apps/**', to: '@artifact/'}}]}}]
---
{}
# apps/kustomization.yaml
namespace: shop
{key}: [map.yaml]
# apps/map.yaml
{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}}}
# storage/README
",
            apps.replace(
                "GitRepository, name: flux-system",
                &format!("ExternalArtifact, name: {source}")
            ),
            kustomization("storage", "./storage", ""),
        ));
        let all = report(&folder, &format!("{SKIP} --strict"));
        String::from_iter(
            all.split_inclusive('\n')
                .filter(|line| line.starts_with("error")),
        )
    };
    assert_eq!(said("pieces", "own", "another-teams", "resources"), "");
    let mistakes = [
        said("parts", "own", "storage", "resources"),
        said("pieces", "onw", "storage", "resources"),
        said("pieces", "own", "storag", "resources"),
        said("pieces", "own", "storage", "resourcez"),
    ];
    assert_snapshot!(mistakes.concat(), @r#"
    error: ./cluster/all.yaml:5: no ArtifactGenerator here makes "parts", so what this applies is not checked (applied by Kustomization flux-system/apps)
    error: ./cluster/all.yaml:15: this copies from "onw", which is the alias of none of its sources (applied by Kustomization flux-system/apps)
    error: ./cluster/all.yaml:8: there is no Kustomization "storag" here; did you mean "storage"? (applied by Kustomization flux-system/apps)
    error: ./apps/kustomization.yaml:2: Kustomize cannot build this: invalid Kustomization: json: unknown field "resourcez" (applied by Kustomization flux-system/apps)
    "#);
}
