//! `crd2rs provider`. `cargo xtask e2e terraform` runs what it installs.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::folder::{Folder, crd, widget};

const OTHER: &str = "provider \"example.com/other/null\" {\n  version = \"1.0.0\"\n}\n";
const OWN: &str = "provider \"example.com/local/k8s\" {\n  hashes = [\n    \"h1:a\",\n  ]\n}\n\n";

#[test]
fn only_a_new_binary_takes_its_checksum_out_of_the_lock() {
    let (folder, lock) = (Folder::new(), format!("# Kept.\n{OWN}{OTHER}"));
    let earlier = "terraform.d/plugins/example.com/local/k8s/0.0.9";
    folder
        .put("crd2rs.toml", "inputs = ['crd.yaml']")
        .put("crd.yaml", widget())
        .put(&format!("{earlier}/linux_amd64/terraform-provider-k8s"), "")
        .put(".terraform.lock.hcl", &lock);
    let said = folder.succeed("provider").out;
    for part in [
        "source = \"example.com/local/k8s\"",
        "\"k8s_example_com_widget_v1\"",
        "terraform init",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(
        folder.read(".terraform.lock.hcl"),
        format!("# Kept.\n{OTHER}")
    );
    assert!(!folder.path(earlier).exists());

    folder.put(".terraform.lock.hcl", &lock).succeed("provider");
    assert_eq!(folder.read(".terraform.lock.hcl"), lock);
}

#[test]
fn the_provider_ends_when_nobody_reads_its_output() {
    let (folder, cli) = (
        Folder::new(),
        rcgen::generate_simple_self_signed([]).unwrap(),
    );
    folder
        .put("crd2rs.toml", "inputs = ['crd.yaml']")
        .put("crd.yaml", widget());
    let mut provider = Command::new(env!("CARGO_BIN_EXE_crd2rs"))
        .current_dir(folder.path(""))
        .env(
            "TF_PLUGIN_MAGIC_COOKIE",
            "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
        )
        .env("PLUGIN_PROTOCOL_VERSIONS", "6")
        .env("PLUGIN_CLIENT_CERT", cli.cert.pem())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(provider.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("1|6|tcp|127.0.0.1:"));
    assert_eq!(Vec::from_iter(lines.take(2)), ["", ""]);
    assert!(provider.wait().unwrap().success());
}

#[test]
fn missing_settings_are_only_a_warning() {
    assert!(
        Folder::new()
            .succeed("provider")
            .err
            .starts_with("warning: crd2rs.toml: there is no such file")
    );
}

#[test]
fn a_compiled_provider_gets_a_client_only_with_resources() {
    let folder = Folder::new();
    folder.put("crd.yaml", widget());
    let generate = "gen crd.yaml --out out --crate widgets --with terraform --runtime https://example.com/crd2rs";
    for (flag, has_resources) in [("", false), (" --terraform-resources", true)] {
        folder.succeed(&format!("{generate}{flag}"));
        assert_eq!(
            folder
                .read("out/provider/Cargo.toml")
                .contains("terraform-resources"),
            has_resources
        );
        assert_eq!(
            folder
                .read("out/provider/src/main.rs")
                .contains(".resources(true)"),
            has_resources
        );
    }
    let refusal = folder.refuse(
        2,
        &format!("{generate} --terraform-resources --k8s-openapi 0.27"),
    );
    assert!(refusal.contains("needs k8s-openapi 0.29"), "{refusal}");
}

#[test]
fn the_lock_keeps_an_attribute_with_its_field() {
    let (folder, old) = (Folder::new(), "proxyUrl: {type: string}");
    folder
        .put("crd2rs.toml", "inputs = ['crd.yaml']")
        .put("crd.yaml", crd("Widget", old));
    folder.succeed("gen");
    // A lock with no attributes is not stale for that.
    let lock = folder.read("crd2rs.lock");
    folder.succeed("gen --with terraform --locked");
    assert_eq!(folder.read("crd2rs.lock"), lock);

    folder.succeed("provider");
    folder.put(
        "crd.yaml",
        crd("Widget", &format!("{old}, proxyURL: {{type: string}}")),
    );
    let source = folder.succeed("gen --with terraform").out;
    assert!(
        source.contains(r#"(&["spec", "proxyURL"], "proxy_url_2")"#),
        "{source}"
    );
    let lock = folder.read("crd2rs.lock");
    assert!(
        lock.ends_with("proxyURL = \"proxy_url_2\"\nproxyUrl = \"proxy_url\"\n"),
        "{lock}"
    );

    folder.put(
        "crd2rs.lock",
        lock.replace(
            "= \"proxy_url_2\"\nproxyUrl = \"proxy_url\"\n",
            "= \"2 x\"\n",
        ),
    );
    assert!(folder.fail(1, "provider").contains("is not a name in"));
}
