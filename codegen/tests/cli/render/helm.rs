//! Charts' folders.

use insta::assert_snapshot;

use super::{errors_with, report, repository};

#[test]
#[ignore = "needs helm"]
fn a_chart_is_rendered_with_its_own_values() {
    let folder = repository(
        "# web/Chart.yaml
apiVersion: v2
name: site
version: 1.0.0
dependencies:
  - {name: names, version: 1.0.0, repository: 'file://../names'}
  - {name: cache, version: 1.0.0, repository: 'https://charts.invalid'}
# web/values.yaml
service:
  sort: NodePort
  ports:
    - port: 80
# web/templates/service.yaml
apiVersion: v1
kind: Service
metadata:
  name: {{ include \"name\" . }}
spec:
  sessionAffinity: None
  type: {{ .Values.service.sort }}
  ports: {{ toJson .Values.service.ports }}
# names/Chart.yaml
{apiVersion: v2, name: names, version: 1.0.0, type: library}
# names/templates/_name.tpl
{{ define \"name\" }}web{{ end }}",
    );
    assert_snapshot!(report(&folder, ""), @r"
    1 valid, 0 invalid, 0 skipped
    note: 1 thing is not checked: other repositories and charts (the chart cache, in the chart ./web)
    ");
    let template = "web/templates/service.yaml";
    let mistakes = [
        ["web/values.yaml", "NodePort", "Nodeport"],
        ["web/values.yaml", "80", "80000"],
        [template, "None", "none"],
    ];
    assert_snapshot!(mistakes.map(|mistake| errors_with(&folder, "", mistake)).concat(), @r#"
    error: ./web/values.yaml:2: spec.type: "Nodeport" is not one of "ClusterIP", "ExternalName", "LoadBalancer", "NodePort"; did you mean "NodePort"? (Service web, rendered by the chart ./web)
    error: ./web/values.yaml:4: spec.ports[0].port: must be from 1 to 65535, not 80000 (Service web, rendered by the chart ./web)
    error: ./web/templates/service.yaml:6: spec.sessionAffinity: "none" is not one of "ClientIP", "None"; did you mean "None"? (Service web, rendered by the chart ./web)
    "#);
    let said = errors_with(&folder, "", [template, "toJson", "toJsn"]);
    assert!(
        said.starts_with("error: ./web/templates/service.yaml:8: Helm cannot render this"),
        "{said}"
    );
}
