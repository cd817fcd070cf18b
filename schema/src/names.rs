//! The grammars of Kubernetes names. Each function returns what is wrong with a name, if anything.

/// Completes a sentence about the name, such as "must have at most 253 characters".
pub type Fault = Option<&'static str>;

/// A DNS name, as most objects and every API group have.
pub fn subdomain(name: &str) -> Fault {
    if name.len() > 253 {
        return Some("must have at most 253 characters");
    }
    (!name.split('.').all(is_dns_word))
        .then_some("must be lowercase letters, digits, '-' and '.', with a letter or digit at each end and around each '.'")
}

/// One part of a DNS name, as a namespace has.
pub fn dns_label(name: &str) -> Fault {
    (name.len() > 63 || !is_dns_word(name)).then_some(
        "must be at most 63 lowercase letters, digits and '-', with a letter or digit at each end",
    )
}

/// A DNS label that starts with a letter, as a version and a plural have.
pub fn dns1035_label(name: &str) -> Fault {
    (dns_label(name).is_some() || !name.starts_with(|c: char| c.is_ascii_lowercase()))
        .then_some("must be at most 63 lowercase letters, digits and '-', start with a letter, and end with a letter or digit")
}

/// A kind. It can hold the two capitals outside ASCII whose small letters are inside it.
pub fn kind(name: &str) -> Fault {
    dns1035_label(&lowercase(name))
        .and(Some("must be at most 63 letters, digits and '-', start with a letter, and end with a letter or digit"))
}

/// The name in small letters. As in Go, each character stays one character.
pub fn lowercase(name: &str) -> String {
    name.chars()
        .flat_map(|c| c.to_lowercase().take(1))
        .collect()
}

/// The key of a label or annotation, or a finalizer.
pub fn qualified(key: &str) -> Fault {
    let name = match key.split_once('/') {
        Some((prefix, _)) if subdomain(prefix).is_some() => {
            return Some("must have a lowercase DNS name of at most 253 characters before the '/'");
        }
        Some((_, name)) => name,
        None => key,
    };
    (name.is_empty() || label_value(name).is_some()).then_some(
        "must be 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, \
         after an optional prefix such as 'example.com/'",
    )
}

/// The value of a label.
pub fn label_value(value: &str) -> Fault {
    let fits = value.is_empty()
        || (value.len() <= 63 && is_word(value, u8::is_ascii_alphanumeric, b"-_."));
    (!fits).then_some(
        "must be at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
    )
}

/// The loosest rule for an object's name: that it can stand in a URL.
pub fn path_segment(name: &str) -> Fault {
    matches!(name, "." | "..")
        .then_some("may not be '.' or '..'")
        .or(path_segment_prefix(name))
}

/// A `generateName` for a [`path_segment`].
pub fn path_segment_prefix(prefix: &str) -> Fault {
    prefix
        .contains(['/', '%'])
        .then_some("may not contain '/' or '%'")
}

/// A `generateName` for a [`subdomain`].
pub fn subdomain_prefix(prefix: &str) -> Fault {
    subdomain(&completed(prefix))
}

/// A prefix as the server checks it: with one letter in place of a final '-' and the byte before it.
pub fn completed(prefix: &str) -> String {
    let stem = prefix
        .strip_suffix('-')
        .and_then(|rest| rest.get(..rest.len().checked_sub(1)?));
    stem.map_or_else(|| prefix.to_owned(), |stem| format!("{stem}a"))
}

/// Whether the host of a URL is this machine.
pub fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.to_canonical().is_loopback())
}

fn is_dns_word(word: &str) -> bool {
    is_word(
        word,
        |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(),
        b"-",
    )
}

fn is_word(word: &str, is_plain: fn(&u8) -> bool, inner: &[u8]) -> bool {
    let bytes = word.as_bytes();
    bytes.first().is_some_and(is_plain)
        && bytes.last().is_some_and(is_plain)
        && bytes
            .iter()
            .all(|byte| is_plain(byte) || inner.contains(byte))
}
