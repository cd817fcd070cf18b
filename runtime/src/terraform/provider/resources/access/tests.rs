use serde_json::{Value, json};

use super::Access;

fn read(block: &Value, variables: &[(&str, &str)]) -> Access {
    Access::read(block, |name| {
        Some(variables.iter().find(|(own, _)| *own == name)?.1.to_owned())
    })
}

/// The settings of the client, which makes no request.
fn config(block: &Value) -> Result<kube::Config, String> {
    futures::executor::block_on(read(block, &[]).config())
}

#[test]
fn a_variable_goes_only_to_its_own_server() {
    let variables = [
        ("KUBE_HOST", "a.example"),
        ("KUBE_TOKEN", "for-a"),
        ("KUBE_CONFIG_PATH", "other"),
    ];
    let token = |block| read(&block, &variables).text("token").map(str::to_owned);
    assert_eq!(token(json!({})).as_deref(), Some("for-a"));
    assert_eq!(
        token(json!({"host": "a.example"})).as_deref(),
        Some("for-a")
    );
    assert_eq!(token(json!({"host": "b.example"})), None);
    assert_eq!(token(json!({"config_context": "b"})), None);
    assert_eq!(token(json!({"exec": [{"command": "login"}]})), None);
    assert!(
        read(&json!({"host": "b.example"}), &variables)
            .files
            .is_empty()
    );
    assert!(!read(&json!({"config_path": "file"}), &variables).names_cluster);
    assert!(!format!("{:?}", read(&json!({}), &variables)).contains("for-a"));
}

#[test]
fn a_host_needs_no_kubeconfig() {
    let exec = json!([{"api_version": "v1", "command": "login", "args": null, "env": {"A": "b"}}]);
    let config =
        config(&json!({"host": "127.0.0.1:6443", "insecure": true, "exec": exec})).unwrap();
    assert_eq!(config.cluster_url, "https://127.0.0.1:6443/");
    assert!(config.accept_invalid_certs);
    assert_eq!(config.auth_info.exec.unwrap().env.unwrap()[0]["value"], "b");
}

#[test]
fn a_mistake_is_named_without_its_value() {
    for (block, cause) in [
        (json!({"token": "hunter2"}), "`host` is empty or missing"),
        (json!({"host": ""}), "`host` is empty or missing"),
        (
            json!({"host": "http://a.example", "token": "hunter2"}),
            "plain HTTP",
        ),
        (
            json!({"host": "a.example", "cluster_ca_certificate": "hunter2"}),
            "base64decode",
        ),
        (
            json!({"host": "a.example", "client_key": "-----BEGIN hunter2"}),
            "together",
        ),
        (json!({"host": "https://me:hunter2@a b"}), "cannot be used"),
        (
            json!({"host": "a.example", "proxy_url": "http://me:hunter2@a b"}),
            "cannot be used",
        ),
    ] {
        let error = config(&block).unwrap_err();
        assert!(
            error.contains(cause) && !error.contains("hunter2"),
            "{error}"
        );
    }
}
