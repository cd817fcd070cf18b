//! A URL or a path, kept apart from the secrets that go with it.

use std::fmt::Display;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use crd2rs_schema::names::is_loopback;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::settings::{VARIABLE_PREFIX, is_variable};
use crate::url::Url;
use crate::{Diagnostic, Error};

/// A variable holds its token as a URL spells it, so `%` stays.
const ESCAPED_IN_TOKENS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'&')
    .add(b'<')
    .add(b'>');

pub(super) struct Location {
    /// Without a password, but with its tokens. It goes on a command line only if it has none.
    pub address: String,
    /// For messages.
    pub shown: String,
    /// The scheme, the host and the port.
    pub origin: String,
    pub credentials: Option<Credentials>,
    /// The variable from which the credentials come, if it is set.
    variable: Option<String>,
    tokens: Vec<String>,
}

pub(super) struct Credentials {
    pub user: String,
    /// It is empty if the user's name is a token.
    pub password: String,
}

impl Credentials {
    /// As HTTP's basic scheme spells them.
    pub fn encoded(&self) -> String {
        BASE64_STANDARD.encode(format!("{}:{}", self.user, self.password))
    }
}

impl Location {
    /// `variable` is the source's `credentials`, if they are for this location.
    pub fn new(written: &str, variable: Option<&str>) -> Result<Self, Error> {
        let mut url = Url::split(written).map_err(Error::usage)?;
        let (written_rest, mut tokens) = (url.rest.clone(), Vec::new());
        url.replace_tokens(|_, token| {
            tokens.push(token.to_owned());
            "***".to_owned()
        });
        let shown = url.to_string();
        let error = |cause: String| Diagnostic::in_file(Path::new(&shown), cause);
        url.rest = with_variables(&written_rest, &mut tokens).map_err(error)?;

        let pair = |text: &str, read: fn(&str) -> String| {
            let (user, password) = text.split_once(':').unwrap_or((text, ""));
            Credentials {
                user: read(user),
                password: read(password),
            }
        };
        let from_variable = || Some(pair(value_of(variable?)?.trim(), str::to_owned));
        let credentials = url
            .password
            .map(|text| pair(text, decoded))
            .or_else(from_variable);
        let is_clear = ["ftp", "git", "http"]
            .iter()
            .any(|scheme| url.scheme.eq_ignore_ascii_case(scheme));
        if is_clear && !is_local(url.host) && (credentials.is_some() || !tokens.is_empty()) {
            return Err(error(
                "would get a password or a token in the clear; use https://".to_owned(),
            )
            .into());
        }
        Ok(Self {
            address: url.to_string(),
            origin: format!("{}://{}", url.scheme, url.host),
            variable: variable.map(str::to_owned),
            shown,
            credentials,
            tokens,
        })
    }

    pub fn has_token(&self) -> bool {
        !self.tokens.is_empty()
    }

    pub fn has_secret(&self) -> bool {
        self.has_token() || self.credentials.is_some()
    }

    pub fn is_on_this_machine(&self) -> bool {
        self.origin
            .split_once("://")
            .is_some_and(|(_, host)| is_local(host))
    }

    /// What to do when the server wants credentials, or others.
    pub fn credentials_hint(&self) -> String {
        match &self.variable {
            Some(variable) => format!("put USER:PASSWORD in the variable {variable}"),
            None => format!(
                "put USER:PASSWORD in a variable whose name starts with {VARIABLE_PREFIX}, and name it \
                 with `--credentials` or as the source's `credentials`"
            ),
        }
    }

    /// What another program has said, without the secrets.
    pub fn hiding_secrets(&self, text: &str) -> String {
        // A server may have redirected to a URL with secrets of its own.
        let word = |word: &str| match Url::split(word) {
            Ok(mut url) if !url.scheme.is_empty() => {
                url.replace_tokens(|_, _| "***".to_owned());
                url.to_string()
            }
            _ => word.to_owned(),
        };
        let text = Vec::from_iter(text.split(' ').map(word)).join(" ");
        let password = self.credentials.iter().map(|own| {
            if own.password.is_empty() {
                &own.user
            } else {
                &own.password
            }
        });
        let secrets = password
            .chain(&self.tokens)
            .filter(|secret| !secret.is_empty());
        secrets.fold(text, |text, secret| {
            text.replace(secret, "***").replace(&decoded(secret), "***")
        })
    }

    pub fn error(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::in_file(Path::new(&self.shown), cause)
    }
}

/// The text with the value of each `${VARIABLE}`, which also joins `tokens`.
fn with_variables(text: &str, tokens: &mut Vec<String>) -> Result<String, String> {
    let mut parts = text.split("${");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = (part.split_once('}').filter(|(name, _)| is_variable(name))).ok_or(
            format!("can name only a variable that starts with {VARIABLE_PREFIX}"),
        )?;
        let token = value_of(name).ok_or(format!("needs its token in the variable {name}"))?;
        let token = utf8_percent_encode(token.trim(), ESCAPED_IN_TOKENS).to_string();
        filled.extend([&token, rest]);
        tokens.push(token);
    }
    Ok(filled)
}

/// A CI system sets a secret that it withholds to nothing.
fn value_of(variable: &str) -> Option<String> {
    std::env::var(variable)
        .ok()
        .filter(|value| !value.trim().is_empty())
}

fn is_local(host_and_port: &str) -> bool {
    let host = host_and_port
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok());
    is_loopback(host.map_or(host_and_port, |(host, _)| host))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
