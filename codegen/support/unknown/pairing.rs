// Finds which of the items that were read has become which of those that are written.

use super::index::{repeated, Index, NONE};
use super::print::Print;

/// The likeness of two items is from 0 to this.
const SAME: usize = 1000;
/// The likest pairs are made first, in rounds that lower the bar by this much.
const STEP: usize = 100;
/// A value that more items have is taken to be in all, which keeps the work linear.
const MANY: usize = 256;

/// For each new item, the position of its old one, or `NONE`.
pub fn pair(old: &[Print], new: &[Print], has_keys: bool) -> Vec<usize> {
    if has_keys {
        return attempt(old, new, Some(By::Key));
    } else if old.len() != new.len() {
        return attempt(old, new, None);
    }
    // The items were edited where they are, unless having moved explains more of their values.
    let edited = attempt(old, new, Some(By::Order));
    match unexplained(old, new, edited.as_slice()) {
        0 => edited,
        count => {
            let moved = attempt(old, new, None);
            if unexplained(old, new, moved.as_slice()) < count {
                moved
            } else {
                edited
            }
        }
    }
}

/// How many values the new items have that their old ones lack.
fn unexplained(old: &[Print], new: &[Print], of_new: &[usize]) -> usize {
    let (mut count, mut at) = (0, 0);
    while at < new.len() {
        let (mut known, mut values): (&[u64], &[u64]) = match of_new[at] {
            NONE => (&[], new[at].values.as_slice()),
            partner if old[partner].whole == new[at].whole => (&[], &[]),
            partner => (old[partner].values.as_slice(), new[at].values.as_slice()),
        };
        let mut index = Index::with_room_for(known.len());
        while let [value, others @ ..] = known {
            index.add(*value, at);
            known = others;
        }
        while let [value, others @ ..] = values {
            count += (index.find(*value).position == NONE) as usize;
            values = others;
        }
        at += 1;
    }
    count
}

/// Pairs the unchanged items, and then the `rest` in that way or else by their likeness.
fn attempt(old: &[Print], new: &[Print], rest: Option<By>) -> Vec<usize> {
    let (mut of_old, mut of_new) = (repeated(NONE, old.len()), repeated(NONE, new.len()));
    let mut pairing = Pairing {
        old,
        new,
        of_old: of_old.as_mut_slice(),
        of_new: of_new.as_mut_slice(),
    };
    pairing.in_place();
    pairing.by(By::Whole);
    match rest {
        Some(by) => pairing.by(by),
        None => pairing.by_likeness(),
    }
    of_new
}

enum By {
    Whole,
    Key,
    Order,
}

impl By {
    fn hash(&self, item: &Print) -> u64 {
        match self {
            By::Whole => item.whole,
            By::Key => item.key,
            By::Order => 0,
        }
    }
}

struct Pairing<'a> {
    old: &'a [Print],
    new: &'a [Print],
    of_old: &'a mut [usize],
    of_new: &'a mut [usize],
}

impl Pairing<'_> {
    fn join(&mut self, old: usize, new: usize) {
        self.of_old[old] = new;
        self.of_new[new] = old;
    }

    /// Pairs the unchanged start and end. Only their neighbours can tell equal items apart.
    fn in_place(&mut self) {
        let (mut start, mut old, mut new) = (0, self.old.len(), self.new.len());
        while start < old && start < new {
            if self.old[start].whole == self.new[start].whole {
                self.join(start, start);
                start += 1;
                continue;
            }
            (old, new) = (old - 1, new - 1);
            if self.old[old].whole == self.new[new].whole {
                self.join(old, new);
            } else {
                // One item may have moved from one end of the rest to the other.
                return match (old == new, self.old[old].whole == self.new[start].whole) {
                    (true, true) => self.join(old, start),
                    (true, _) if self.old[start].whole == self.new[new].whole => {
                        self.join(start, new)
                    }
                    _ => {}
                };
            }
        }
    }

    /// Pairs what is left, and has the same hash, in order.
    fn by(&mut self, by: By) {
        let (mut index, mut at) = (Index::with_room_for(self.old.len()), self.old.len());
        while at > 0 {
            at -= 1;
            if let (NONE, item) = (self.of_old[at], &self.old[at]) {
                index.add(by.hash(item), at);
            }
        }
        while at < self.new.len() {
            if let (NONE, item) = (self.of_new[at], &self.new[at]) {
                match index.take(by.hash(item)) {
                    NONE => {}
                    old => self.join(old, at),
                }
            }
            at += 1;
        }
    }

    fn by_likeness(&mut self) {
        let (mut holders, mut shared) = (self.holders(), repeated(0, self.new.len()));
        // An item's best likeness can only fall, so it waits until the bar is as low.
        let mut hopes = repeated(SAME, self.old.len());
        let (hopes, mut bar) = (hopes.as_mut_slice(), SAME + STEP);
        while bar > 0 {
            bar -= STEP;
            let mut old = 0;
            while old < hopes.len() {
                if self.of_old[old] == NONE && hopes[old] >= bar {
                    match self.likest(
                        self.old[old].values.as_slice(),
                        &mut holders,
                        shared.as_mut_slice(),
                    ) {
                        (new, likeness) if likeness > 0 && likeness >= bar => self.join(old, new),
                        (_, likeness) => hopes[old] = likeness,
                    }
                }
                old += 1;
            }
        }
    }

    /// The new items that are left, by each of their values.
    fn holders(&self) -> Index {
        let (mut count, mut at) = (0, 0);
        while at < self.new.len() {
            count += self.new[at].values.len();
            at += 1;
        }
        let mut holders = Index::with_room_for(count);
        while at > 0 {
            at -= 1;
            let mut values = self.new[at].values.as_slice();
            while let ([value, others @ ..], NONE) = (values, self.of_new[at]) {
                if holders.find(*value).position != at {
                    holders.add(*value, at);
                }
                values = others;
            }
        }
        holders
    }

    /// The new item that is most like the one with these values, and its likeness. One of the two
    /// must have at least half of the other's values. `shared` has a 0 for each new item, and is left so.
    fn likest(&self, own: &[u64], holders: &mut Index, shared: &mut [usize]) -> (usize, usize) {
        let (mut candidates, mut in_all, mut values) = (Vec::new(), 0, own);
        while let [value, others @ ..] = values {
            let mut entry = holders.find(*value);
            in_all += (entry.count > MANY) as usize;
            while let 1..=MANY = entry.count {
                candidates.push(entry.position);
                shared[entry.position] += 1;
                entry = holders.entry(entry.earlier);
            }
            values = others;
        }
        let (mut best, mut candidates) = ((NONE, 0), candidates.as_slice());
        while let &[new, ref others @ ..] = candidates {
            let (twice, size) = (2 * (shared[new] + in_all), self.new[new].values.len());
            let likeness = 1 + SAME * twice / (own.len() + size);
            if self.of_new[new] == NONE
                && (twice >= own.len() || twice >= size)
                && likeness > best.1
            {
                best = (new, likeness);
            }
            shared[new] = 0;
            candidates = others;
        }
        best
    }
}
