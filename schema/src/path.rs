//! The way from an object to one of its values, or from a schema to one of its nodes.

use std::fmt;

/// A path in wire names, which displays as `spec.rules[0].port` or `spec.rules[].port`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath(Vec<Segment>);

/// One step of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    /// An object's field: `.name`.
    Field(String),
    /// One entry of a map: `[key]`.
    Key(String),
    /// One item of a list, counted from 0: `[0]`.
    Index(usize),
    /// Every item of a list: `[]`.
    Items,
    /// Every value of a map: `{}`.
    Values,
}

impl Segment {
    /// The key in a JSON object, where a field and a map's entry are alike.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Field(key) | Self::Key(key) => Some(key),
            Self::Index(_) | Self::Items | Self::Values => None,
        }
    }
}

impl FieldPath {
    /// Reads a path into a schema: fields between dots, each followed by any `[]`, `[*]` and `{}`.
    /// It may start with a dot. A field with a dot in its name comes out as two.
    pub fn parse(text: &str) -> Self {
        let text = text.strip_prefix('.').unwrap_or(text);
        let mut segments = Vec::new();
        for mut part in text.rsplit('.').filter(|_| !text.is_empty()) {
            loop {
                let items = part.strip_suffix("[]").or(part.strip_suffix("[*]"));
                let (rest, segment) = match (items, part.strip_suffix("{}")) {
                    (Some(rest), _) => (rest, Segment::Items),
                    (_, Some(rest)) => (rest, Segment::Values),
                    _ => break,
                };
                segments.push(segment);
                part = rest;
            }
            segments.push(Segment::Field(part.to_owned()));
        }
        segments.into_iter().rev().collect()
    }

    /// Its steps, from the outside in.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The names of the fields that it leads through.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().filter_map(|segment| match segment {
            Segment::Field(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether it is the path of the object itself.
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// Goes one step in.
    pub fn push(&mut self, segment: Segment) {
        self.0.push(segment);
    }

    /// Goes one step out.
    pub fn pop(&mut self) -> Option<Segment> {
        self.0.pop()
    }

    /// The path one step further in.
    #[must_use]
    pub fn then(mut self, segment: Segment) -> Self {
        self.push(segment);
        self
    }

    /// The path of a field of this one's value.
    #[must_use]
    pub fn field(self, name: &str) -> Self {
        self.then(Segment::Field(name.to_owned()))
    }

    /// Whether it leads to the same value as `outer`, or into that value.
    pub fn is_within(&self, outer: &Self) -> bool {
        let is_same =
            |(a, b): (&Segment, &Segment)| a == b || (a.key().is_some() && a.key() == b.key());
        self.0.len() >= outer.0.len() && self.0.iter().zip(&outer.0).all(is_same)
    }
}

impl FromIterator<Segment> for FieldPath {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Field(name) if depth == 0 => f.write_str(name),
                Segment::Field(name) => write!(f, ".{name}"),
                Segment::Key(key) => write!(f, "[{key}]"),
                Segment::Index(index) => write!(f, "[{index}]"),
                Segment::Items => f.write_str("[]"),
                Segment::Values => f.write_str("{}"),
            }?;
        }
        Ok(())
    }
}

/// A [`FieldPath`] that is not made yet. It lives on the stack, so a walk allocates nothing until it
/// has something to report.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// The object itself.
    Root,
    /// A field of the object at another place.
    Field(&'a Place<'a>, &'a str),
    /// An entry of the map at another place.
    Key(&'a Place<'a>, &'a str),
    /// An item of the list at another place.
    Index(&'a Place<'a>, usize),
}

impl Place<'_> {
    /// Makes the path.
    pub fn path(&self) -> FieldPath {
        match *self {
            Self::Root => FieldPath::default(),
            Self::Field(parent, name) => parent.path().field(name),
            Self::Key(parent, key) => parent.path().then(Segment::Key(key.to_owned())),
            Self::Index(parent, index) => parent.path().then(Segment::Index(index)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_reads_back_from_its_text() {
        for text in ["", "a", "a[]{}.b[][]", "a..b"] {
            assert_eq!(FieldPath::parse(text).to_string(), text);
        }
        assert_eq!(FieldPath::parse(".a[*].b"), FieldPath::parse("a[].b"));
        assert!(FieldPath::parse(".").is_root());
        assert!(FieldPath::parse("a{}.b").fields().eq(["a", "b"]));
    }

    #[test]
    fn a_key_and_a_field_lead_to_one_value() {
        let labels = Place::Field(&Place::Root, "labels");
        let entry = Place::Key(&labels, "a").path();
        assert_eq!(entry.to_string(), "labels[a]");
        assert!(FieldPath::parse("labels.a.b").is_within(&entry));
        assert!(!FieldPath::parse("labels.b").is_within(&entry));
        assert!(!labels.path().is_within(&entry));
        let [first, second] = [0, 1].map(|index| Place::Index(&labels, index).path());
        assert!(!first.is_within(&second));
    }
}
