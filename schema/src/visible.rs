//! Text that is safe to show on a terminal.

use std::fmt::{self, Write};

/// Displays its content on one line, with an escape for each character that a terminal would obey.
#[derive(Clone, Copy, Debug)]
pub struct Visible<T>(pub T);

/// Whether the character moves the cursor, starts a command or turns the text around.
pub fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<T: fmt::Display> fmt::Display for Visible<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaping(f), "{}", self.0)
    }
}

struct Escaping<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut written = 0;
        for (index, obeyed) in text.match_indices(is_obeyed) {
            write!(
                self.0,
                "{}{}",
                &text[written..index],
                obeyed.escape_default()
            )?;
            written = index + obeyed.len();
        }
        self.0.write_str(&text[written..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_terminal_obeys_is_escaped() {
        assert_eq!(
            Visible("größe \"a\\b\"\n\u{1b}[2J\u{9b}\u{202e}").to_string(),
            r#"größe "a\b"\n\u{1b}[2J\u{9b}\u{202e}"#
        );
    }
}
