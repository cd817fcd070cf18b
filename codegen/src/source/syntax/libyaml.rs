//! A safe face for libyaml's parser, from which kubectl's own descends.

#![expect(
    unsafe_code,
    reason = "libyaml-rs has only the pointers of its C original"
)]

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use libyaml_rs as sys;

pub(super) struct Parser<'text> {
    /// On the heap and behind a raw pointer, because it points to itself.
    raw: NonNull<sys::yaml_parser_t>,
    text: PhantomData<&'text str>,
}

/// It owns the strings that its [`Token`] lends out.
pub(super) struct Event(sys::yaml_event_t);

pub(super) enum Token<'a> {
    StreamStart,
    StreamEnd,
    DocumentStart,
    DocumentEnd,
    Alias(&'a str),
    Scalar {
        text: &'a str,
        style: Style,
        tag: Option<&'a str>,
    },
    List {
        is_flow: bool,
    },
    Mapping {
        is_flow: bool,
    },
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    DoubleQuoted,
    Other,
}

/// Lines are counted from 0.
pub(super) struct Failure {
    pub problem: String,
    pub at: Place,
    /// What was being read, and its first line.
    pub context: Option<(String, u64)>,
}

pub(super) enum Place {
    Line(u64),
    Byte(usize),
}

impl<'text> Parser<'text> {
    pub fn new(text: &'text str) -> Self {
        let memory = Box::new(MaybeUninit::<sys::yaml_parser_t>::uninit());
        let raw = NonNull::from(Box::leak(memory)).cast();
        // SAFETY: the first call fills the memory, and cannot fail but by aborting. The parser only
        // reads `text`, which outlives it.
        unsafe {
            let _ = sys::yaml_parser_initialize(raw.as_ptr());
            sys::yaml_parser_set_encoding(raw.as_ptr(), sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(raw.as_ptr(), text.as_ptr(), text.len() as u64);
        }
        let text = PhantomData;
        Self { raw, text }
    }

    pub fn next(&mut self) -> Result<Event, Failure> {
        let mut event = MaybeUninit::uninit();
        // SAFETY: the parser is initialized. It fills the event if it succeeds, and otherwise
        // points `problem` and `context` to static strings, or leaves them null.
        unsafe {
            if sys::yaml_parser_parse(self.raw.as_ptr(), event.as_mut_ptr()).ok {
                return Ok(Event(event.assume_init()));
            }
            let parser = self.raw.as_ref();
            let context = c_string(parser.context.cast());
            Err(Failure {
                problem: c_string(parser.problem.cast()).unwrap_or_default().into(),
                at: match parser.error {
                    sys::YAML_READER_ERROR => Place::Byte(parser.problem_offset as usize),
                    _ => Place::Line(parser.problem_mark.line),
                },
                context: context.map(|text| (text.to_owned(), parser.context_mark.line)),
            })
        }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` made this box and initialized the parser in it, and nothing else has it.
        unsafe {
            sys::yaml_parser_delete(self.raw.as_ptr());
            drop(Box::from_raw(
                self.raw.cast::<MaybeUninit<sys::yaml_parser_t>>().as_ptr(),
            ));
        }
    }
}

impl Event {
    /// The line on which the event starts, counted from 0.
    pub fn line(&self) -> u64 {
        self.0.start_mark.line
    }

    /// Its bytes in the text.
    pub fn span(&self) -> std::ops::Range<usize> {
        self.0.start_mark.index as usize..self.0.end_mark.index as usize
    }

    /// What it says, and its anchor.
    pub fn token(&self) -> (Token<'_>, Option<&str>) {
        let data = &self.0.data;
        // SAFETY: each arm reads the part of the union that the event's type selects. Its strings
        // live as long as the event, and a scalar's value has `length` bytes.
        unsafe {
            match self.0.type_ {
                sys::YAML_STREAM_START_EVENT => (Token::StreamStart, None),
                sys::YAML_DOCUMENT_START_EVENT => (Token::DocumentStart, None),
                sys::YAML_DOCUMENT_END_EVENT => (Token::DocumentEnd, None),
                sys::YAML_ALIAS_EVENT => {
                    let name = c_string(data.alias.anchor).unwrap_or_default();
                    (Token::Alias(name), None)
                }
                sys::YAML_SCALAR_EVENT => {
                    let scalar = &data.scalar;
                    let bytes = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                    let token = Token::Scalar {
                        text: str::from_utf8(bytes).expect("the text and its escapes are UTF-8"),
                        style: match scalar.style {
                            sys::YAML_PLAIN_SCALAR_STYLE => Style::Plain,
                            sys::YAML_DOUBLE_QUOTED_SCALAR_STYLE => Style::DoubleQuoted,
                            _ => Style::Other,
                        },
                        tag: c_string(scalar.tag),
                    };
                    (token, c_string(scalar.anchor))
                }
                sys::YAML_SEQUENCE_START_EVENT => {
                    let is_flow = data.sequence_start.style == sys::YAML_FLOW_SEQUENCE_STYLE;
                    let anchor = c_string(data.sequence_start.anchor);
                    (Token::List { is_flow }, anchor)
                }
                sys::YAML_MAPPING_START_EVENT => {
                    let is_flow = data.mapping_start.style == sys::YAML_FLOW_MAPPING_STYLE;
                    let anchor = c_string(data.mapping_start.anchor);
                    (Token::Mapping { is_flow }, anchor)
                }
                sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => (Token::End, None),
                _ => (Token::StreamEnd, None),
            }
        }
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the parser filled the event, and no token borrows from it any more.
        unsafe { sys::yaml_event_delete(&raw mut self.0) }
    }
}

/// Empty if it is not UTF-8, which `%` escapes in a tag can cause.
///
/// # Safety
///
/// `start` is null, or points to bytes that end with a zero and live for `'a`.
unsafe fn c_string<'a>(start: *const u8) -> Option<&'a str> {
    // SAFETY: as the caller promises.
    let text = (!start.is_null()).then(|| unsafe { CStr::from_ptr(start.cast()) })?;
    Some(text.to_str().unwrap_or_default())
}
