//! Doc comments.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::{self, code};
use crate::model::{Docs, Field, Model};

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
    lines.iter().map(|text| attribute(text)).collect()
}

pub(super) fn of_field(field: &Field, model: &Model) -> TokenStream {
    generate(&field.docs, model, || {
        format!("The {} field.", code(&field.wire))
    })
}

/// For the type whose name comes from `path`.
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
    markdown::wrapped(text).map(attribute).collect()
}

fn attribute(line: &str) -> TokenStream {
    let text = if line.is_empty() {
        String::new()
    } else {
        format!(" {line}")
    };
    quote!(#[doc = #text])
}
