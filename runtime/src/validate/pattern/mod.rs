//! Regular expressions with Go's syntax and meaning.
//!
//! The two dialects look alike but differ in classes, escapes, braces and what is ASCII. So the Go
//! pattern is parsed, and written again in a form that has only one reading.

mod alphabet;
mod classes;
mod compiled;

use std::fmt;
use std::sync::OnceLock;

pub(super) use self::compiled::Regex;

const MAX_REPEAT: u32 = 1000;

/// A schema's `pattern`, compiled on first use.
pub(super) struct Pattern {
    source: String,
    compiled: OnceLock<Result<Regex, String>>,
}

impl Pattern {
    pub(super) fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            compiled: OnceLock::new(),
        }
    }

    /// The error says why the pattern cannot be used.
    pub(super) fn is_match(&self, text: &str) -> Result<bool, &str> {
        match self.compiled.get_or_init(|| compile(&self.source)) {
            Ok(regex) => Ok(regex.is_match(text)),
            Err(cause) => Err(cause),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

/// Compiles a Go pattern. Its groups do not capture.
pub(super) fn compile(source: &str) -> Result<Regex, String> {
    Regex::new(&translate(source)?)
}

/// It fails where Go's parser does.
pub(super) fn translate(source: &str) -> Parsed<String> {
    let translator = Translator {
        rest: source,
        output: String::new(),
        flags: Flags::default(),
        groups: Vec::new(),
        last_atom: None,
    };
    translator.run()
}

type Parsed<T> = Result<T, &'static str>;

#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    ungreedy: bool,
}

struct Translator<'a> {
    rest: &'a str,
    output: String,
    flags: Flags,
    /// Where each open group starts in `output`, and the flags outside it.
    groups: Vec<(usize, Flags)>,
    /// Where the thing that a repeat would apply to starts in `output`.
    last_atom: Option<usize>,
}

impl Translator<'_> {
    fn run(mut self) -> Parsed<String> {
        while !self.rest.is_empty() {
            if let Some(operator) = self.repeat_operator()? {
                self.repeat(&operator)?;
            } else if let Some(class) = self.class_escape()? {
                self.cased_atom(&class);
            } else {
                self.token()?;
            }
        }
        if self.groups.is_empty() {
            Ok(self.output)
        } else {
            Err("a ')' is missing")
        }
    }

    fn token(&mut self) -> Parsed<()> {
        match self.next()? {
            '(' => self.open_group()?,
            ')' => {
                let (start, flags) = self.groups.pop().ok_or("a ')' closes no group")?;
                self.output.push(')');
                (self.last_atom, self.flags) = (Some(start), flags);
            }
            '|' => {
                self.output.push('|');
                self.last_atom = None;
            }
            '^' => self.atom(if self.flags.multi_line { "(?m:^)" } else { "^" }),
            '$' => self.atom(if self.flags.multi_line { "(?m:$)" } else { "$" }),
            '.' => self.atom(if self.flags.dot_matches_newline {
                "(?s:.)"
            } else {
                "."
            }),
            '[' => {
                let class = self.class()?;
                self.cased_atom(&class);
            }
            '\\' if self.eat("A") => self.atom("^"),
            '\\' if self.eat("z") => self.atom("$"),
            '\\' if self.eat("b") => self.atom(r"(?-u:\b)"),
            '\\' if self.eat("B") => self.atom(r"(?-u:\B)"),
            '\\' if self.eat("Q") => {
                let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
                self.rest = rest;
                quoted
                    .chars()
                    .for_each(|character| self.literal(character.into()));
            }
            '\\' => {
                let code = self.escaped_code()?;
                self.literal(code);
            }
            character => self.literal(character.into()),
        }
        Ok(())
    }

    fn open_group(&mut self) -> Parsed<()> {
        let outer = self.flags;
        if self.eat("?P<") || self.eat("?<") {
            let is_name = |name: &str| {
                !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
            };
            let named = self.rest.split_once('>').filter(|(name, _)| is_name(name));
            self.rest = named
                .ok_or("a group has a bad name, or is a look-behind")?
                .1;
        } else if self.eat("?") && self.set_flags()? == ')' {
            return Ok(());
        }
        self.groups.push((self.output.len(), outer));
        self.output.push_str("(?:");
        self.last_atom = None;
        Ok(())
    }

    /// Returns the character that ends the flags.
    fn set_flags(&mut self) -> Parsed<char> {
        let mut on = true;
        loop {
            match self.next()? {
                'i' => self.flags.ignores_case = on,
                'm' => self.flags.multi_line = on,
                's' => self.flags.dot_matches_newline = on,
                'U' => self.flags.ungreedy = on,
                '-' if on && !self.rest.starts_with([':', ')']) => on = false,
                end @ (':' | ')') => return Ok(end),
                _ => return Err("Go has no such kind of group"),
            }
        }
    }

    /// A brace that starts no well-formed count is a literal.
    fn repeat_operator(&mut self) -> Parsed<Option<String>> {
        if let Some(operator) = ["*", "+", "?"]
            .into_iter()
            .find(|operator| self.eat(operator))
        {
            return Ok(Some(operator.to_owned()));
        }
        let Some((counts, rest)) = self
            .rest
            .strip_prefix('{')
            .and_then(|rest| rest.split_once('}'))
        else {
            return Ok(None);
        };
        let count = |digits: &str| {
            let is_plain = digits.bytes().all(|b| b.is_ascii_digit())
                && (digits == "0" || !digits.starts_with('0'));
            (is_plain && !digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let (min, max) = match counts.split_once(',') {
            None => (counts, counts),
            Some((min, "")) => (min, min),
            Some(both) => both,
        };
        let (Some(min), Some(max)) = (count(min), count(max)) else {
            return Ok(None);
        };
        if min > max || max > MAX_REPEAT {
            return Err("a repeat count is out of range");
        }
        self.rest = rest;
        Ok(Some(format!("{{{counts}}}")))
    }

    fn repeat(&mut self, operator: &str) -> Parsed<()> {
        let start = self.last_atom.ok_or("a repeat has nothing before it")?;
        let is_lazy = self.eat("?") != self.flags.ungreedy;
        if self.repeat_operator()?.is_some() {
            return Err("a repeat follows a repeat");
        }
        // Flags or an empty quote can stand between two repeats, and vanish here.
        if self.output.ends_with(['*', '+', '?', '}']) {
            self.output.insert_str(start, "(?:");
            self.output.push(')');
        }
        self.output.push_str(operator);
        self.output.push_str(if is_lazy { "?" } else { "" });
        Ok(())
    }

    fn literal(&mut self, code: u32) {
        self.cased_atom(&format!("[{}]", range(code, code)));
    }

    fn cased_atom(&mut self, class: &str) {
        if self.flags.ignores_case {
            self.atom(&format!("(?i:{class})"))
        } else {
            self.atom(class)
        }
    }

    fn atom(&mut self, text: &str) {
        self.last_atom = Some(self.output.len());
        self.output.push_str(text);
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn next(&mut self) -> Parsed<char> {
        let mut characters = self.rest.chars();
        let next = characters
            .next()
            .ok_or("it ends inside a class, group or escape")?;
        self.rest = characters.as_str();
        Ok(next)
    }
}

/// Part of a class. Go lets a pattern name surrogates, which no text has.
fn range(low: u32, high: u32) -> String {
    let low = char::from_u32(low).map_or(0xE000, u32::from);
    let high = char::from_u32(high).map_or(0xD7FF, u32::from);
    if low > high {
        "[a&&b]".to_owned()
    } else {
        format!(r"\x{{{low:X}}}-\x{{{high:X}}}")
    }
}
