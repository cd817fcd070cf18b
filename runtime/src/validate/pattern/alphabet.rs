//! Shrinks a pattern's Unicode classes.
//!
//! `[\p{L}\p{N}]{1,256}` compiles to many megabytes, though it tells only two sorts of character
//! apart. So one character stands in for each sort, in the pattern and in the text.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

/// A class with no more ranges than this costs little as it is.
const SMALL_CLASS: usize = 32;
/// Sorting the characters takes the product of the classes and their ranges.
const MAX_CLASSES: usize = 128;

/// ASCII stands for itself.
#[derive(Default)]
pub(super) struct Alphabet {
    /// The first character of each run, and what stands for the run. With none, nothing changes.
    runs: Vec<(char, char)>,
}

impl Alphabet {
    /// The pattern's alphabet, and the pattern rewritten for it. `None` if that gains nothing.
    pub(super) fn of(pattern: &Hir) -> Option<(Self, Hir)> {
        let (mut classes, mut literals) = (Vec::new(), BTreeSet::new());
        gather(pattern, &mut classes, &mut literals)?;
        (classes.iter()).find(|class| class.ranges().len() > SMALL_CLASS)?;

        let ranges = classes.iter().flat_map(|class| class.iter());
        let ranges = ranges.map(|range| (range.start(), range.end()));
        let ends = (ranges.chain(literals.iter().map(|c| (*c, *c))))
            .flat_map(|(start, end)| [Some(start), (end..=char::MAX).nth(1)]);
        let starts = ends.flatten().chain(['\u{80}']).filter(|c| !c.is_ascii());
        let mut by_sort = HashMap::new();
        let run = |start: char| {
            let memberships: Vec<_> = classes.iter().map(|class| has(class, start)).collect();
            let sort = (memberships, literals.get(&start));
            (start, *by_sort.entry(sort).or_insert(start))
        };
        let runs = BTreeSet::from_iter(starts).into_iter().map(run).collect();

        let stand_ins = by_sort.into_values().map(|c| ClassUnicodeRange::new(c, c));
        let letters = ClassUnicode::new(stand_ins.chain([ClassUnicodeRange::new('\0', '\x7f')]));
        Some((Self { runs }, restrict(pattern, &letters)))
    }

    /// The text in this alphabet, character for character.
    pub(super) fn spell<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.runs.is_empty() || text.is_ascii() {
            return text.into();
        }
        let stand_in = |c: char| {
            let after = self.runs.partition_point(|(start, _)| *start <= c);
            after.checked_sub(1).map_or(c, |run| self.runs[run].1)
        };
        text.chars().map(stand_in).collect()
    }
}

fn gather<'a>(
    pattern: &'a Hir,
    classes: &mut Vec<&'a ClassUnicode>,
    literals: &mut BTreeSet<char>,
) -> Option<()> {
    match pattern.kind() {
        HirKind::Literal(literal) => literals.extend(str::from_utf8(&literal.0).ok()?.chars()),
        HirKind::Class(Class::Unicode(class)) if !classes.contains(&class) => classes.push(class),
        other => (other.subs().iter()).try_for_each(|inner| gather(inner, classes, literals))?,
    }
    (classes.len() <= MAX_CLASSES).then_some(())
}

fn has(class: &ClassUnicode, c: char) -> bool {
    let index = class.ranges().partition_point(|range| range.end() < c);
    (class.ranges().get(index)).is_some_and(|range| range.start() <= c)
}

fn restrict(pattern: &Hir, letters: &ClassUnicode) -> Hir {
    let each = |parts: &[Hir]| parts.iter().map(|part| restrict(part, letters)).collect();
    match pattern.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut class = class.clone();
            class.intersect(letters);
            Hir::class(Class::Unicode(class))
        }
        HirKind::Repetition(repetition) => Hir::repetition(Repetition {
            sub: Box::new(restrict(&repetition.sub, letters)),
            ..*repetition
        }),
        HirKind::Capture(capture) => restrict(&capture.sub, letters),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        _ => pattern.clone(),
    }
}
