//! How the server finds the node of the schema that gives a value's size.

use std::cell::RefCell;
use std::rc::Rc;

use crate::validate::cel::admission::declared::{Declared, Form, KEY};

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Field(&'a str),
    /// A list's items, or a map's values.
    Element,
    Key,
}

/// The steps by which an expression reached a value.
///
/// The server keeps them in a Go slice, and appends without copying it. So where the slice has room,
/// a later step overwrites an earlier one from the same place. That changes which size a loop is
/// charged for.
#[derive(Clone, Default)]
pub(super) struct Trail<'a> {
    shared: Rc<RefCell<Vec<Step<'a>>>>,
    length: usize,
}

impl<'a> Trail<'a> {
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The same steps, shared with no other trail.
    pub fn copied(&self) -> Self {
        let steps = self.shared.borrow()[..self.length].to_vec();
        Self {
            shared: Rc::new(steps.into()),
            length: self.length,
        }
    }

    pub fn then(&self, step: Step<'a>) -> Self {
        // A slice's room doubles whenever it is full.
        let shared = match self.is_empty() || self.length.is_power_of_two() {
            true => self.copied().shared,
            false => self.shared.clone(),
        };
        let mut steps = shared.borrow_mut();
        match steps.get_mut(self.length) {
            Some(taken) => *taken = step,
            None => steps.push(step),
        }
        drop(steps);
        Self {
            shared,
            length: self.length + 1,
        }
    }

    /// The server takes the first step for `self`, whatever it is.
    pub fn end<'d>(&self, this: &'d Declared) -> Option<&'d Declared> {
        let steps = self.shared.borrow();
        steps[..self.length]
            .get(1..)?
            .iter()
            .try_fold(this, |node, step| match step {
                Step::Field(name) => node.field(name),
                Step::Element => node.element(),
                Step::Key => matches!(node.form, Form::Map(_)).then_some(&KEY),
            })
    }
}
