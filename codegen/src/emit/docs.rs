//! Doc comments.

use proc_macro2::TokenStream;
use quote::quote;

use crate::markdown;
use crate::model::Docs;

pub(super) fn generate(docs: &Docs) -> TokenStream {
    let mut paragraphs: Vec<Vec<String>> =
        docs.summary.iter().map(|line| vec![line.clone()]).collect();
    for description in &docs.descriptions {
        if let Some(place) = &description.only_at {
            paragraphs.push(vec![format!("As {}:", markdown::code(place))]);
        }
        paragraphs.push(markdown::lines(&description.text));
    }
    paragraphs
        .join(&String::new())
        .iter()
        .map(|text| line(text))
        .collect()
}

/// One line of Markdown.
pub(super) fn line(text: &str) -> TokenStream {
    let text = if text.is_empty() {
        String::new()
    } else {
        format!(" {text}")
    };
    quote!(#[doc = #text])
}
