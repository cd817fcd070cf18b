//! A URL or a path, kept apart from the password that it may hold.

use std::fmt::Display;
use std::path::Path;

use percent_encoding::percent_decode_str;

use crate::{Diagnostic, Error};

pub(super) struct Location {
    /// Only for the program that connects.
    pub typed: String,
    /// For messages and for the settings.
    pub shown: String,
    /// `user:password` or a token, as the URL spells it.
    user_info: Option<String>,
}

impl Location {
    pub fn new(typed: &str) -> Result<Self, Error> {
        let mut location = Self {
            typed: typed.to_owned(),
            shown: typed.to_owned(),
            user_info: None,
        };
        // Not a URL parser, since git and helm also take what is no URL.
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (user_info, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let port = host.rsplit_once(':').map(|(_, port)| port);
        let has_odd_port =
            port.is_some_and(|port| !port.ends_with(']') && port.parse::<u16>().is_err());
        if (scheme.is_empty() && user_info.contains(':'))
            || (!scheme.is_empty() && has_odd_port && path.contains('@'))
        {
            return Err(Error::usage(
                "a URL with a password must start with its scheme, and have `/`, `?` and `#` in the \
                 password percent-encoded",
            ));
        }
        // Over SSH, a user's name is no secret and is needed. Elsewhere it may be a token.
        let user = user_info
            .split(':')
            .next()
            .filter(|_| scheme.is_empty() || scheme.contains("ssh"));
        if !user_info.is_empty() && user != Some(user_info) {
            let user = user.map(|user| format!("{user}@")).unwrap_or_default();
            location.shown = format!("{scheme}://{user}{host}{path}");
            location.user_info = Some(user_info.to_owned());
        }
        Ok(location)
    }

    /// `user:password`
    pub fn credentials(&self) -> Option<String> {
        self.user_info.as_deref().map(decoded)
    }

    /// What another program has said, without the password.
    pub fn hiding_password(&self, text: &str) -> String {
        let Some(user_info) = &self.user_info else {
            return text.to_owned();
        };
        let secret = user_info
            .rsplit(':')
            .find(|part| !part.is_empty())
            .unwrap_or(user_info);
        // The program may have spelt the password in a third way, inside a URL.
        let words = text
            .split(' ')
            .map(|word| match (word.find("://"), word.rfind('@')) {
                (Some(start), Some(end)) if start < end => {
                    format!("{}://{}", &word[..start], &word[end + 1..])
                }
                _ => word.to_owned(),
            });
        let text = Vec::from_iter(words).join(" ");
        text.replace(secret, "***").replace(&decoded(secret), "***")
    }

    pub fn error(&self, cause: impl Display) -> Diagnostic {
        Diagnostic::in_file(Path::new(&self.shown), cause)
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[test]
fn only_secrets_are_taken_out() {
    let shown = |typed| Location::new(typed).ok().map(|location| location.shown);
    for (typed, expected) in [
        ("https://me:p@ss@host:8/a@b", "https://host:8/a@b"),
        ("https://token@host/a", "https://host/a"),
        ("https://[::1]/a@b", "https://[::1]/a@b"),
        ("ssh://git:secret@host/a", "ssh://git@host/a"),
        ("ssh://git@host/a", "ssh://git@host/a"),
        ("git@host:a/b.git", "git@host:a/b.git"),
        ("../charts/a", "../charts/a"),
    ] {
        assert_eq!(shown(typed).as_deref(), Some(expected));
    }
    assert_eq!(
        ["https://me:pa/ss@host/a", "me:pass@host/a"].map(shown),
        [None, None]
    );
}
