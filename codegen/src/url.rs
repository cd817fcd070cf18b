//! Finds the secrets in a URL. It is no URL parser, since git and helm also take what is no URL.

use std::fmt;

/// A parameter whose name has one of these holds a secret.
const SECRET_WORDS: [&str; 10] = [
    "auth",
    "code",
    "credential",
    "jwt",
    "key",
    "pass",
    "pwd",
    "secret",
    "sig",
    "token",
];
/// These hold a commit or a path, which can look like a token.
const PLAIN_NAMES: [&str; 9] = [
    "at", "commit", "file", "id", "path", "ref", "rev", "tag", "version",
];
/// From this length on, a word of letters and digits is taken for a token.
const TOKEN_LENGTH: usize = 20;

/// It displays without its password, but with its query.
pub(crate) struct Url<'a> {
    /// It is empty if there is none.
    pub scheme: &'a str,
    /// Over SSH, a user's name is no secret and is needed.
    ssh_user: Option<&'a str>,
    /// `user:password` or a token, as the URL spells it.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the binary fetches")
    )]
    pub password: Option<&'a str>,
    /// With its port.
    pub host: &'a str,
    /// The path and the query.
    pub rest: String,
}

impl<'a> Url<'a> {
    /// The error does not quote the text.
    pub fn split(text: &'a str) -> Result<Self, &'static str> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (authority, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (user_info, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let port = host.rsplit_once(':').map(|(_, port)| port);
        let has_odd_port =
            port.is_some_and(|port| !port.ends_with(']') && port.parse::<u16>().is_err());
        if (scheme.is_empty() && user_info.contains(':'))
            || (!scheme.is_empty() && has_odd_port && rest.contains('@'))
        {
            return Err(
                "a URL with a password must start with its scheme, and have `/`, `?` and `#` in the \
                        password percent-encoded",
            );
        }
        let has_user = !user_info.is_empty() && (scheme.is_empty() || scheme.contains("ssh"));
        let ssh_user = user_info.split(':').next().filter(|_| has_user);
        let password = Some(user_info).filter(|all| !all.is_empty() && ssh_user != Some(all));
        Ok(Self {
            scheme,
            ssh_user,
            password,
            host,
            rest: rest.to_owned(),
        })
    }

    /// Puts in place of each token in the query what `instead` makes of its name and its value.
    pub fn replace_tokens(&mut self, mut instead: impl FnMut(&str, &str) -> String) {
        let Some((path, query)) = self
            .rest
            .split_once('?')
            .filter(|_| !self.scheme.is_empty())
        else {
            return;
        };
        let parameter = |text: &str| match text.split_once('=') {
            Some((name, value)) if is_token(name, value) => {
                format!("{name}={}", instead(name, value))
            }
            None if is_token("", text) => instead("token", text),
            _ => text.to_owned(),
        };
        self.rest = format!(
            "{path}?{}",
            Vec::from_iter(query.split('&').map(parameter)).join("&")
        );
    }
}

impl fmt::Display for Url<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.scheme.is_empty() {
            write!(f, "{}://", self.scheme)?;
        }
        self.ssh_user
            .iter()
            .try_for_each(|user| write!(f, "{user}@"))?;
        write!(f, "{}{}", self.host, self.rest)
    }
}

fn is_token(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let looks_random = |word: &str| {
        word.len() >= TOKEN_LENGTH
            && word.contains(|c: char| c.is_ascii_digit())
            && word.contains(char::is_alphabetic)
    };
    // A variable or the version may stand there.
    !value.is_empty()
        && !value.contains('{')
        && (SECRET_WORDS.iter().any(|word| name.contains(word))
            || (!PLAIN_NAMES.contains(&&*name) && value.split(['/', '.']).any(looks_random)))
}

#[test]
fn only_secrets_are_taken_out() {
    let shown = |typed| {
        let mut url = Url::split(typed).ok()?;
        url.replace_tokens(|_, _| "X".to_owned());
        Some(url.to_string())
    };
    for (typed, expected) in [
        ("https://me:p@ss@host:8/a@b", "https://host:8/a@b"),
        ("https://token@host/a", "https://host/a"),
        ("https://[::1]/a@b", "https://[::1]/a@b"),
        ("ssh://git:secret@host/a", "ssh://git@host/a"),
        ("ssh://git@host/a", "ssh://git@host/a"),
        ("git@host:a/b.git", "git@host:a/b.git"),
        ("../charts/a", "../charts/a"),
        (
            "https://host/a?ref={version}&private_token=a&raw=true",
            "https://host/a?ref={version}&private_token=X&raw=true",
        ),
        (
            "https://host/a?t=a1b2c3d4e5f6g7h8i9j0k&X-Amz-Signature=1",
            "https://host/a?t=X&X-Amz-Signature=X",
        ),
        (
            "https://host/a?ref=0123456789abcdef0123456789abcdef",
            "https://host/a?ref=0123456789abcdef0123456789abcdef",
        ),
    ] {
        assert_eq!(shown(typed).as_deref(), Some(expected));
    }
    assert_eq!(
        ["https://me:pa/ss@host/a", "me:pass@host/a"].map(shown),
        [None, None]
    );
}
