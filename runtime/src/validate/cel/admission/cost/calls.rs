//! What one call costs, apart from its operands.

use super::extent::{Size, UNKNOWN, scaled, sum};
use crate::validate::Kubernetes;
use crate::validate::cel::admission::signatures::{Cost, Overload};
use crate::validate::cel::admission::term::Term;

pub(super) const LIST_COST: u64 = 10;
const PER_CHARACTER: f64 = 0.1;
const PER_PATTERN_CHARACTER: f64 = 0.25;

/// The sizes that the cost of a call depends on. A method's receiver is the first operand.
pub(super) struct Operands<'t, 'a> {
    pub terms: &'t [Term<'a>],
    pub sizes: &'t [Option<Size>],
    /// Gives the size of the first operand's items.
    pub item_size: &'t dyn Fn() -> u64,
}

fn reading(characters: u64) -> u64 {
    scaled(characters, PER_CHARACTER)
}

/// The cost, and the size of the result where that is known.
pub(super) fn price(
    overload: &Overload,
    operands: &Operands,
    kubernetes: Kubernetes,
) -> (u64, Option<Size>) {
    let size = |index| operands.size(index);
    let (first, second) = (size(0).most, size(1).most);
    let running =
        || reading(first.saturating_add(1)).saturating_mul(scaled(second, PER_PATTERN_CHARACTER));
    let making = |items, factor| {
        (
            sum([scaled(items, factor), 1, LIST_COST]),
            Some(Size::up_to(items)),
        )
    };
    let if_text = || {
        if overload.operands[1].name() == "string" {
            reading(second)
        } else {
            0
        }
    };
    let squared = || size(operands.terms.len() - 1).most.saturating_pow(2);
    let cost = match overload.cost {
        Cost::Unit | Cost::Index => 1,
        Cost::Free => 0,
        Cost::Equality => operands.equality(),
        Cost::Comparison => reading(first.min(second)),
        Cost::Search => scaled(second, 1.0),
        Cost::Scan => reading(first),
        Cost::ScanTwice => scaled(first, 2.0 * PER_CHARACTER),
        Cost::Substring => reading(first).saturating_mul(reading(second)),
        Cost::Affix => reading(second),
        Cost::GlobalMatch if !kubernetes.is_at_least(37) => 1,
        Cost::Match | Cost::GlobalMatch => running(),
        Cost::Traversal => operands.traversal().unwrap_or(reading(first)),
        Cost::Inclusion => operands.traversal().unwrap_or(first),
        Cost::Pairs => sum([scaled(first.saturating_mul(second), 1.0), 1]),
        Cost::PairsTwice => sum([scaled(first.saturating_mul(second), 2.0), 1]),
        Cost::ContainsIp => sum([4, if_text()]),
        Cost::ContainsCidr => sum([7, if_text()]),
        Cost::Validation => scaled(reading(second), 128.0 * PER_PATTERN_CHARACTER),
        Cost::Choice => return (0, Some(size(1).or(size(2)))),
        Cost::SameSize => return (1, operands.sizes[0]),
        Cost::Append => return (1, Some(size(0).plus(size(1)))),
        Cost::Concatenation => return (reading(sum([first, second])), Some(size(0).plus(size(1)))),
        Cost::Rewrite => return (reading(first), Some(size(0))),
        Cost::Encoding => return (reading(first), Some(Size::up_to(first.saturating_mul(4)))),
        Cost::Quotation => return (reading(first), Some(Size::up_to(sum([first, first, 2])))),
        Cost::Find => return (running(), Some(Size::up_to(first))),
        Cost::Replacement => {
            return (
                scaled(first, 2.0 * PER_CHARACTER),
                Some(operands.replaced()),
            );
        }
        Cost::Split => {
            // A negative count wraps around on the server too.
            let count = operands
                .terms
                .get(2)
                .and_then(Term::integer)
                .map_or(first, |count| count as u64);
            return (scaled(first, 2.0 * PER_CHARACTER), Some(Size::up_to(count)));
        }
        Cost::Join => {
            return (
                reading(operands.joined()),
                Some(Size::up_to(operands.joined())),
            );
        }
        Cost::Range => return making(operands.count(0, UNKNOWN), 1.0),
        Cost::Slice => {
            return making(
                operands.count(2, first).wrapping_sub(operands.count(1, 0)),
                1.0,
            );
        }
        Cost::Copy if operands.terms.len() == 1 => return making(first, 1.0),
        Cost::Copy => return making(first, operands.count(1, UNKNOWN) as f64),
        Cost::Sort => return making(squared(), 2.0),
        Cost::TextSort => return making(squared(), 2.0 + PER_CHARACTER),
    };
    (cost, None)
}

impl Operands<'_, '_> {
    fn size(&self, index: usize) -> Size {
        self.sizes
            .get(index)
            .copied()
            .flatten()
            .unwrap_or(Size::up_to(UNKNOWN))
    }

    /// An operand that is written out as an integer.
    fn count(&self, index: usize, otherwise: u64) -> u64 {
        self.terms[index]
            .integer()
            .map_or(otherwise, |count| count.try_into().unwrap_or_default())
    }

    fn equality(&self) -> u64 {
        let [left, right] = [0, 1].map(|index| self.terms[index].ty.name());
        match if left == right { left } else { "" } {
            "Quantity" | "Semver" | "net.CIDR" | "net.IP" => 1,
            "Format" => reading(64),
            "URL" => reading(self.sizes[1].map_or(1, |size| size.most)),
            _ => reading(self.size(0).most.min(self.size(1).most)),
        }
    }

    /// `None` if the first operand is not known to be a list.
    fn traversal(&self) -> Option<u64> {
        let each = match self.terms[0].ty.parameters().first()?.name() {
            "bytes" | "string" => sum([1, reading((self.item_size)())]),
            _ => 1,
        };
        Some(self.size(0).most.saturating_mul(each))
    }

    fn replaced(&self) -> Size {
        let (text, sought, replacement) =
            (self.size(0).most, self.size(1).least, self.size(2).most);
        Size::up_to(match sought {
            0 => sum([text.saturating_add(1).saturating_mul(replacement), text]),
            _ if replacement <= sought => text,
            _ => text.div_ceil(sought).saturating_mul(replacement),
        })
    }

    fn joined(&self) -> u64 {
        let count = self.size(0).most;
        let item = self.terms[0]
            .ty
            .parameters()
            .first()
            .map_or(0, |_| (self.item_size)());
        let separator = self.terms.get(1).map_or(0, |_| self.size(1).most);
        sum([
            count.saturating_mul(item),
            count.saturating_sub(1).saturating_mul(separator),
        ])
    }
}
