//! Holds the everyday reader to libyaml, for the seeded test and for `cargo fuzz`.

#[cfg(test)]
mod tests;

use serde_json::Value;

use super::builder::Builder;
use super::everyday::document;
use super::go_yaml;
use super::outline::Outline;
use super::tree::Tree;

/// Whether libyaml gives the same values and lines for a document that ends with a line break. It
/// is `None` if the everyday reader gives up.
pub fn readers_agree(text: &str) -> Option<bool> {
    Some(both::<Value>(text)? && both::<Outline>(text) == Some(true))
}

fn both<T: Tree + PartialEq>(text: &str) -> Option<bool> {
    let (mut ours, mut theirs) = (Builder::<T>::new(), Builder::<T>::new());
    document(text, 1, &mut ours)?;
    let is_read = go_yaml::document_by_libyaml(text, 1, &mut theirs).is_ok();
    let [ours, theirs] = [ours, theirs].map(|builder| {
        let documents = builder.finish().into_iter();
        Vec::from_iter(documents.map(|parsed| {
            (
                parsed.root,
                Vec::from_iter(
                    parsed
                        .remarks
                        .iter()
                        .map(|remark| (remark.line, remark.path.clone(), remark.oddity.clone())),
                ),
            )
        }))
    });
    Some(is_read && ours == theirs)
}
