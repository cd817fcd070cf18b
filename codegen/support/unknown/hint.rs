// What a kind's schema says of the identity of its objects. The types cannot say it, since two uses
// of one type may have other keys.

use super::super::parts::{each_part, Form};
use super::super::wire::View;

/// The place of the whole object.
pub const ROOT: &str = "/$";

/// It holds for the objects whose place ends with the text. Those with one text stand together.
pub struct Hint(pub &'static str, pub Role, pub &'static [&'static str]);

pub enum Role {
    /// The words are the keys of a list, each followed by its default.
    Keys,
    /// The words are the branches of a union.
    Union,
}

/// The place of the part with this key, in a value of this form.
pub fn inside(place: &str, form: Form, key: &str) -> String {
    let mut place = String::from(place);
    match form {
        Form::Single | Form::List => {}
        Form::Map => place.push_str("/*"),
        Form::Object => {
            place.push('/');
            place.push_str(key);
        }
    }
    place
}

pub fn at(all: &'static [Hint], place: &str) -> &'static [Hint] {
    let mut start = 0;
    while start < all.len() && !place.ends_with(all[start].0) {
        start += 1;
    }
    let mut end = start;
    while end < all.len() && *all[end].0 == *all[start].0 {
        end += 1;
    }
    &all[start..end]
}

/// A bit for each of the first 64 hints that is a union in which `holder` has a branch.
pub fn chosen_unions(hints: &[Hint], holder: &View<'_>) -> u64 {
    let mut chosen = 0;
    each_part(holder, &mut |key: &str, value: &View<'_>| {
        let mut index = 0;
        while index < hints.len() && index < 64 && !matches!(value, View::Null) {
            let (role, mut words) = (&hints[index].1, hints[index].2);
            while let (Role::Union, [word, others @ ..]) = (role, words) {
                chosen |= ((**word == *key) as u64) << index;
                words = others;
            }
            index += 1;
        }
    });
    chosen
}
