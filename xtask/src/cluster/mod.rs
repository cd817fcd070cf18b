//! A throwaway etcd and kube-apiserver on loopback.
//!
//! There is no kubelet, and no controller manager unless a test starts one: objects are validated and
//! stored, and nothing runs.

mod api;
pub mod server;

use std::io::{Seek, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::api::Api;
use self::server::Server;
use crate::programs::{self, ETCD, KUBE_APISERVER, KUBE_CONTROLLER_MANAGER, KUBECTL, Program};
use crate::workspace;

pub const PROGRAMS: &[Program] = &[ETCD, KUBE_APISERVER, KUBECTL];

const START_TIMEOUT: Duration = Duration::from_secs(180);

/// Dropping it stops the servers and then deletes their files.
pub struct Cluster {
    api_server: Server,
    etcd: Server,
    dir: TempDir,
}

impl Cluster {
    /// Returns once the API server takes requests.
    pub fn start() -> Result<Self> {
        programs::require(PROGRAMS.iter().copied())?;
        let dir = private_dir()?;
        let [etcd_port, peer_port, api_port] = free_ports()?;
        // It reads as a JWT that expires in 2100, so that it can stand for an OIDC token.
        let token = format!(
            "e30.eyJleHAiOjQxMDI0NDQ4MDB9.{:016x}{:016x}",
            getrandom::u64()?,
            getrandom::u64()?
        );
        let users = format!("{token},admin,admin,system:masters\n");
        fs_err::write(dir.path().join("users.csv"), users)?;

        let etcd_url = format!("http://127.0.0.1:{etcd_port}");
        let mut cluster = Self {
            etcd: start_etcd(dir.path(), &etcd_url, peer_port)?,
            api_server: start_api_server(dir.path(), &etcd_url, api_port)?,
            dir,
        };
        cluster.write_kubeconfig(api_port, &token)?;
        cluster.wait_until_ready()?;
        Ok(cluster)
    }

    /// Runs Kubernetes' own controllers for as long as the result lives.
    pub fn start_controllers(&self) -> Result<Server> {
        let args = [
            "--kubeconfig=kubeconfig",
            "--secure-port=0",
            "--leader-elect=false",
            "--service-account-private-key-file=certs/apiserver.key",
            "--root-ca-file=certs/apiserver.crt",
            "--flex-volume-plugin-dir=volume-plugins",
        ];
        let mut command = KUBE_CONTROLLER_MANAGER.command();
        Server::start(
            KUBE_CONTROLLER_MANAGER.name,
            command.args(args),
            self.dir.path(),
        )
    }

    /// A kubeconfig that holds only this cluster, with an administrator's rights.
    pub fn kubeconfig(&self) -> PathBuf {
        self.dir.path().join("kubeconfig")
    }

    /// Makes this the only cluster that the command knows.
    pub fn give_to<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        // kube would send even loopback requests to a proxy.
        command
            .env("KUBECONFIG", self.kubeconfig())
            .env_remove("HTTPS_PROXY")
            .env_remove("https_proxy")
    }

    /// A client for many requests, each of which would otherwise start a kubectl.
    pub fn api(&self) -> Result<Api> {
        let [port] = free_ports()?;
        let mut proxy = self.command(
            &["proxy", "--address=127.0.0.1", &format!("--port={port}")],
            "",
        )?;
        Api::connect(Server::start("proxy", &mut proxy, self.dir.path())?, port)
    }

    fn write_kubeconfig(&self, port: u16, token: &str) -> Result<()> {
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "e2e", "cluster": {
                "server": format!("https://127.0.0.1:{port}"),
                // Pulumi's provider would look for a relative path in its own folder.
                "certificate-authority": self.dir.path().join("certs/apiserver.crt"),
            }}],
            "users": [{"name": "e2e", "user": {"token": token}}],
            "contexts": [{"name": "e2e", "context": {"cluster": "e2e", "user": "e2e"}}],
            "current-context": "e2e",
        });
        Ok(fs_err::write(self.kubeconfig(), config.to_string())?)
    }

    fn wait_until_ready(&mut self) -> Result<()> {
        let started = Instant::now();
        // The default namespace can appear a moment after the server calls itself ready.
        while !(self.serves("/readyz") && self.serves("/api/v1/namespaces/default")) {
            self.etcd.ensure_running()?;
            self.api_server.ensure_running()?;
            ensure!(
                started.elapsed() < START_TIMEOUT,
                "kube-apiserver was not ready after {START_TIMEOUT:?}:\n{}",
                self.api_server.log_end()?
            );
            sleep(Duration::from_millis(500));
        }
        Ok(())
    }

    /// `kubectl wait` fails at once on a CRD that has no conditions yet, and asks for each one in turn.
    pub fn wait_for_crds(&self) -> Result<()> {
        let started = Instant::now();
        let template = r#"--output=go-template={{range .items}}{{.metadata.name}}
            {{- range .status.conditions}} {{.type}}={{.status}}{{end}}{{"\n"}}{{end}}"#;
        loop {
            let table = self.kubectl(&["get", "crd", template], "")?;
            let Some(pending) = table
                .lines()
                .find(|line| !line.contains(" Established=True"))
            else {
                return Ok(());
            };
            ensure!(
                started.elapsed() < START_TIMEOUT,
                "not established: {pending}"
            );
            sleep(Duration::from_millis(200));
        }
    }

    fn serves(&self, path: &str) -> bool {
        self.kubectl(&["--request-timeout=5s", "get", "--raw", path], "")
            .is_ok()
    }

    /// Runs kubectl and returns its output. That spares xtask the build of a TLS client.
    pub fn kubectl(&self, args: &[&str], input: &str) -> Result<String> {
        workspace::output(&mut self.command(args, input)?)
    }

    /// Sends the objects to `kubectl ARGS -f -`. Gives the server's answer for each that it took,
    /// and what kubectl said of the others.
    pub fn send(&self, args: &[&str], objects: &[Value]) -> Result<(Vec<Value>, String)> {
        // Not as a `List`, which kubectl would validate by itself and as a whole.
        let stream = String::from_iter(objects.iter().map(Value::to_string));
        let mut command = self.command(args, &stream)?;
        let output = command
            .args(["--filename=-", "--output=json", "--show-managed-fields"])
            .output()?;
        let mut answers = Vec::new();
        for answer in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            match answer? {
                list if list["kind"] == "List" => {
                    answers.extend(list["items"].as_array().into_iter().flatten().cloned())
                }
                one => answers.push(one),
            }
        }
        Ok((
            answers,
            String::from_utf8_lossy(&output.stderr).into_owned(),
        ))
    }

    fn command(&self, args: &[&str], input: &str) -> Result<Command> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = KUBECTL.command();
        command.arg("--kubeconfig").arg(self.kubeconfig());
        command
            .arg("--cache-dir")
            .arg(self.dir.path().join("cache"));
        command.args(args).stdin(stdin);
        Ok(command)
    }
}

fn start_etcd(dir: &Path, url: &str, peer_port: u16) -> Result<Server> {
    let peer_url = format!("http://127.0.0.1:{peer_port}");
    let args = [
        "--name=e2e",
        "--data-dir=etcd",
        &format!("--listen-client-urls={url}"),
        &format!("--advertise-client-urls={url}"),
        &format!("--listen-peer-urls={peer_url}"),
        &format!("--initial-advertise-peer-urls={peer_url}"),
        &format!("--initial-cluster=e2e={peer_url}"),
    ];
    Server::start(ETCD.name, ETCD.command().args(args), dir)
}

fn start_api_server(dir: &Path, etcd_url: &str, port: u16) -> Result<Server> {
    let args = [
        &format!("--etcd-servers={etcd_url}"),
        &format!("--secure-port={port}"),
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        // The reconciler refuses a loopback address.
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=10.96.0.0/24",
        "--token-auth-file=users.csv",
        "--authorization-mode=RBAC",
        "--allow-privileged",
        // The server makes itself a certificate and a key here before it looks for the key that
        // signs service account tokens, so one key does for both.
        "--cert-dir=certs",
        "--service-account-key-file=certs/apiserver.key",
        "--service-account-signing-key-file=certs/apiserver.key",
        &format!("--service-account-issuer=https://127.0.0.1:{port}"),
        // No collector runs, so a foreground deletion, as Pulumi asks for, would never end.
        "--enable-garbage-collector=false",
        // No controller creates the service account that this plugin demands of a pod.
        "--disable-admission-plugins=ServiceAccount",
    ];
    Server::start(
        KUBE_APISERVER.name,
        KUBE_APISERVER.command().args(args),
        dir,
    )
}

/// The folder holds the administrator's token.
fn private_dir() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("crd2rs-e2e-").tempdir()?)
}

/// The listeners stay open until all ports are chosen, so the ports differ.
fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let mut ports = [0; N];
    let mut listeners = Vec::new();
    for port in &mut ports {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        *port = listener.local_addr()?.port();
        listeners.push(listener);
    }
    Ok(ports)
}
