//! The text of a violation, which knows the parts that come from the object.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::ops::Range;

use serde::Serialize;

/// What stands for a value that may not be shown.
pub(crate) const HIDDEN: &str = "(hidden)";
/// A message may quote the schema, which can be large, and there can be one for each value.
const MAX_BYTES: usize = 2000;
const EXCERPT_CHARS: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Message {
    pub text: String,
    /// In the order of the text.
    pub spans: Vec<Span>,
}

/// A part of a message that comes from the object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub bytes: Range<usize>,
    /// Whether it tells only of a key, and of no value.
    pub is_about_key: bool,
    /// What is said when it is hidden.
    pub instead: Cow<'static, str>,
}

impl Message {
    pub fn new(wording: impl Wording) -> Self {
        Self::within(usize::MAX, wording)
    }

    /// Cut at 2,000 bytes. The rest of the text is never made.
    pub fn shortened(wording: impl Wording) -> Self {
        Self::within(MAX_BYTES, wording)
    }

    fn within(limit: usize, wording: impl Wording) -> Self {
        let mut draft = Draft {
            message: Self::default(),
            limit,
        };
        if wording.write_to(&mut draft).is_err() {
            draft.message.text.push_str("...");
        }
        draft.message
    }
}

/// A message that is being written. It fails once it is full.
pub(super) struct Draft {
    message: Message,
    limit: usize,
}

impl Write for Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = text.floor_char_boundary(self.limit - self.message.text.len());
        self.message.text.push_str(&text[..room]);
        (room == text.len()).then_some(()).ok_or(fmt::Error)
    }
}

/// What a message is made of: the validator's or the CRD's words, a [`Private`] part, or a tuple of
/// these. It is written only if the error is to be described.
pub(super) trait Wording {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result;
}

/// Text that comes from the object. It is not `Display`, so it cannot slip into plain words.
pub(super) struct Private<T> {
    text: T,
    is_about_key: bool,
    instead: Cow<'static, str>,
}

impl<T> Private<T> {
    pub fn about_key(self) -> Self {
        Self {
            is_about_key: true,
            ..self
        }
    }

    pub fn hidden_as(self, instead: impl Into<Cow<'static, str>>) -> Self {
        Self {
            instead: instead.into(),
            ..self
        }
    }
}

/// A value, as it displays.
pub(super) fn quoted<T: Display>(text: T) -> Private<T> {
    Private {
        text,
        is_about_key: false,
        instead: Cow::Borrowed(HIDDEN),
    }
}

/// A remark that tells something of a value, such as its length. Hiding drops it.
pub(super) fn aside<T: Display>(text: T) -> Private<T> {
    quoted(text).hidden_as("")
}

/// A value as JSON, cut so that a message stays one short line.
pub(super) fn excerpt<T: Serialize + ?Sized>(value: &T) -> Private<impl Display> {
    quoted(short_json(value))
}

/// The start of a value as JSON, for one that comes from the schema.
pub(super) fn short_json<T: Serialize + ?Sized>(value: &T) -> impl Display {
    fmt::from_fn(move |f| {
        let json = serde_json::to_string(value).map_err(|_| fmt::Error)?;
        match json.char_indices().nth(EXCERPT_CHARS) {
            Some((end, _)) => write!(f, "{}...", &json[..end]),
            None => f.write_str(&json),
        }
    })
}

impl<T: Display> Wording for Private<T> {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        let start = draft.message.text.len();
        let outcome = write!(draft, "{}", self.text);
        let bytes = start..draft.message.text.len();
        if !bytes.is_empty() {
            draft.message.spans.push(Span {
                bytes,
                is_about_key: self.is_about_key,
                instead: self.instead.clone(),
            });
        }
        outcome
    }
}

impl Wording for Message {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        let mut written = 0;
        for span in &self.spans {
            let part = Private {
                text: &self.text[span.bytes.clone()],
                is_about_key: span.is_about_key,
                instead: span.instead.clone(),
            };
            (&self.text[written..span.bytes.start], part).write_to(draft)?;
            written = span.bytes.end;
        }
        draft.write_str(&self.text[written..])
    }
}

impl Wording for str {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        draft.write_str(self)
    }
}

impl Wording for String {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        draft.write_str(self)
    }
}

impl Wording for fmt::Arguments<'_> {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        draft.write_fmt(*self)
    }
}

impl<T: Wording + ?Sized> Wording for &T {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        T::write_to(self, draft)
    }
}

impl<T: Wording> Wording for Option<T> {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        self.as_slice().write_to(draft)
    }
}

impl<T: Wording> Wording for [T] {
    fn write_to(&self, draft: &mut Draft) -> fmt::Result {
        self.iter().try_for_each(|part| part.write_to(draft))
    }
}

macro_rules! in_a_row {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Wording),*> Wording for ($($part,)*) {
            fn write_to(&self, draft: &mut Draft) -> fmt::Result {
                $(self.$index.write_to(draft)?;)*
                Ok(())
            }
        }
    )*};
}

in_a_row!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
