//! What Go's `mail.ParseAddress` accepts: one RFC 5322 address, with or without a display name.
//!
//! Each function takes text, and returns what follows the part that it is named for.

use std::net::IpAddr;

pub(super) fn is_address(text: &str) -> bool {
    mailbox(text, true)
        .and_then(comments)
        .is_some_and(str::is_empty)
}

fn mailbox(text: &str, may_be_group: bool) -> Option<&str> {
    let text = blanks(text);
    if let Some(rest) = bare_address(text) {
        return Some(rest);
    }
    let rest = if text.starts_with('<') {
        text
    } else {
        display_name(text)?
    };
    match rest.strip_prefix(':') {
        // A group will do, if it has exactly one member.
        Some(member) if may_be_group => comments(mailbox(member, false)?)?.strip_prefix(';'),
        _ => bare_address(rest.strip_prefix('<')?)?.strip_prefix('>'),
    }
}

fn bare_address(text: &str) -> Option<&str> {
    let text = blanks(text);
    let rest = quoted(text)
        .filter(|_| !text.starts_with("\"\""))
        .or_else(|| dotted_atom(text))?;
    let domain = blanks(rest.strip_prefix('@')?);
    match domain.strip_prefix('[') {
        Some(literal) => literal
            .split_once(']')
            .filter(|(ip, _)| ip.parse::<IpAddr>().is_ok())
            .map(|(_, rest)| rest),
        None => dotted_atom(domain),
    }
}

fn display_name(text: &str) -> Option<&str> {
    let word = |text| quoted(text).or_else(|| atom(text));
    let mut rest = word(text)?;
    loop {
        rest = comments(rest)?;
        match word(rest) {
            Some(after) => rest = after,
            None => return Some(rest),
        }
    }
}

fn atom(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is_visible(c) && !"()<>[]:;@\\,\"".contains(c));
    (rest.len() < text.len()).then_some(rest)
}

fn dotted_atom(text: &str) -> Option<&str> {
    atom(text).filter(|rest| {
        !text[..text.len() - rest.len()]
            .split('.')
            .any(str::is_empty)
    })
}

fn quoted(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        let character = match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next()?,
            character => character,
        };
        if !is_visible(character) && !matches!(character, ' ' | '\t') {
            return None;
        }
    }
}

/// Any number of blanks and nested `(comments)`.
fn comments(text: &str) -> Option<&str> {
    let mut rest = blanks(text);
    while let Some(inside) = rest.strip_prefix('(') {
        let mut characters = inside.chars();
        let mut depth = 1_usize;
        while depth > 0 {
            match characters.next()? {
                '(' => depth += 1,
                ')' => depth -= 1,
                '\\' => _ = characters.next(),
                _ => {}
            }
        }
        rest = blanks(characters.as_str());
    }
    Some(rest)
}

fn blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn is_visible(character: char) -> bool {
    character.is_ascii_graphic() || !character.is_ascii()
}
