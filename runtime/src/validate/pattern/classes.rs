//! Character classes and escapes.

use super::{Parsed, Translator, range};

impl Translator<'_> {
    /// After the `[`. Go has no nested classes or set operators, and a stray `-` is a literal.
    pub(super) fn class(&mut self) -> Parsed<String> {
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        loop {
            if let Some(named) = self.posix_class()? {
                class += &named;
            } else if let Some(escape) = self.class_escape()? {
                class += &escape;
            } else {
                let low = self.class_code()?;
                let high = if !self.rest.starts_with("-]") && self.eat("-") {
                    self.class_code()?
                } else {
                    low
                };
                if low > high {
                    return Err("a range runs backwards");
                }
                class += &range(low, high);
            }
            if self.eat("]") {
                return Ok(class + "]");
            }
        }
    }

    fn posix_class(&mut self) -> Parsed<Option<String>> {
        const NAMES: &str =
            "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
        let Some((name, rest)) = self
            .rest
            .strip_prefix("[:")
            .and_then(|rest| rest.split_once(":]"))
        else {
            return Ok(None);
        };
        if !NAMES
            .split(' ')
            .any(|known| known == name.strip_prefix('^').unwrap_or(name))
        {
            return Err("a [:class:] is unknown");
        }
        self.rest = rest;
        Ok(Some(format!("[:{name}:]")))
    }

    /// `\d`, `\pL` and the like, as text that is valid both inside and outside a class.
    pub(super) fn class_escape(&mut self) -> Parsed<Option<String>> {
        const ASCII_CLASSES: [(&str, &str); 6] = [
            (r"\d", "[0-9]"),
            (r"\D", "[^0-9]"),
            (r"\s", r"[\t\n\f\r ]"),
            (r"\S", r"[^\t\n\f\r ]"),
            (r"\w", "[0-9A-Za-z_]"),
            (r"\W", "[^0-9A-Za-z_]"),
        ];
        if let Some((_, class)) = ASCII_CLASSES
            .into_iter()
            .find(|(escape, _)| self.eat(escape))
        {
            return Ok(Some(class.to_owned()));
        }
        let is_negated = self.eat(r"\P");
        if !is_negated && !self.eat(r"\p") {
            return Ok(None);
        }
        let name = if self.eat("{") {
            self.until_brace()?
        } else {
            self.next()?.to_string()
        };
        let bare = name.strip_prefix('^');
        let escape = if is_negated == bare.is_some() {
            'p'
        } else {
            'P'
        };
        Ok(Some(format!(r"[\{escape}{{{}}}]", bare.unwrap_or(&name))))
    }

    fn class_code(&mut self) -> Parsed<u32> {
        match self.next()? {
            '\\' => self.escaped_code(),
            character => Ok(character.into()),
        }
    }

    /// Reads an escape from after its backslash, and gives its code point.
    pub(super) fn escaped_code(&mut self) -> Parsed<u32> {
        let is_octal = |character: char| character.is_digit(8);
        Ok(match self.next()? {
            // A lone digit from 1 up would be a back-reference.
            first @ '0'..='7' if first == '0' || self.rest.starts_with(is_octal) => {
                let length = self
                    .rest
                    .chars()
                    .take(2)
                    .take_while(|&c| is_octal(c))
                    .count();
                let (digits, rest) = self.rest.split_at(length);
                self.rest = rest;
                let digits = [first]
                    .into_iter()
                    .chain(digits.chars())
                    .filter_map(|c| c.to_digit(8));
                digits.fold(0, |code, digit| code * 8 + digit)
            }
            'x' => {
                let digits = if self.eat("{") {
                    self.until_brace()?
                } else {
                    String::from_iter([self.next()?, self.next()?])
                };
                u32::from_str_radix(&digits, 16)
                    .ok()
                    .filter(|&code| code <= char::MAX.into() && !digits.starts_with('+'))
                    .ok_or("a \\x escape is malformed")?
            }
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0A,
            'v' => 0x0B,
            'f' => 0x0C,
            'r' => 0x0D,
            character if character.is_ascii() && !character.is_ascii_alphanumeric() => {
                character.into()
            }
            _ => return Err("Go has no such escape"),
        })
    }

    fn until_brace(&mut self) -> Parsed<String> {
        let (inside, rest) = self.rest.split_once('}').ok_or("a '}' is missing")?;
        self.rest = rest;
        Ok(inside.to_owned())
    }
}
