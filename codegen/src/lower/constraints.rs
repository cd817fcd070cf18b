//! Says in a few sentences what a schema asks of a field, beyond its type.

use crd2rs_schema::{Bound, ListType, Schema, Size, Type, Visible};
use serde_json::Value;

use crate::model::shortened;

const RULES_SHOWN: usize = 2;
/// A rule that has a message is shown too, if both fit in this many bytes.
const RULE_WIDTH: usize = 80;

/// The text for the field `name` of `parent`, unless there is nothing to say.
pub(super) fn of_field(parent: Schema, name: &str) -> Option<String> {
    let field = parent.property(name)?;
    let by_parent = || format!("self.{name}");
    let is_immutable = field.rules().iter().any(|rule| fixes(rule, "self"))
        || parent.rules().iter().any(|rule| fixes(rule, &by_parent()));
    let mut sentences = Vec::new();
    sentences.extend(
        field
            .description()
            .is_some_and(says_deprecated)
            .then(|| "Deprecated".into()),
    );
    sentences.extend(is_immutable.then(|| "Immutable once it is set".into()));
    sentences.extend(limits(field));
    sentences.extend(
        field
            .default()
            .map(|value| format!("Default: {}", code(&value.to_string()))),
    );
    for (inner, what) in [(field.items(), "item"), (field.values(), "value")] {
        let limits = inner.map(limits).unwrap_or_default();
        sentences
            .extend((!limits.is_empty()).then(|| format!("Each {what}: {}", limits.join(". "))));
    }
    (!sentences.is_empty()).then(|| sentences.join(". ") + ".")
}

fn limits(node: Schema) -> Vec<String> {
    let mut sentences = Vec::new();
    match node.ty() {
        Some(Type::Boolean) => {}
        Some(Type::Object) => sentences.extend(size(node.property_count(), ["entry", "entries"])),
        Some(Type::Array) => {
            sentences.extend(size(node.item_count(), ["item", "items"]));
            sentences.extend(identity(node.list_type()));
        }
        _ => sentences.extend(of_single_value(node)),
    }
    sentences.extend(rules(node));
    sentences
}

fn of_single_value(node: Schema) -> impl Iterator<Item = String> {
    let bound = |bound: Option<Bound>, [inclusive, exclusive]: [&str; 2]| {
        bound.map(
            |Bound {
                 limit,
                 is_exclusive,
             }| {
                format!(
                    "{} {limit}",
                    if is_exclusive { exclusive } else { inclusive }
                )
            },
        )
    };
    // The field's type in Rust says what these would.
    let pattern = node.pattern().filter(|_| !node.is_quantity());
    let format = node
        .format()
        .filter(|format| !["", "int64", "double"].contains(format));
    let values = Some(node.allowed()).filter(|values| {
        !values
            .iter()
            .all(|value| value.is_string() || value.is_null())
    });
    let sentences = [
        bound(node.minimum(), ["At least", "More than"]),
        bound(node.maximum(), ["At most", "Less than"]),
        node.multiple_of()
            .map(|factor| format!("A multiple of {factor}")),
        values.map(|values| format!("One of {}", code(&Value::from(values).to_string()))),
        size(node.length(), ["character", "characters"]),
        pattern.map(|pattern| format!("Pattern: {}", code(pattern))),
        format.map(|format| format!("Format: {}", code(format))),
    ];
    sentences.into_iter().flatten()
}

fn size(Size { min, max }: Size, [one, many]: [&str; 2]) -> Option<String> {
    let (range, last) = match (min.filter(|min| *min > 0), max) {
        (None, None) => return None,
        (Some(min), None) => ("At least".to_owned(), min),
        (None, Some(max)) => ("At most".to_owned(), max),
        (Some(min), Some(max)) if min == max => ("Exactly".to_owned(), max),
        (Some(min), Some(max)) => (format!("From {min} to"), max),
    };
    Some(format!(
        "{range} {last} {}",
        if last == 1 { one } else { many }
    ))
}

fn identity(list: ListType) -> Option<String> {
    match list {
        ListType::Atomic => None,
        ListType::Set => Some("No item is there twice".into()),
        ListType::Map(keys) => {
            let keys = Vec::from_iter(keys.iter().map(|key| code(key)));
            Some(format!("Keyed by {}", keys.join(" and ")))
        }
    }
}

fn rules(node: Schema) -> Option<String> {
    let all = Vec::from_iter(node.rules().iter().filter(|rule| !fixes(rule, "self")));
    let shown = all.iter().take(RULES_SHOWN).map(|rule| {
        let [source, message] = ["rule", "message"].map(|key| on_one_line(&rule[key]));
        let message = shortened(message.trim_end_matches('.'));
        match message.len() {
            0 => code(&source),
            length if length + source.len() <= RULE_WIDTH => {
                format!("{} ({message})", code(&source))
            }
            _ => message,
        }
    });
    let mut shown = Vec::from_iter(shown);
    // Two rules often share a message.
    shown.dedup();
    let shown = shown.join("; ");
    Some(match all.len() {
        0 => return None,
        1 => format!("Rule: {shown}"),
        count if count <= RULES_SHOWN => format!("Rules: {shown}"),
        count => format!("Rules: {shown}; and {} more", count - RULES_SHOWN),
    })
}

/// Whether a rule only says that `subject`, such as `self.size`, stays as it was.
fn fixes(rule: &Value, subject: &str) -> bool {
    let Some(source) = rule["rule"]
        .as_str()
        .filter(|source| source.contains("oldSelf"))
    else {
        return false;
    };
    let (source, old) = (
        String::from_iter(source.split_whitespace()),
        subject.replacen("self", "oldSelf", 1),
    );
    let comparison = source
        .strip_prefix(&format!("!has({old})||"))
        .unwrap_or(&source);
    comparison == format!("{subject}=={old}") || comparison == format!("{old}=={subject}")
}

/// A CRD has no keyword for this, so it goes by Go's convention and its common variants.
fn says_deprecated(description: &str) -> bool {
    let is_about_the_field =
        |(subject, _): (&str, &str)| subject == "This field" || !subject.contains(' ');
    let starts_so = |line: &str| line.starts_with("Deprecated") || line.starts_with("DEPRECATED");
    (description.contains("eprecated") || description.contains("DEPRECATED"))
        && (description.lines().any(|line| starts_so(line.trim_start()))
            || description.contains("Deprecated:")
            || description.contains("DEPRECATED:")
            || description
                .split_once(" is deprecated")
                .is_some_and(is_about_the_field))
}

fn on_one_line(text: &Value) -> String {
    Vec::from_iter(text.as_str().unwrap_or_default().split_whitespace()).join(" ")
}

fn code(text: &str) -> String {
    format!("`{}`", Visible(&shortened(text)))
}
