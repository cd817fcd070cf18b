//! Rust identifiers for Kubernetes names.

use std::collections::{HashMap, HashSet};

use deunicode::{deunicode, deunicode_with_tofu};
use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::sorting;

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];
/// The keywords that `r#` cannot free.
const PATH_KEYWORDS: &[&str] = &["Self", "crate", "self", "super"];

fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word) || PATH_KEYWORDS.contains(&word)
}

/// Whether a name that the user chose can stand in the output as it is.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && name != "_"
        && !is_keyword(name)
}

/// The module of a group or a version.
pub(super) fn module(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if is_keyword(&name) {
        name + "_"
    } else {
        escape(&name)
    }
}

pub(super) fn kind_module(kind: &str) -> String {
    let name = deunicode(kind).to_snake_case();
    if is_keyword(&name) || name == self::kind(kind) {
        name + "_"
    } else {
        name
    }
}

/// The root type, in the kind's own spelling.
pub(super) fn kind(kind: &str) -> String {
    let name = deunicode(kind).replace('-', "_");
    if PATH_KEYWORDS.contains(&&*name) {
        name + "__"
    } else {
        escape(&name)
    }
}

/// Makes a word usable as an identifier.
pub(super) fn escape(word: &str) -> String {
    match word {
        _ if KEYWORDS.contains(&word) => format!("r#{word}"),
        _ if PATH_KEYWORDS.contains(&word) => format!("{word}_"),
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => format!("_{word}"),
        _ => word.to_owned(),
    }
}

/// A field's name, before `escape`.
pub(super) fn snake(wire: &str) -> String {
    words(wire).to_snake_case()
}

/// A part of a type's name. It may start with a digit.
pub(super) fn camel(wire: &str) -> String {
    words(wire).to_upper_camel_case()
}

pub(super) fn variant(value: &str) -> String {
    let mut name = String::new();
    let signed = match value.strip_prefix('-') {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("Minus {number}")
        }
        _ => value.replace('*', " All ").replace('+', " Plus "),
    };
    let text = if value.contains(char::is_alphanumeric) {
        &signed
    } else {
        value
    };
    for word in words(text).to_snake_case().split('_') {
        // `1.2` and `12` must not meet.
        let digit = |c: char| c.is_ascii_digit();
        if name.ends_with(digit) && word.starts_with(digit) {
            name.push('_');
        }
        name.push_str(&word.to_upper_camel_case());
    }
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("V{name}")
    } else {
        name
    }
}

/// ASCII text that has at least one word, and that heck splits where a reader would.
fn words(text: &str) -> String {
    let ascii = deunicode_with_tofu(text, " ");
    if !ascii.contains(|c: char| c.is_ascii_alphanumeric()) {
        return spell(text);
    }
    let bytes = ascii.as_bytes();
    let mut words = String::with_capacity(bytes.len());
    for (index, &byte) in bytes.iter().enumerate() {
        // heck would start a new word at the last capital of `URLs` or `IPv6`.
        let ends_acronym = index > 0
            && bytes[index - 1].is_ascii_uppercase()
            && match bytes[index + 1..] {
                [b's'] => true,
                [b's', next, ..] => !next.is_ascii_lowercase(),
                [b'v', next, ..] => next.is_ascii_digit(),
                _ => false,
            };
        if ends_acronym {
            let start = words
                .trim_end_matches(|c: char| c.is_ascii_uppercase())
                .len();
            if let Some(tail) = words.get_mut(start + 1..) {
                tail.make_ascii_lowercase();
            }
        }
        words.push(char::from(if ends_acronym {
            byte.to_ascii_lowercase()
        } else {
            byte
        }));
    }
    words
}

/// Words for text that has only symbols.
fn spell(symbols: &str) -> String {
    let whole = match symbols {
        "" => "empty",
        "==" => "double equal",
        "=~" => "matches",
        "!~" => "not matches",
        "<=" => "less or equal",
        ">=" => "greater or equal",
        "*" => "all",
        _ => return symbols.chars().map(symbol).collect::<Vec<_>>().join(" "),
    };
    whole.to_owned()
}

fn symbol(symbol: char) -> &'static str {
    match symbol {
        '=' => "equal",
        '!' => "not",
        '<' => "less",
        '>' => "greater",
        '~' => "tilde",
        '+' => "plus",
        '-' => "minus",
        '*' => "star",
        '/' => "slash",
        '.' => "dot",
        ',' => "comma",
        ':' => "colon",
        ';' => "semicolon",
        '_' => "underscore",
        '|' => "pipe",
        '&' => "and",
        '^' => "caret",
        '%' => "percent",
        '$' => "dollar",
        '#' => "hash",
        '@' => "at",
        '?' => "question",
        ' ' => "space",
        _ => "symbol",
    }
}

/// Names that must differ from each other.
pub(super) struct Namespace {
    taken: HashSet<String>,
    /// The last number that each name got, so that no search starts again from 2.
    numbers: HashMap<String, usize>,
    /// What stands between a name and its number.
    separator: &'static str,
}

impl Namespace {
    pub fn new(reserved: &[&str], separator: &'static str) -> Self {
        Self {
            taken: reserved.iter().map(|name| (*name).to_owned()).collect(),
            numbers: HashMap::new(),
            separator,
        }
    }

    pub fn try_take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// The name, with the first free number if it is taken.
    pub fn take(&mut self, name: &str) -> String {
        if self.try_take(name) {
            return name.to_owned();
        }
        let number = self.numbers.entry(name.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let candidate = format!("{name}{}{number}", self.separator);
            if self.taken.insert(candidate.clone()) {
                return candidate;
            }
        }
    }

    /// A name for each `(wire, wanted)`, whatever their order. One that is spelled as it is on
    /// the wire chooses first, and a number never displaces a name that another one wants.
    pub fn take_all(&mut self, names: &[(&str, String)]) -> Vec<String> {
        let mut order: Vec<_> = (0..names.len()).collect();
        sorting::by_key(&mut order, |&index| {
            (names[index].0 != names[index].1, names[index].0)
        });
        let mut taken: Vec<_> = names.iter().map(|(_, wanted)| wanted.clone()).collect();
        order.retain(|&index| !self.try_take(&taken[index]));
        for index in order {
            taken[index] = self.take(&taken[index]);
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_split_where_a_reader_would() {
        let wires = [
            "clusterIPs",
            "externalIPsOnly",
            "enableIPv6",
            "TLSsetting",
            "größe",
            "-Xmx",
            "*",
            "类型",
        ];
        let expected = [
            "cluster_ips",
            "external_ips_only",
            "enable_ipv6",
            "tl_ssetting",
            "grosse",
            "xmx",
            "all",
            "lei_xing",
        ];
        assert_eq!(wires.map(snake), expected);
    }

    #[test]
    fn variants_are_readable() {
        let values = [
            "!=",
            "=~",
            "",
            "1.2",
            "12",
            "-1",
            "TLSv1.3",
            "IPv4",
            "read-only",
            "*",
            "c++",
        ];
        let expected = [
            "NotEqual",
            "Matches",
            "Empty",
            "V1_2",
            "V12",
            "Minus1",
            "Tlsv1_3",
            "Ipv4",
            "ReadOnly",
            "All",
            "CPlusPlus",
        ];
        assert_eq!(values.map(variant), expected);
    }

    #[test]
    fn modules_avoid_keywords_digits_and_their_kind() {
        assert_eq!(
            ["3scale.net", "a-b.io", "type"].map(module),
            ["_3scale_net", "a_b_io", "type_"]
        );
        assert_eq!(
            ["HTTPRoute", "postgresql", "Type"].map(kind_module),
            ["http_route", "postgresql_", "type_"]
        );
    }

    #[test]
    fn a_number_never_takes_a_wanted_name() {
        let names = [("aB", "a_b"), ("a_b", "a_b"), ("aB-2", "a_b_2")]
            .map(|(wire, name)| (wire, name.into()));
        assert_eq!(
            Namespace::new(&[], "_").take_all(&names),
            ["a_b_3", "a_b", "a_b_2"]
        );
    }
}
