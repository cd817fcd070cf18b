//! Finds a type's name in its description. Go's comments start with the name of what they describe.

/// What follows a name at the start of such a comment.
const VERBS: &[&str] = &[
    "allows",
    "are",
    "can",
    "captures",
    "configures",
    "contains",
    "controls",
    "declares",
    "define",
    "defines",
    "denotes",
    "describe",
    "describes",
    "determines",
    "enables",
    "encapsulates",
    "gives",
    "groups",
    "has",
    "holds",
    "identifies",
    "includes",
    "indicates",
    "is",
    "keeps",
    "lets",
    "lists",
    "maps",
    "matches",
    "models",
    "provides",
    "records",
    "references",
    "refers",
    "reports",
    "represent",
    "represents",
    "selects",
    "sets",
    "specifies",
    "stores",
    "struct",
    "tracks",
    "will",
    "wraps",
];
/// These start a sentence in the same way, and are no names.
const PRONOUNS: &[&str] = &[
    "All",
    "Default",
    "Deprecated",
    "Each",
    "Here",
    "It",
    "One",
    "Optional",
    "Required",
    "That",
    "There",
    "These",
    "They",
    "This",
    "Value",
    "What",
    "Which",
];

/// `is_item` says that the description is that of a list's items or a map's values. Any other one is
/// mostly the field's, and so has to be clearer.
pub(super) fn name<'a>(description: &'a str, field: &str, is_item: bool) -> Option<&'a str> {
    let mut words = description.split_whitespace();
    let first = words.next()?;
    let has_article = matches!(first, "A" | "An" | "The");
    let word = if has_article { words.next()? } else { first };
    let next = words.next();
    let name = word.trim_end_matches([':', ',', '.']);
    if !name.starts_with(|c: char| c.is_ascii_uppercase())
        || !name.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return None;
    }
    let is_subject = name == word && next.is_some_and(|next| VERBS.contains(&next));
    let is_compound =
        name[1..].contains(|c: char| c.is_ascii_uppercase()) && name.contains(char::is_lowercase);
    let is_a_name = match (is_item, is_compound) {
        (true, true) => is_subject || !has_article,
        (true, false) => (is_subject || next.is_none()) && !PRONOUNS.contains(&name),
        (false, true) => is_subject,
        (false, false) => is_subject && name.eq_ignore_ascii_case(field),
    };
    is_a_name.then_some(name)
}

#[cfg(test)]
mod tests {
    use super::name;

    #[test]
    fn a_name_is_told_from_the_start_of_a_sentence() {
        for (description, of_an_item, of_a_field) in [
            (
                "HTTPRouteRule defines a rule.",
                Some("HTTPRouteRule"),
                Some("HTTPRouteRule"),
            ),
            (
                "A PeerGroup is a group.",
                Some("PeerGroup"),
                Some("PeerGroup"),
            ),
            ("PeerGroup for the mesh", Some("PeerGroup"), None),
            ("Listener holds a port.", Some("Listener"), None),
            ("TLS holds the keys.", Some("TLS"), Some("TLS")),
            ("This is a rule.", None, None),
            ("Specifies a rule.", None, None),
            ("The GitHub account to use.", None, None),
            ("URL of the server.", None, None),
            ("Größe is a size.", None, None),
        ] {
            let found = [true, false].map(|is_item| name(description, "tls", is_item));
            assert_eq!(found, [of_an_item, of_a_field], "{description}");
        }
    }
}
