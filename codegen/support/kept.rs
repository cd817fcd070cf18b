// A reference's empty `name` is left out, unless `object!` says with `keeps` that the schema
// requires it.

use super::layout::{is_same, Kept};
use super::wire::{show, Fields, Object, View, REST};

impl Kept {
    /// Shows an object's fields as they are to be written.
    #[inline]
    pub fn show(&self, object: &dyn Object, to: &mut dyn Fields) {
        let (layout, mut next) = (object.layout(), 0);
        // The object leaves out an empty name, so each field that it skips is looked at too.
        let mut show_up_to = |index: usize, field: &View<'_>| {
            while next < layout.count() && next <= index {
                let view = if next == index { field } else { &View::Absent };
                show(self.field(layout.words[next], view), next, to);
                next += 1;
            }
            if index == REST {
                show(*field, REST, to);
            }
        };
        object.fields(&mut show_up_to);
        show_up_to(REST, &View::Absent);
    }

    /// What to write for the field of this name.
    #[inline]
    fn field<'a>(&self, name: &str, view: &'a View<'a>) -> View<'a> {
        let mut fields = self.0;
        while let [(own, below), others @ ..] = fields {
            match (view, below.0) {
                _ if !is_same(own.as_bytes(), name.as_bytes()) => fields = others,
                (View::Absent, []) => return View::Str(""),
                _ => return view.keeping(below),
            }
        }
        *view
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn keeping(&'a self, kept: &'a Kept) -> Self {
        match self {
            View::List(_) | View::Map(_) | View::Object(_) if !kept.0.is_empty() => {
                View::Keeping(self, kept)
            }
            _ => *self,
        }
    }
}
