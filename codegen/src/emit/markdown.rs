//! Puts a CRD's text into doc comments so that it shows as written and never runs as a doctest.

use crd2rs_schema::{Visible, is_obeyed};

/// Go's comments, from which most descriptions come, are seldom wider.
const WIDTH: usize = 92;

/// `text` as inline code.
pub(crate) fn code(text: &str) -> String {
    let text = Visible(text).to_string();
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
pub(crate) fn lines(text: &str) -> Vec<String> {
    let text = text
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n")
        .replace('\t', "    ");
    // rustc refuses direction marks in comments, because they can disguise code.
    let text = text.replace(|c: char| is_obeyed(c) && c != '\n', "");
    let has_table = text.lines().skip(1).any(is_table_rule);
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
        } else if lines.is_empty() && is_table_rule(trimmed) {
            // It would make a table of the line above this text.
            lines.push(prose(trimmed, false).replace('|', "\\|"));
        } else if !trimmed.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            let line = prose(trimmed, has_table);
            match has_table {
                true => lines.push(line),
                false => lines.extend(wrapped(&line).map(str::to_owned)),
            }
        }
    }
    if in_block {
        lines.push("```".to_owned());
    }
    lines
}

/// Breaks a long line of Markdown, only before a letter: any other start may have a meaning.
pub(super) fn wrapped(line: &str) -> impl Iterator<Item = &str> {
    let is_list_marker = |c: char| c.is_ascii_digit() || "-*+.) ".contains(c);
    let is_whole = (line.trim_start_matches(is_list_marker)).starts_with(['#', '|']);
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

/// Whether the line could be the one under a table's heading, such as `|---|:-:|`.
fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.trim().chars().all(|c| "|-: ".contains(c))
}

/// One line, with nothing left that starts a code block, a link or a tag.
fn prose(line: &str, may_be_row: bool) -> String {
    let mut prose = Prose::default();
    // Backticks stay only where they plainly pair up. A table's `|` would part them.
    let is_paired = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let mut spans = line.split('`').skip(1).step_by(2);
    let has_code = is_paired && !(may_be_row && spans.any(|span| span.contains('|')));
    for (index, part) in line.split('`').enumerate() {
        if index > 0 {
            prose.push(if has_code { "`" } else { "\\`" });
        }
        match is_paired && index % 2 == 1 {
            true if has_code => prose.push(part),
            is_span => prose.push_text(part, is_span),
        }
    }
    prose.markdown
}

#[derive(Default)]
struct Prose {
    markdown: String,
    has_letter: bool,
}

impl Prose {
    fn push(&mut self, markdown: &str) {
        self.has_letter = self.has_letter || markdown.contains(char::is_alphabetic);
        self.markdown.push_str(markdown);
    }

    fn push_text(&mut self, mut text: &str, escapes_bars: bool) {
        while let Some(c) = text.chars().next() {
            let mut word = text.bytes().take_while(u8::is_ascii_alphabetic).count();
            // Only its last letters can start a URL.
            if text[word..].starts_with("://") {
                word = word.saturating_sub("https".len());
            }
            if word > 0 {
                self.push(&text[..word]);
                text = &text[word..];
                continue;
            }
            if let Some(url) = leading_url(text) {
                self.push(&format!("<{url}>"));
                text = &text[url.len()..];
                continue;
            }
            let (first, rest) = text.split_at(c.len_utf8());
            text = rest;
            match c {
                // A run of spaces after a list marker would start a code block.
                ' ' if self.markdown.ends_with(' ') => continue,
                '\\' | '[' | ']' | '<' | '~' => self.push("\\"),
                '>' if !self.has_letter => self.push("\\"),
                '|' if escapes_bars => self.push("\\"),
                _ => {}
            }
            self.push(first);
        }
    }
}

fn leading_url(text: &str) -> Option<&str> {
    text.strip_prefix("http://")
        .or_else(|| text.strip_prefix("https://"))?;
    let end = text
        .find(|c: char| c.is_whitespace() || "<>\"|".contains(c))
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
    fn a_url_may_start_inside_a_word() {
        let text = "seehttps://a.b seehttp://a.b custom://a.b";
        assert_eq!(
            lines(text),
            ["see<https://a.b> see<http://a.b> custom://a.b"]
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

    /// The pieces of `markdown` that rustdoc would not show as text.
    fn live(markdown: &str) -> Vec<String> {
        use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS;
        let is_live = |event: &Event| match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => true,
            Event::Start(Tag::Link { link_type, .. }) => *link_type != LinkType::Autolink,
            Event::Start(Tag::CodeBlock(kind)) => *kind != CodeBlockKind::Fenced("text".into()),
            _ => false,
        };
        let events = Parser::new_ext(markdown, options).filter(is_live);
        events.map(|event| format!("{event:?}")).collect()
    }

    #[test]
    fn a_bar_in_a_table_ends_no_code() {
        let text = "| a | b |\n|---|---|\n| `x | <b>y</b>` | `z` |";
        assert!(!live(text).is_empty());
        assert_eq!(lines(text)[2], r"| \`x \| \<b>y\</b>\` | \`z\` |");
        assert_eq!(lines("`x | <b>`"), ["`x | <b>`"]);
    }

    #[test]
    fn no_text_becomes_html_a_link_or_a_doctest() {
        let long = "word ".repeat(19);
        let pieces = [
            "`", "`", "`", "```", "|", "|", "\n", "\n", "\n", "\n-|-\n", "\n|-|\n", "-|-", "- ",
            "1. ", "# ", "> ", "    ", " ", "a", "<b>", "<b>", "\\", "[a](b)", "http://a", "~~~",
            "===", "\t", "\r", "<", ">", &long,
        ];
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..30_000 {
            let mut text = |most| -> String {
                let count = rng.usize(1..most);
                (0..count).filter_map(|_| rng.choice(pieces)).collect()
            };
            let (place, description) = (text(5), text(14));
            let markdown = format!("As {}:\n{}", code(&place), lines(&description).join("\n"));
            assert_eq!(live(&markdown), [""; 0], "{description:?} gave\n{markdown}");
        }
    }

    #[test]
    fn any_text_can_be_code() {
        assert_eq!(
            ["a`b", "", "a\nb"].map(code),
            ["`` a`b ``", "`\"\"`", r"`a\nb`"]
        );
    }
}
