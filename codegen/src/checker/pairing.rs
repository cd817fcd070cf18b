//! Decides which old file each new file succeeds, among the files that have one object.
//!
//! A repository may have that object once for each cluster, and then only the paths can tell.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::source::discover::File;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Predecessor {
    /// The index of an old file.
    Is(usize),
    /// Several are as likely.
    Unclear,
}

/// An answer for each of `new`. One with none is a new object.
pub(super) fn pair(old: &[&File], new: &[&File]) -> Vec<Option<Predecessor>> {
    if let ([_], [_]) = (old, new) {
        return vec![Some(Predecessor::Is(0))];
    }
    let mut pairing = Pairing {
        old,
        new,
        is_taken: vec![false; old.len()],
        answers: vec![None; new.len()],
    };
    // The old side may be a copy of the current folder, or of the input.
    pairing.round(
        |file| end(file.relative(), usize::MAX),
        |file| end(&file.path, usize::MAX),
        false,
    );
    pairing.round(
        |file| end(file.relative(), usize::MAX),
        |file| end(file.relative(), usize::MAX),
        false,
    );
    let longest = new.iter().map(|file| file.path.iter().count()).max();
    for names in (0..=longest.unwrap_or_default()).rev() {
        pairing.round(
            |file| end(&file.path, names),
            |file| end(&file.path, names),
            true,
        );
    }
    pairing.answers
}

struct Pairing<'a> {
    old: &'a [&'a File],
    new: &'a [&'a File],
    is_taken: Vec<bool>,
    answers: Vec<Option<Predecessor>>,
}

impl Pairing<'_> {
    /// Pairs the files that are left and have equal keys. With `is_final`, a tie stays one.
    fn round(
        &mut self,
        old_key: impl Fn(&File) -> PathBuf,
        new_key: impl Fn(&File) -> PathBuf,
        is_final: bool,
    ) {
        let mut groups = HashMap::<_, [Vec<usize>; 2]>::new();
        for index in (0..self.old.len()).filter(|index| !self.is_taken[*index]) {
            groups.entry(old_key(self.old[index])).or_default()[0].push(index);
        }
        for index in (0..self.new.len()).filter(|index| self.answers[*index].is_none()) {
            groups.entry(new_key(self.new[index])).or_default()[1].push(index);
        }
        for [old, new] in groups.into_values() {
            let answer = match (&old[..], &new[..]) {
                ([], _) | (_, []) => continue,
                ([one], [_]) => Predecessor::Is(*one),
                _ if !is_final => continue,
                // A file that was named, such as a cluster's export, has no place of its own.
                ([one], _) if self.old[*one].is_named() => Predecessor::Is(*one),
                _ => Predecessor::Unclear,
            };
            old.into_iter()
                .for_each(|index| self.is_taken[index] = true);
            new.into_iter()
                .for_each(|index| self.answers[index] = Some(answer));
        }
    }
}

/// The last few names of the path.
fn end(path: &Path, names: usize) -> PathBuf {
    let all = Vec::from_iter(path.components().filter(|name| *name != Component::CurDir));
    all[all.len().saturating_sub(names)..].iter().collect()
}
