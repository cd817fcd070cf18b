//! Doc comments.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{self, code};
use crate::model::{Docs, Field, Model};

/// Parts the lines inside one attribute, which costs far less to format than one for each line.
/// Markdown from this crate never has the character.
const LINE_BREAK: char = '\u{2028}';

/// The CRD's words or, where it has none, a [`filler`].
pub(super) fn generate(
    docs: &Docs,
    model: &Model,
    otherwise: impl FnOnce() -> String,
) -> TokenStream {
    if docs.is_empty() {
        return filler(model, otherwise);
    }
    let mut lines = Vec::new();
    for description in docs {
        lines.extend((!lines.is_empty()).then(String::new));
        let place = description.only_at.iter();
        lines.extend(place.map(|place| format!("As {}:", code(place))));
        lines.extend(markdown::lines(&description.text));
    }
    attribute(lines.iter().map(String::as_str))
}

pub(super) fn of_field(field: &Field, model: &Model) -> TokenStream {
    generate(&field.docs, model, || {
        format!("The {} field.", code(&field.wire))
    })
}

/// The docs of the type whose name comes from `path`.
pub(super) fn of_type(docs: &Docs, path: &str, model: &Model) -> TokenStream {
    generate(docs, model, || format!("The type of {}.", code(path)))
}

pub(super) fn of_setter(field: &Field, model: &Model) -> TokenStream {
    filler(model, || format!("Sets `{}`.", field.ident))
}

/// Markdown that only repeats the item's name, and is there for `missing_docs`.
pub(super) fn filler(model: &Model, text: impl FnOnce() -> String) -> TokenStream {
    match model.documents_everything {
        true => line(&text()),
        false => TokenStream::new(),
    }
}

/// A sentence in Markdown.
pub(super) fn line(text: &str) -> TokenStream {
    attribute(markdown::wrapped(text))
}

fn attribute<'a>(lines: impl Iterator<Item = &'a str>) -> TokenStream {
    let mut text = String::new();
    for line in lines.map(|line| line.trim_end_matches(' ')) {
        text.extend([if line.is_empty() { "" } else { " " }, line]);
        text.push(LINE_BREAK);
    }
    match text.strip_suffix(LINE_BREAK) {
        Some(text) => quote!(#[doc = #text]),
        None => TokenStream::new(),
    }
}

/// Appends formatted code, with each line of its doc comments on a line of its own.
pub(super) fn push_unfolded(code: &str, out: &mut String) {
    if !code.contains(LINE_BREAK) {
        return out.push_str(code);
    }
    for line in code.split_inclusive('\n') {
        let text = line.trim_ascii_start();
        let Some(text) = text.strip_prefix("///") else {
            out.push_str(line);
            continue;
        };
        let start = &line[..line.len() - text.len()];
        for (index, part) in text.split(LINE_BREAK).enumerate() {
            out.extend([if index == 0 { "" } else { "\n" }, start, part]);
        }
    }
}
