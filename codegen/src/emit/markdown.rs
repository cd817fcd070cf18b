//! Puts a CRD's text into doc comments so that it shows as written and never runs as a doctest.

/// Go's comments, from which most descriptions come, are seldom wider.
const WIDTH: usize = 92;

/// `text` as inline code.
pub(super) fn code(text: &str) -> String {
    let visible = |c: char| {
        if c.is_control() || is_direction_mark(c) {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    let text: String = text.chars().map(visible).collect();
    if text.trim().is_empty() {
        return format!("`\"{text}\"`");
    }
    let longest_run = text
        .split(|c| c != '`')
        .map(str::len)
        .max()
        .unwrap_or_default();
    let (ticks, pad) = (
        "`".repeat(longest_run + 1),
        if longest_run > 0 { " " } else { "" },
    );
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

/// The lines of a doc comment that shows `text`.
pub(super) fn lines(text: &str) -> Vec<String> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\t', "    ");
    let text = text.replace(
        |c: char| is_direction_mark(c) || (c.is_control() && c != '\n'),
        "",
    );
    let mut lines: Vec<String> = Vec::new();
    let mut in_block = false;
    for line in text.lines() {
        let trimmed = line.trim();
        let is_fence = trimmed
            .strip_prefix("```")
            .is_some_and(|rest| !rest.trim_start_matches('`').contains('`'));
        if is_fence {
            lines.push(if in_block { "```" } else { "```text" }.to_owned());
            in_block = !in_block;
        } else if in_block {
            lines.push(line.trim_end().to_owned());
        } else if !trimmed.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.extend(wrapped(&prose(trimmed)).map(str::to_owned));
        }
    }
    if in_block {
        lines.push("```".to_owned());
    }
    lines
}

/// Breaks a long line of Markdown, only before a letter: any other start may have a meaning.
pub(super) fn wrapped(line: &str) -> impl Iterator<Item = &str> {
    let is_whole = line.starts_with(['#', '|']);
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        if is_whole || line.len() <= WIDTH {
            return Some(line);
        }
        let is_gap = |index: &usize| line[index + 1..].starts_with(char::is_alphabetic);
        let mut gaps = line
            .match_indices(' ')
            .map(|(index, _)| index)
            .filter(is_gap);
        let Some(first) = gaps.next() else {
            return Some(line);
        };
        let end = gaps
            .take_while(|index| *index <= WIDTH)
            .last()
            .unwrap_or(first);
        rest = Some(&line[end + 1..]);
        Some(&line[..end])
    })
}

/// rustc refuses these in comments, because they can disguise code.
fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, with nothing left that starts a code block, a link or a tag.
fn prose(line: &str) -> String {
    let mut out = String::with_capacity(line.len() + 8);
    // Backticks stay only where they plainly pair up.
    let has_code = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    for (index, part) in line.split('`').enumerate() {
        if index > 0 {
            out.push_str(if has_code { "`" } else { "\\`" });
        }
        if has_code && index % 2 == 1 {
            out.push_str(part);
        } else {
            push_text(&mut out, part);
        }
    }
    out
}

fn push_text(out: &mut String, mut text: &str) {
    while let Some(c) = text.chars().next() {
        if let Some(url) = leading_url(text) {
            out.extend(["<", url, ">"]);
            text = &text[url.len()..];
            continue;
        }
        match c {
            // A run of spaces after a list marker would start a code block.
            ' ' if out.ends_with(' ') => {}
            '\\' | '[' | ']' | '<' | '~' => out.extend(['\\', c]),
            '>' if !out.contains(char::is_alphabetic) => out.push_str("\\>"),
            _ => out.push(c),
        }
        text = &text[c.len_utf8()..];
    }
}

fn leading_url(text: &str) -> Option<&str> {
    text.strip_prefix("http://")
        .or_else(|| text.strip_prefix("https://"))?;
    let end = text
        .find(|c: char| c.is_whitespace() || "<>\"".contains(c))
        .unwrap_or(text.len());
    Some(text[..end].trim_end_matches(['.', ',', ';', ':', ')', ']', '\'']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_blocks_become_text() {
        let text = "a\n\n\n```rust\n  panic!()\n```\n    panic!()\n-      panic!()\n~~~\n> ```";
        let expected = [
            "a",
            "",
            "```text",
            "  panic!()",
            "```",
            "panic!()",
            "- panic!()",
            r"\~\~\~",
            r"\> \`\`\`",
        ];
        assert_eq!(lines(text), expected);
    }

    #[test]
    fn links_and_tags_stay_text_outside_code() {
        let text = "See [a] or <T>, `v[0]` (https://example.com/a_b).";
        assert_eq!(
            lines(text),
            [r"See \[a\] or \<T>, `v[0]` (<https://example.com/a_b>)."]
        );
    }

    #[test]
    fn a_long_line_breaks_where_its_meaning_stays() {
        let (start, long) = ("a ".repeat(44), "b".repeat(100));
        assert_eq!(
            lines(&format!("{start}one - 1. two {long} end")),
            [start.trim_end(), "one - 1. two", &long, "end"]
        );
        assert_eq!(lines(&format!("# {start}{start}")).len(), 1);
    }

    #[test]
    fn any_text_can_be_code() {
        assert_eq!(
            ["a`b", "", "a\nb"].map(code),
            ["`` a`b ``", "`\"\"`", r"`a\nb`"]
        );
    }
}
