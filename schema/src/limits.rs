//! The keywords that narrow which values of a type pass.

use serde_json::Value;

use crate::{Schema, keyword};

/// Limits on a count, both inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The least.
    pub min: Option<i64>,
    /// The most.
    pub max: Option<i64>,
}

/// A limit on a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The number at which the limit lies.
    pub limit: f64,
    /// Whether the limit itself is outside.
    pub is_exclusive: bool,
}

pub(crate) fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0)?;
    Some(number as i64)
}

impl<'a> Schema<'a> {
    /// The values of `enum`. With none, any value passes.
    pub fn allowed(self) -> &'a [Value] {
        self.list("enum")
    }

    /// The format's name, as it is written.
    pub fn format(self) -> Option<&'a str> {
        self.text("format")
    }

    /// The regular expression that a string must match, in Go's syntax.
    pub fn pattern(self) -> Option<&'a str> {
        self.text("pattern").filter(|source| !source.is_empty())
    }

    /// Whether `""` stands for a missing value, and so passes every check.
    pub fn takes_empty(self) -> bool {
        self.flag(keyword::TAKES_EMPTY)
    }

    /// Whether a string must meet a rule, which the empty string might break.
    pub fn constrains_text(self) -> bool {
        let rules = [
            "minLength",
            "pattern",
            "enum",
            "format",
            keyword::VALIDATIONS,
        ];
        rules.iter().any(|rule| self.get(rule).is_some())
    }

    /// How many characters a string may have.
    pub fn length(self) -> Size {
        self.size("minLength", "maxLength")
    }

    /// How many items a list may have.
    pub fn item_count(self) -> Size {
        self.size("minItems", "maxItems")
    }

    /// How many fields an object may have.
    pub fn property_count(self) -> Size {
        self.size("minProperties", "maxProperties")
    }

    /// A number's lower limit.
    pub fn minimum(self) -> Option<Bound> {
        self.bound("minimum", "exclusiveMinimum")
    }

    /// A number's upper limit.
    pub fn maximum(self) -> Option<Bound> {
        self.bound("maximum", "exclusiveMaximum")
    }

    /// What must divide a number.
    pub fn multiple_of(self) -> Option<f64> {
        self.get("multipleOf")?.as_f64()
    }

    /// The entries of [`keyword::VALIDATIONS`].
    pub fn rules(self) -> &'a [Value] {
        self.list(keyword::VALIDATIONS)
    }

    /// The schemas that a value must all match.
    pub fn all_of(self) -> impl Iterator<Item = Self> {
        self.list("allOf").iter().map(Self::new)
    }

    /// The schemas of which a value must match at least one, if there are any.
    pub fn any_of(self) -> impl Iterator<Item = Self> {
        self.list("anyOf").iter().map(Self::new)
    }

    /// The schemas of which a value must match exactly one, if there are any.
    pub fn one_of(self) -> impl Iterator<Item = Self> {
        self.list("oneOf").iter().map(Self::new)
    }

    /// The schema under `not`, which a value must not match.
    pub fn forbidden(self) -> Option<Self> {
        self.get("not").map(Self::new)
    }

    fn size(self, min: &str, max: &str) -> Size {
        let [min, max] = [min, max].map(|keyword| whole(self.get(keyword)?));
        Size { min, max }
    }

    fn bound(self, limit: &str, exclusive: &str) -> Option<Bound> {
        Some(Bound {
            limit: self.get(limit)?.as_f64()?,
            is_exclusive: self.flag(exclusive),
        })
    }
}
