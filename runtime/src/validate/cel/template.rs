//! Tells the words of a `messageExpression` from the values that it puts between them.

use super::expr::Expr;
use super::syntax::{Literal, operators};
use crate::validate::message::{Message, quoted};

/// `text` is what `expression` gave. Only its literals count as words. If they cannot be found
/// again, `fallback` is said wherever values are hidden.
pub(super) fn message(text: &str, expression: &Expr, fallback: String) -> Message {
    let mut templates = Vec::new();
    add_templates(expression, &mut templates);
    let with_words = templates
        .iter()
        .filter(|words| words.iter().any(|word| !word.trim().is_empty()));
    let found = with_words.into_iter().find_map(|words| fitted(text, words));
    found.unwrap_or_else(|| Message::new(quoted(text).hidden_as(fallback)))
}

/// A template is the words before, between and after the values. Each branch of a conditional has one.
fn add_templates(expression: &Expr, templates: &mut Vec<Vec<String>>) {
    if let Expr::Conditional(operands) = expression {
        return operands[1..]
            .iter()
            .for_each(|branch| add_templates(branch, templates));
    }
    let mut words = vec![String::new()];
    add_words(expression, &mut words);
    templates.push(words);
}

fn add_words(expression: &Expr, words: &mut Vec<String>) {
    match expression {
        Expr::Literal(Literal::Text(text)) => extend_last(words, text),
        Expr::Call(function, operands) => match (function.name, &operands[..]) {
            (operators::ADD, [left, right]) => [left, right]
                .into_iter()
                .for_each(|one| add_words(one, words)),
            ("format", [Expr::Literal(Literal::Text(text)), _]) => add_format(text, words),
            _ => words.push(String::new()),
        },
        _ => words.push(String::new()),
    }
}

fn add_format(mut rest: &str, words: &mut Vec<String>) {
    while let Some((before, clause)) = rest.split_once('%') {
        extend_last(words, before);
        let mut from_verb = clause
            .trim_start_matches(|c: char| c == '.' || c.is_ascii_digit())
            .chars();
        match from_verb.next() {
            Some('%') => extend_last(words, "%"),
            _ => words.push(String::new()),
        }
        rest = from_verb.as_str();
    }
    extend_last(words, rest);
}

fn extend_last(words: &mut [String], text: &str) {
    if let Some(last) = words.last_mut() {
        last.push_str(text);
    }
}

/// The server trims the text, so the words at its ends are trimmed too.
fn fitted(text: &str, words: &[String]) -> Option<Message> {
    let [first, inner @ .., last] = words else {
        return (words.concat().trim() == text).then(|| Message::new(text));
    };
    let (first, last) = (first.trim_start(), last.trim_end());
    let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
    let mut parts = Vec::new();
    for word in inner.iter().filter(|word| !word.is_empty()) {
        let (value, after) = rest.split_once(word.as_str())?;
        parts.push((quoted(value), word));
        rest = after;
    }
    Some(Message::new((first, &parts[..], quoted(rest), last)))
}
