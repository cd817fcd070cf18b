// A reference's empty `name` is left out, unless `object!` says with `keeps` that the schema
// requires it.

use super::layout::{is_same, Kept};
use super::wire::{Fields, Object, View};

impl Kept {
    /// Shows an object's fields as they are to be written.
    #[inline]
    pub fn show(&self, object: &dyn Object, to: &mut dyn Fields) {
        let layout = object.layout();
        object.fields(&mut |fields: &[View<'_>]| {
            let (mut shown, mut index) = (fields.to_vec(), 0);
            while index < layout.count() {
                shown.as_mut_slice()[index] = self.field(layout.words[index], &fields[index]);
                index += 1;
            }
            to.take(layout, &shown);
        });
    }

    /// What to write for the field of this name.
    #[inline]
    pub fn field<'a>(&self, name: &str, view: &'a View<'a>) -> View<'a> {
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
