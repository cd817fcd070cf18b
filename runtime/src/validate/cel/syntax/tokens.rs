//! Cuts an expression into tokens.

use super::mistake::Mistake;
use super::quoted::Prefix;
use super::tree::Literal;

/// The longer ones come first.
const MARKS: &[&str] = &[
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "[", "]", "{", "}", "(", ")", ".", ",", "-", "!",
    "?", ":", "+", "*", "/", "%",
];

pub(super) struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub offset: usize,
}

#[derive(PartialEq)]
pub(super) enum Class {
    /// Punctuation, or the word `in`.
    Mark,
    Name,
    /// It has no value yet, because a sign before it changes its range.
    Number,
    Literal(Literal),
    End,
}

/// The last token is the [`Class::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    loop {
        rest = rest.trim_ascii_start();
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
            continue;
        }
        let offset = source.len() - rest.len();
        let (class, length) = first(rest).map_err(|cause| Mistake { offset, cause })?;
        let text;
        (text, rest) = rest.split_at(length);
        tokens.push(Token {
            class,
            text,
            offset,
        });
        if text.is_empty() {
            return Ok(tokens);
        }
    }
}

/// The class and the length of the token that `text` starts with.
fn first(text: &str) -> Result<(Class, usize), String> {
    let Some(character) = text.chars().next() else {
        return Ok((Class::End, 0));
    };
    if let Some(length) = number_length(text.as_bytes()) {
        return Ok((Class::Number, length));
    }
    let (word, rest) = text.split_at(run(text.as_bytes(), |byte| {
        byte.is_ascii_alphanumeric() || *byte == b'_'
    }));
    if let Some(prefix) = Prefix::of(word).filter(|_| rest.starts_with(['"', '\''])) {
        let (literal, after) = prefix.read(rest)?;
        return Ok((Class::Literal(literal), text.len() - after.len()));
    }
    let class = match word {
        "" => {
            let mark = MARKS.iter().find(|mark| text.starts_with(**mark));
            let mark = mark.ok_or_else(|| format!("{character:?} is no part of CEL"))?;
            return Ok((Class::Mark, mark.len()));
        }
        "in" => Class::Mark,
        "null" => Class::Literal(Literal::Null),
        "true" | "false" => Class::Literal(Literal::Bool(word == "true")),
        _ => Class::Name,
    };
    Ok((class, word.len()))
}

fn run(bytes: &[u8], is_part: fn(&u8) -> bool) -> usize {
    bytes
        .iter()
        .position(|byte| !is_part(byte))
        .unwrap_or(bytes.len())
}

fn number_length(bytes: &[u8]) -> Option<usize> {
    let digits_end = |start: usize| start + run(&bytes[start..], u8::is_ascii_digit);
    let with_suffix = |end: usize| end + usize::from(matches!(bytes.get(end), Some(b'u' | b'U')));
    if let [b'0', b'x', rest @ ..] = bytes
        && let digits @ 1.. = run(rest, u8::is_ascii_hexdigit)
    {
        return Some(with_suffix(2 + digits));
    }
    let whole = digits_end(0);
    let fraction = match bytes[whole..] {
        [b'.', b'0'..=b'9', ..] => digits_end(whole + 1),
        _ => whole,
    };
    (fraction > 0).then(|| match bytes[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            digits_end(fraction + 2)
        }
        _ if fraction > whole => fraction,
        _ => with_suffix(whole),
    })
}

/// The value of a [`Class::Number`] after `sign`, if its type can hold that.
pub(super) fn number(sign: &str, text: &str) -> Option<Literal> {
    let (digits, radix) = text
        .strip_prefix("0x")
        .map_or((text, 10), |digits| (digits, 16));
    if let Some(digits) = digits.strip_suffix(['u', 'U']) {
        return u64::from_str_radix(digits, radix).ok().map(Literal::Uint);
    }
    let signed = format!("{sign}{digits}");
    match radix == 10 && digits.contains(['.', 'e', 'E']) {
        true => signed
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .map(Literal::Double),
        false => i64::from_str_radix(&signed, radix).ok().map(Literal::Int),
    }
}
