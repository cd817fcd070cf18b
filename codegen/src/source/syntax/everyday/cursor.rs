//! A place in a document.

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    line_start: usize,
    pub line: u64,
}

impl<'a> Cursor<'a> {
    /// `None` if the text has a character that YAML forbids, or another line break than `\n`.
    pub fn new(text: &'a str, line: u64) -> Option<Self> {
        let is_control =
            |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | (byte == 0x7f);
        let is_special = |c: char| {
            matches!(
                c,
                ..'\u{a0}'
                    | '\u{2028}'
                    | '\u{2029}'
                    | '\u{fdd0}'
                    | '\u{fdd1}'
                    | '\u{feff}'
                    | '\u{fffe}'
                    | '\u{ffff}'
            )
        };
        // Each special character starts with one of these bytes.
        let mut suspects = memchr::memchr3_iter(0xc2, 0xe2, 0xef, text.as_bytes());
        // With no early exit, the fold takes many bytes at a time.
        let is_readable = !text.bytes().fold(false, |any, byte| any | is_control(byte))
            && !suspects.any(|index| text[index..].starts_with(is_special));
        is_readable.then_some(Self {
            text,
            offset: 0,
            line_start: 0,
            line,
        })
    }

    /// It is 0 at the end.
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> u8 {
        self.text
            .as_bytes()
            .get(self.offset + count)
            .copied()
            .unwrap_or(0)
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// The bytes must be whole characters on this line.
    pub fn advance(&mut self, count: usize) -> &'a str {
        self.offset += count;
        &self.text[self.offset - count..self.offset]
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        self.offset += usize::from(is_there);
        is_there
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.text.as_bytes()[self.offset..];
        self.advance(
            rest.iter()
                .position(|byte| !is_wanted(*byte))
                .unwrap_or(rest.len()),
        )
    }

    /// Takes the rest of the line, and gives it without its break.
    pub fn take_line(&mut self) -> &'a str {
        let rest = &self.text.as_bytes()[self.offset..];
        self.advance(memchr::memchr(b'\n', rest).unwrap_or(rest.len()))
    }

    pub fn column(&self) -> usize {
        self.offset - self.line_start
    }

    /// The column, unless the document has ended.
    pub fn indent(&self) -> Option<usize> {
        (self.offset < self.text.len()).then(|| self.column())
    }

    pub fn is_at_dash(&self) -> bool {
        self.peek() == b'-' && matches!(self.ahead(1), b' ' | b'\n')
    }

    pub fn skip_spaces(&mut self) {
        const EIGHT: &[u8] = b"        ";
        while self.text.as_bytes()[self.offset..].starts_with(EIGHT) {
            self.offset += EIGHT.len();
        }
        while self.take(b' ') {}
    }

    /// Goes back on this line.
    pub fn return_to(&mut self, column: usize) {
        self.offset = self.line_start + column;
    }

    /// Takes a line break, if one is next.
    pub fn end_line(&mut self) -> Option<()> {
        self.take(b'\n').then(|| {
            self.line += 1;
            self.line_start = self.offset;
        })
    }

    /// Skips spaces and line breaks, and counts the breaks.
    pub fn skip_white(&mut self) -> usize {
        let first = self.line;
        self.skip_spaces();
        while self.end_line().is_some() {
            self.skip_spaces();
        }
        (self.line - first) as usize
    }

    /// Skips comments too.
    pub fn skip_to_content(&mut self) {
        self.skip_white();
        while self.peek() == b'#' {
            self.take_line();
            self.skip_white();
        }
    }

    /// Skips spaces, and goes on to the next content if this line has no more.
    pub fn finish_line(&mut self) -> Option<()> {
        self.skip_spaces();
        let is_comment = self.peek() == b'#' && self.text[..self.offset].ends_with(' ');
        (is_comment || self.peek() == b'\n').then(|| self.skip_to_content())
    }
}
