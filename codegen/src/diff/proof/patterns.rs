//! Makes texts that are likely to match a pattern. The validator decides whether they do.

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

/// Counted repetitions multiply.
const LONGEST: usize = 1 << 17;

pub(super) struct Texts(Hir);

impl Texts {
    pub fn new(pattern: &str) -> Option<Self> {
        regex_syntax::parse(pattern).ok().map(Self)
    }

    /// A text of `length` characters, if the pattern stretches that far. The seed 0 gives the plainest.
    pub fn make(&self, length: usize, seed: u64) -> String {
        let run = |spare| {
            let mut maker = Maker {
                text: String::new(),
                rng: Rng::with_seed(seed),
                is_plain: seed == 0,
                spare,
            };
            maker.add(&self.0);
            maker.text
        };
        run(length.saturating_sub(run(0).chars().count()))
    }
}

struct Maker {
    text: String,
    rng: Rng,
    is_plain: bool,
    /// How many characters the repetitions are still to add.
    spare: usize,
}

impl Maker {
    fn pick(&mut self, count: usize) -> usize {
        if self.is_plain {
            0
        } else {
            self.rng.usize(..count)
        }
    }

    fn add(&mut self, hir: &Hir) {
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text.push_str(&String::from_utf8_lossy(&literal.0)),
            HirKind::Class(class) => self.add_one_of(class),
            HirKind::Capture(capture) => self.add(&capture.sub),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.add(part)),
            HirKind::Alternation(choices) => {
                let index = self.pick(choices.len());
                self.add(&choices[index]);
            }
            HirKind::Repetition(repetition) => {
                for count in 0..repetition.max.unwrap_or(u32::MAX) {
                    let (before, is_spare) = (self.text.len(), count >= repetition.min);
                    // Now and then it leaves the rest to a later repetition.
                    if before > LONGEST
                        || (is_spare && (self.spare == 0 || (self.spare < 16 && self.pick(4) == 3)))
                    {
                        break;
                    }
                    let least = repetition.sub.properties().minimum_len().unwrap_or(0);
                    self.spare = self.spare.saturating_sub(if is_spare { least } else { 0 });
                    self.add(&repetition.sub);
                    if self.text.len() == before {
                        break;
                    }
                }
            }
        }
    }

    fn add_one_of(&mut self, class: &Class) {
        let ranges: Vec<_> = match class {
            Class::Unicode(class) => class
                .iter()
                .map(|range| range.start()..=range.end())
                .collect(),
            Class::Bytes(class) => class
                .iter()
                .map(|range| range.start().into()..=range.end().into())
                .collect(),
        };
        let readable = "a1A0z9Z-_./:@*+=, !#$%&()<>?[]^{|}~é"
            .chars()
            .chain('2'..='y');
        let mut choices = Vec::from_iter(
            readable.filter(|c| ranges.iter().take(8).any(|range| range.contains(c))),
        );
        choices.extend(
            ranges
                .first()
                .filter(|_| choices.is_empty())
                .map(|range| *range.start()),
        );
        if !choices.is_empty() {
            // The first few are the ones that patterns tell apart.
            let count = if self.pick(2) == 0 {
                choices.len().min(10)
            } else {
                choices.len()
            };
            let index = self.pick(count);
            self.text.push(choices[index]);
        }
    }
}
