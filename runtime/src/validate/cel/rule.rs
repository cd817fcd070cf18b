//! One entry of `x-kubernetes-validations`, and its verdict on a value.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crd2rs_schema::Segment;
use serde_json::Value as Json;

use super::budget::Budget;
use super::evaluate::Evaluation;
use super::fault::Fault;
use super::program::Program;
use super::shape::Shape;
use super::syntax::Failure;
use super::template;
use super::value::{Outcome, Val};
use crate::validate::message::Message;
use crate::validate::{Kubernetes, Path, Reason};

/// The server's limit for the result of a `messageExpression`.
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

/// Lets the rules of a schema share equal expressions.
#[derive(Default)]
pub(super) struct Programs {
    pub(super) kubernetes: Kubernetes,
    pub(super) by_source: HashMap<String, Arc<LazyProgram>>,
}

pub(super) struct LazyProgram {
    source: String,
    kubernetes: Kubernetes,
    compiled: OnceLock<Result<Program, String>>,
}

impl Programs {
    fn share(&mut self, source: &Json) -> Option<Arc<LazyProgram>> {
        let source = text(source)?;
        let program = self.by_source.entry(source.clone());
        let (kubernetes, compiled) = (self.kubernetes, OnceLock::new());
        Some(Arc::clone(program.or_insert_with(|| {
            Arc::new(LazyProgram {
                source,
                kubernetes,
                compiled,
            })
        })))
    }
}

impl LazyProgram {
    fn get(&self) -> Result<&Program, &String> {
        let compile = || {
            let program = Program::compile(&self.source).map_err(Failure::into_cause)?;
            match &program.newest_function {
                Some((minor, name)) if !self.kubernetes.is_at_least(*minor) => Err(format!(
                    "Kubernetes {} has no function `{name}`",
                    self.kubernetes
                )),
                _ => Ok(program),
            }
        };
        self.compiled.get_or_init(compile).as_ref()
    }
}

pub(super) struct Rule {
    program: Arc<LazyProgram>,
    message: Option<String>,
    message_program: Option<Arc<LazyProgram>>,
    field_path: String,
    pub(super) reason: Reason,
    is_old_self_optional: bool,
}

/// What `self` and `oldSelf` stand for.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) shape: &'a Shape,
    pub(super) value: &'a Json,
    pub(super) old: Option<&'a Json>,
}

pub(super) enum Verdict {
    Passes,
    Fails {
        is_transition: bool,
    },
    /// The server's evaluation ends in this error too.
    Breaks(Message),
    /// Why we cannot tell.
    Unknown(String),
}

impl Rule {
    pub(super) fn new(rule: &Json, programs: &mut Programs) -> Option<Self> {
        Some(Self {
            program: programs.share(&rule["rule"])?,
            message: text(&rule["message"]),
            message_program: programs.share(&rule["messageExpression"]),
            field_path: text(&rule["fieldPath"]).unwrap_or_default(),
            reason: match rule["reason"].as_str() {
                Some("FieldValueForbidden") => Reason::Forbidden,
                Some("FieldValueRequired") => Reason::Required,
                Some("FieldValueDuplicate") => Reason::Duplicate,
                _ => Reason::Invalid,
            },
            is_old_self_optional: rule["optionalOldSelf"] == true,
        })
    }

    pub(super) fn judge(&self, subject: Subject, budget: &mut Budget) -> Verdict {
        let unknown = |cause: &str| {
            Verdict::Unknown(format!(
                "rule not checked ({cause}): {}",
                self.program.source
            ))
        };
        let program = match self.program.get() {
            Ok(program) => program,
            Err(cause) => return unknown(cause),
        };
        let is_transition = program.uses_old_self;
        let old = match (subject.read_old(), self.is_old_self_optional) {
            (None, false) if is_transition => return Verdict::Passes,
            (old, false) => old,
            // An old value of the wrong type is still there.
            (old, true) => {
                let old = old.zip(subject.old);
                Some(Ok(Val::optional(
                    old.map(|(read, json)| read.unwrap_or(Val::Untyped(json))),
                )))
            }
        };
        let mut evaluation = Evaluation::new(Val::read(subject.value, subject.shape), old, budget);
        let cause = match evaluation.test(&program.root) {
            Ok(true) | Err(Fault::Placeholder) => return Verdict::Passes,
            Ok(false) => return Verdict::Fails { is_transition },
            Err(Fault::Error(cause)) => *cause,
            Err(Fault::TooCostly) => Message::new("cost limit exceeded"),
            Err(Fault::TooSlow) => return unknown("the object's rules take too long"),
            Err(Fault::Unsupported(cause)) => return unknown(&cause),
            Err(Fault::NoOverload)
                if evaluation.saw_dynamic || program.uses_dyn || subject.shape.is_dynamic =>
            {
                Message::new("no such overload")
            }
            // The server checked these types when it took the CRD, so it has an overload we lack.
            Err(Fault::NoOverload) => return unknown("no known overload takes these arguments"),
        };
        let name = self.message.as_ref().unwrap_or(&self.program.source);
        Verdict::Breaks(Message::new((cause, " evaluating rule: ", name)))
    }

    pub(super) fn fixed_message(&self) -> String {
        let fallback = || format!("failed rule: {}", self.program.source);
        self.message.clone().unwrap_or_else(fallback)
    }

    /// `None` where the server uses the fixed message. The error is a warning's text.
    pub(super) fn computed_message(
        &self,
        subject: Subject,
        budget: &mut Budget,
    ) -> Result<Option<Message>, String> {
        let Some(lazy) = &self.message_program else {
            return Ok(None);
        };
        let unknown =
            |cause: &String| format!("messageExpression not evaluated ({cause}): {}", lazy.source);
        let program = lazy.get().map_err(unknown)?;
        // Here the server never wraps `oldSelf` in an optional.
        let mut evaluation = Evaluation::new(
            Val::read(subject.value, subject.shape),
            subject.read_old(),
            budget,
        );
        match evaluation.value(&program.root) {
            Ok(Val::Str(message)) => {
                let message = message.trim();
                let fits =
                    (1..=MAX_MESSAGE_BYTES).contains(&message.len()) && !message.contains('\n');
                Ok(fits.then(|| template::message(message, &program.root, self.fixed_message())))
            }
            Err(Fault::Unsupported(cause)) => Err(unknown(&cause)),
            _ => Ok(None),
        }
    }

    /// Follows `fieldPath`, such as `.ports['a.b']`, from the rule's own place.
    pub(super) fn path(&self, mut path: Path, shape: &Shape) -> Path {
        let mut shape = Some(shape);
        let mut rest = self.field_path.as_str();
        while let Some((name, tail)) = first_step(rest) {
            let is_map = shape.is_some_and(|shape| !shape.has_fields());
            path = match (is_map, rest == self.field_path) {
                (false, _) => path.field(&name),
                (true, false) => path.then(Segment::Key(name.clone())),
                // The server spells this one `labels.[key]`.
                (true, true) => Path::spelled(
                    format!("{path}.[{name}]"),
                    path.exact().clone().then(Segment::Key(name.clone())),
                ),
            };
            shape = shape.and_then(|shape| shape.member(&name));
            rest = tail;
        }
        path
    }
}

impl<'a> Subject<'a> {
    fn read_old(self) -> Option<Outcome<'a>> {
        let old = self.old.filter(|old| !old.is_null())?;
        Some(Val::read(old, self.shape))
    }
}

fn text(json: &Json) -> Option<String> {
    let text = json.as_str()?.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

/// The first name of a `fieldPath`, and the rest.
pub(in crate::validate) fn first_step(path: &str) -> Option<(String, &str)> {
    if let Some(rest) = path.strip_prefix('.') {
        let (name, tail) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
        return Some((name.to_owned(), tail));
    }
    let mut characters = path.strip_prefix("['")?.chars();
    let mut name = String::new();
    loop {
        match characters.next()? {
            '\'' => return Some((name, characters.as_str().strip_prefix(']')?)),
            '\\' => {
                let index = "abfnrtv'\\".find(characters.next()?)?;
                name.push(b"\x07\x08\x0c\n\r\t\x0b'\\"[index].into());
            }
            character => name.push(character),
        }
    }
}
