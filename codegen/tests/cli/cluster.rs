//! `--from-cluster` against a real API server. Run with `cargo xtask e2e cluster`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A user of the throwaway cluster, with a kubeconfig of their own.
struct User {
    folder: TempDir,
    kubeconfig: Value,
}

impl User {
    fn administrator() -> Self {
        let path = env::var_os("CRD2RS_E2E_KUBECONFIG").expect("run this with `cargo xtask e2e`");
        Self {
            folder: tempfile::tempdir().unwrap(),
            kubeconfig: serde_json::from_slice(&fs::read(path).unwrap()).unwrap(),
        }
    }

    fn credentials(&mut self) -> &mut Value {
        &mut self.kubeconfig["users"][0]["user"]
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        fs::write(self.path("config"), self.kubeconfig.to_string()).unwrap();
        let files = env::join_paths([self.path("missing"), self.path("config")]).unwrap();
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("KUBECONFIG", files)
            .env("HOME", self.folder.path());
        // Nothing listens there.
        command
            .env("HTTPS_PROXY", "http://127.0.0.1:1")
            .env_remove("NO_PROXY")
            .env_remove("no_proxy");
        command
    }

    /// The code or nothing, and standard error.
    fn generate(&self, names: &str) -> (String, String) {
        let mut crd2rs = self.command(env!("CARGO_BIN_EXE_crd2rs"));
        let output = crd2rs
            .args(["gen", "--from-cluster", names])
            .output()
            .unwrap();
        assert_eq!(output.status.success(), !output.stdout.is_empty());
        [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap())
            .into()
    }

    fn assert_connects(&self) {
        let (code, errors) = self.generate("ConfigMap");
        assert!(code.contains("pub struct ConfigMap "), "{errors}");
    }

    fn create(&self, object: Value) {
        let mut kubectl = self.command("kubectl");
        let mut kubectl = kubectl
            .args(["create", "-f", "-"])
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        write!(kubectl.stdin.take().unwrap(), "{object}").unwrap();
        assert!(kubectl.wait().unwrap().success());
    }

    /// The server takes a moment to publish a new API.
    fn generate_until(&self, names: &str, is_ready: fn(&str, &str) -> bool) -> (String, String) {
        for _ in 0..300 {
            match self.generate(names) {
                (code, errors) if is_ready(&code, &errors) => return (code, errors),
                _ => thread::sleep(std::time::Duration::from_millis(200)),
            }
        }
        panic!("{}", self.generate(names).1)
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn only_the_kubeconfigs_own_proxy_is_used_for_loopback() {
    let mut user = User::administrator();
    user.assert_connects();
    user.kubeconfig["clusters"][0]["cluster"]["proxy-url"] = json!("http://127.0.0.1:1");
    assert_eq!(user.generate("ConfigMap").0, "");
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn a_token_file_may_end_in_a_line_break() {
    let mut user = User::administrator();
    let token = user.credentials()["token"].take();
    fs::write(
        user.path("token"),
        format!("{}\r\n", token.as_str().unwrap()),
    )
    .unwrap();
    *user.credentials() = json!({"tokenFile": "token"});
    user.assert_connects();
}

/// An identity provider that gives out `id_token`, and a new refresh token.
fn issuer(id_token: Value) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = json!({
        "token_endpoint": url, "id_token": id_token, "access_token": "a", "refresh_token": "rotated",
    })
    .to_string();
    thread::spawn(move || {
        for stream in listener.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            let head = (&mut stream)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty());
            let lengths = head
                .filter_map(|line| line.strip_prefix("Content-Length: ")?.parse::<usize>().ok());
            let mut body = vec![0; lengths.sum()];
            stream.read_exact(&mut body).unwrap();
            let head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nConnection: close";
            write!(stream.into_inner(), "{head}\r\n\r\n{answer}").unwrap();
        }
    });
    url
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn an_expired_oidc_token_is_refreshed_and_the_next_one_kept() {
    let mut user = User::administrator();
    let url = issuer(user.credentials()["token"].take());
    let expired = format!("e30.{}.e30", BASE64_URL_SAFE_NO_PAD.encode(r#"{"exp":1}"#));
    *user.credentials() = json!({"auth-provider": {"name": "oidc", "config": {
        "idp-issuer-url": url, "client-id": "me", "id-token": expired, "refresh-token": "first",
    }}});
    user.assert_connects();
    assert!(
        fs::read_to_string(user.path("config"))
            .unwrap()
            .contains("rotated")
    );
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn an_aggregated_api_that_is_down_is_a_warning() {
    let user = User::administrator();
    user.create(json!({
        "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService",
        "metadata": {"name": "v1.down.example.com"},
        "spec": {
            "group": "down.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
            "service": {"namespace": "default", "name": "missing"},
        },
    }));
    let (code, _) = user.generate_until("ConfigMap", |_, errors| {
        errors.contains("warning: --from-cluster: down.example.com/v1 is left out")
    });
    assert!(code.contains("pub struct ConfigMap "));
    assert_eq!(user.generate("down.example.com").0, "");
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn without_the_right_to_a_crd_its_published_schema_is_used() {
    let mut user = User::administrator();
    let schema = json!({"type": "object", "properties": {"watts": {"type": "integer"}}});
    user.create(json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "lamps.example.com"},
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": {"kind": "Lamp", "plural": "lamps"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    }));
    user.credentials()["as"] = json!("developer");
    let (code, errors) = user.generate_until("Lamp,Ingress", |code, _| code.contains("pub watts"));
    assert!(code.contains("pub struct Ingress ") && !code.contains("fn crd()"));
    assert_eq!(errors.matches("you may not get").count(), 1, "{errors}");
    assert!(errors.contains("the CRD lamps.example.com"), "{errors}");
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn the_v2_document_has_the_kinds_of_the_v3_documents() {
    let user = User::administrator();
    let document = user
        .command("kubectl")
        .args(["get", "--raw", "/openapi/v2"])
        .output();
    fs::write(user.path("v2.json"), document.unwrap().stdout).unwrap();
    let mut crd2rs = user.command(env!("CARGO_BIN_EXE_crd2rs"));
    let from_v2 = crd2rs
        .args(["gen", "v2.json", "--group=apps,core"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&from_v2.stderr), "");
    let constants = |code: &str| {
        let lines = code
            .lines()
            .filter(|line| line.contains("URL_PATH_SEGMENT") || line.contains("type Scope"));
        Vec::from_iter(lines.map(str::to_owned))
    };
    let from_v3 = constants(&user.generate("apps,core").0);
    assert!(from_v3.len() > 20);
    assert_eq!(constants(str::from_utf8(&from_v2.stdout).unwrap()), from_v3);
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn validate_takes_the_clusters_kinds_and_version() {
    let user = User::administrator();
    let schema = json!({"type": "object", "properties": {"watts": {"type": "integer"}}});
    user.create(json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "torches.validate.example.com"},
        "spec": {
            "group": "validate.example.com", "scope": "Cluster", "names": {"kind": "Torch", "plural": "torches"},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    }));
    user.generate_until("Torch", |code, _| !code.is_empty());
    let manifests = [
        "validate.example.com/v1, kind: Torch, watts: 1",
        "rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}",
        "validate.example.com/v1, kind: Torch, watts: many",
        "v1, kind: ResourceQuota, spec: {hard: {cpu: 2GB}}",
        "v1, kind: ConfigMap, date: {}",
        "batch/v1beta1, kind: CronJob",
        "storage.k8s.io/v1beta1, kind: VolumeAttributesClass",
    ];
    let manifests =
        manifests.map(|rest| format!("{{metadata: {{name: a}}, apiVersion: {rest}}}\n---\n"));
    fs::write(user.path("a.yaml"), manifests.concat()).unwrap();
    let mut crd2rs = user.command(env!("CARGO_BIN_EXE_crd2rs"));
    let output = crd2rs
        .args(["validate", "--from-cluster", "--format=json", "a.yaml"])
        .output()
        .unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let valid: Vec<_> = lines.map(|line| line.unwrap()["valid"] == true).collect();
    assert_eq!(
        valid,
        [true, true, false, false, false, false, false],
        "{output:?}"
    );
}

#[test]
#[ignore = "needs a cluster: cargo xtask e2e cluster"]
fn a_source_copies_the_clusters_crds_without_their_state() {
    let user = User::administrator();
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}});
    user.create(json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "urns.copied.example.com", "annotations": {"note": "private"}},
        "spec": {"group": "copied.example.com", "scope": "Cluster", "names": {"kind": "Urn", "plural": "urns"}, "versions": [version]},
    }));
    user.generate_until("Urn", |code, _| !code.is_empty());
    for command in [
        "add all --from-cluster --group copied.example.com",
        "add one --from-cluster Urn",
        "update all",
        "update",
        "gen",
    ] {
        let output = user
            .command(env!("CARGO_BIN_EXE_crd2rs"))
            .args(command.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
    }
    let [all, one] = ["all", "one"].map(|name| {
        fs::read_to_string(user.path(&format!("crds/{name}/urns.copied.example.com.json"))).unwrap()
    });
    assert_eq!(all, one);
    assert!(
        !["private", "status", "uid", "managedFields"]
            .iter()
            .any(|word| all.contains(word)),
        "{all}"
    );
}
