//! The settings of the provider's block that lead to a cluster.

use crate::terraform::provider::messages::{Attribute, Block, LIST, NestedBlock};

pub(super) const EXEC: &str = "exec";
pub(super) const HOST: &str = "host";
pub(super) const CONTEXT: &str = "config_context";
pub(super) const PATHS: &str = "config_paths";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Kubeconfig,
    Server,
    User,
}

impl Part {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        SETTINGS
            .iter()
            .filter(move |setting| setting.part == self)
            .map(|setting| setting.name)
    }
}

pub(super) struct Setting {
    pub name: &'static str,
    pub part: Part,
    pub variables: &'static [&'static str],
    description: &'static str,
}

const fn setting(
    name: &'static str,
    part: Part,
    variables: &'static [&'static str],
    description: &'static str,
) -> Setting {
    Setting {
        name,
        part,
        variables,
        description,
    }
}

#[rustfmt::skip]
pub(super) static SETTINGS: [Setting; 14] = [
    setting("config_path", Part::Kubeconfig, &["KUBE_CONFIG_PATH"], "The kubeconfig file, in place of kubectl's."),
    setting("config_context", Part::Kubeconfig, &["KUBE_CTX"], "The kubeconfig's context, in place of the current one."),
    setting("config_context_cluster", Part::Kubeconfig, &["KUBE_CTX_CLUSTER"], "The kubeconfig's cluster, in place of the context's."),
    setting("config_context_auth_info", Part::Kubeconfig, &["KUBE_CTX_AUTH_INFO"], "The kubeconfig's user, in place of the context's."),
    setting("host", Part::Server, &["KUBE_HOST"], "The API server's address. Without a scheme it is reached over HTTPS."),
    setting("cluster_ca_certificate", Part::Server, &["KUBE_CLUSTER_CA_CERT_DATA"], "The certificate of the server's authority, as PEM."),
    setting("tls_server_name", Part::Server, &["KUBE_TLS_SERVER_NAME"], "The name that the server's certificate has."),
    setting("insecure", Part::Server, &["KUBE_INSECURE"], "Accepts any certificate of the server."),
    setting("proxy_url", Part::Server, &["KUBE_PROXY_URL"], "An HTTP or SOCKS5 proxy."),
    setting("token", Part::User, &["KUBE_TOKEN"], "A bearer token."),
    setting("client_certificate", Part::User, &["KUBE_CLIENT_CERT_DATA"], "The client's certificate, as PEM."),
    setting("client_key", Part::User, &["KUBE_CLIENT_KEY_DATA"], "That certificate's key, as PEM."),
    setting("username", Part::User, &["KUBE_USER", "KUBE_USERNAME"], "The user for basic authentication."),
    setting("password", Part::User, &["KUBE_PASSWORD"], "That user's password."),
];

pub fn attributes() -> impl Iterator<Item = Attribute> {
    let attribute = |Setting {
                         name,
                         part,
                         variables,
                         description,
                     }: &Setting| {
        let ty = if *name == "insecure" {
            "bool"
        } else {
            "string"
        };
        Attribute {
            sensitive: *part == Part::User || *name == "proxy_url",
            ..Attribute::optional(
                name,
                ty,
                &format!("{description} Its variable is {}.", variables[0]),
            )
        }
    };
    let paths = "Several kubeconfig files, which are merged. Its variable is KUBE_CONFIG_PATHS.";
    SETTINGS
        .iter()
        .map(attribute)
        .chain([Attribute::optional(PATHS, ["list", "string"], paths)])
}

pub fn exec_block() -> NestedBlock {
    let secret = |name, ty: [&str; 2], description| Attribute {
        sensitive: true,
        ..Attribute::optional(name, ty, description)
    };
    NestedBlock {
        name: EXEC.to_owned(),
        block: Block {
            attributes: vec![
                Attribute::required(
                    "api_version",
                    "string",
                    "Such as client.authentication.k8s.io/v1.",
                ),
                Attribute::required("command", "string", "The program."),
                secret("args", ["list", "string"], "Its arguments."),
                secret(
                    "env",
                    ["map", "string"],
                    "Variables to add to its environment.",
                ),
            ],
            blocks: Vec::new(),
            description: "A program that prints the credentials, as in a kubeconfig.".to_owned(),
        },
        nesting: LIST,
        max_items: 1,
    }
}
