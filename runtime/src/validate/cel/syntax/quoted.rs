//! The literals in quotes: strings and bytes.

use super::tree::Literal;

/// What stands before the opening quote.
pub(super) struct Prefix {
    is_bytes: bool,
    is_raw: bool,
}

impl Prefix {
    pub fn of(word: &str) -> Option<Self> {
        let rest = word.strip_prefix(['b', 'B']);
        let is_raw = match rest.unwrap_or(word) {
            "" => false,
            "r" | "R" => true,
            _ => return None,
        };
        Some(Self {
            is_bytes: rest.is_some(),
            is_raw,
        })
    }

    /// `text` starts with a quote. Gives the literal, and what follows it.
    pub fn read<'a>(&self, text: &'a str) -> Result<(Literal, &'a str), &'static str> {
        let is_triple = text.starts_with("'''") || text.starts_with("\"\"\"");
        let (quote, mut rest) = text.split_at(if is_triple { 3 } else { 1 });
        // For bytes, each character stands for one byte.
        let mut value = String::new();
        while !rest.starts_with(quote) {
            let mut characters = rest.chars();
            let next = characters
                .next()
                .filter(|next| is_triple || !matches!(next, '\n' | '\r'));
            rest = characters.as_str();
            match next.ok_or("a string is not closed")? {
                '\\' if !self.is_raw => value.push(
                    self.escape(&mut rest)
                        .ok_or("a string has an escape that CEL lacks")?,
                ),
                '\r' if rest.starts_with('\n') => {}
                '\r' => value.push('\n'),
                other if self.is_bytes => value.extend(other.to_string().bytes().map(char::from)),
                other => value.push(other),
            }
        }
        let literal = match self.is_bytes {
            true => Literal::Bytes(value.chars().map(|byte| byte as u8).collect()),
            false => Literal::Text(value),
        };
        Ok((literal, &rest[quote.len()..]))
    }

    /// Takes what follows a backslash.
    fn escape(&self, rest: &mut &str) -> Option<char> {
        let letter = rest.chars().next()?;
        let (digits, radix) = match letter {
            '0'..='3' => (0..3, 8),
            'x' | 'X' => (1..3, 16),
            'u' if !self.is_bytes => (1..5, 16),
            'U' if !self.is_bytes => (1..9, 16),
            _ => {
                let place = "abfnrtv\\'\"`?".find(letter)?;
                *rest = &rest[1..];
                return Some(b"\x07\x08\x0c\n\r\t\x0b\\'\"`?"[place].into());
            }
        };
        let number = rest
            .get(digits.clone())
            .filter(|number| !number.starts_with('+'))?;
        *rest = &rest[digits.end..];
        char::from_u32(u32::from_str_radix(number, radix).ok()?)
    }
}
