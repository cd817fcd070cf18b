//! Crossplane's version constraints, which are those of Go's Masterminds/semver. The ranges of the
//! crate semver differ from them at many edges, so only its versions are used.

use std::cmp::Ordering;

use semver::Version;

use super::{UnmetReason, version};

#[derive(Clone, Copy)]
enum Operator {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
    Tilde,
    Caret,
}

/// One comparison, such as `>= 1.2`.
struct Term {
    operator: Operator,
    bound: Version,
    /// How many of the bound's three numbers were written.
    given: usize,
}

pub(super) fn check(constraints: &str, version: &str) -> Result<(), UnmetReason> {
    let fits = if is_digest(constraints) {
        constraints == version
    } else {
        let alternatives: Option<Vec<_>> = constraints.split("||").map(terms).collect();
        let alternatives = alternatives.ok_or(UnmetReason::InvalidConstraints)?;
        let version = version::of_tag(version).ok_or(UnmetReason::NotAVersion)?;
        alternatives.iter().any(|terms| all_hold(terms, &version))
    };
    fits.then_some(()).ok_or(UnmetReason::Mismatch)
}

fn is_digest(text: &str) -> bool {
    text.strip_prefix("sha256:")
        .is_some_and(|hex| hex.len() == 64 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// Commas and spaces both mean "and".
fn terms(alternative: &str) -> Option<Vec<Term>> {
    let mut terms = Vec::new();
    for piece in alternative.split(',') {
        let words = Vec::from_iter(piece.split_ascii_whitespace());
        if words.is_empty() {
            return None;
        }
        let mut rest = words.as_slice();
        // After any other term, a range needs a comma.
        while let [low, "-", high, after @ ..] = rest {
            terms.extend([Term::new(">=", low)?, Term::new("<=", high)?]);
            rest = after;
        }
        let mut rest = rest.iter();
        while let Some(word) = rest.next() {
            let bound = word.trim_start_matches(['<', '>', '=', '!', '~', '^']);
            let operator = &word[..word.len() - bound.len()];
            let bound = if bound.is_empty() {
                rest.next()?
            } else {
                bound
            };
            terms.push(Term::new(operator, bound)?);
        }
    }
    Some(terms)
}

fn all_hold(terms: &[Term], version: &Version) -> bool {
    let takes_pre_releases = terms.iter().any(|term| !term.bound.pre.is_empty());
    (version.pre.is_empty() || takes_pre_releases) && terms.iter().all(|term| term.holds(version))
}

impl Term {
    fn new(operator: &str, bound: &str) -> Option<Self> {
        let operator = match operator {
            "" | "=" => Operator::Equal,
            "!=" => Operator::Unequal,
            "<" => Operator::Below,
            "<=" | "=<" => Operator::AtMost,
            ">" => Operator::Above,
            ">=" | "=>" => Operator::AtLeast,
            "~" | "~>" => Operator::Tilde,
            "^" => Operator::Caret,
            _ => return None,
        };
        let (bound, given) = version::of_bound(bound)?;
        Some(Self {
            operator,
            bound,
            given,
        })
    }

    fn holds(&self, version: &Version) -> bool {
        let (own, bound) = (numbers(version), numbers(&self.bound));
        let whole = version.cmp_precedence(&self.bound);
        let first = |count: usize| -> Ordering { own[..count].cmp(&bound[..count]) };
        let keeps = |count| whole.is_ge() && first(count).is_eq();
        match (self.operator, self.given) {
            (Operator::Below, _) => whole.is_lt(),
            (Operator::AtLeast, _) => whole.is_ge(),
            (Operator::Equal, 3) => whole.is_eq(),
            (Operator::Tilde, 3) if bound == [0; 3] => whole.is_ge(),
            (Operator::Equal | Operator::Tilde, given) => keeps(given.min(2)),
            // From here on, `*` stands for 0.0.0.
            (Operator::Unequal, 1) => first(1).is_ne(),
            (Operator::Unequal, 2) => first(2).is_ne() || version.pre != self.bound.pre,
            (Operator::Unequal, _) => whole.is_ne(),
            (Operator::Above, given @ (1 | 2)) => first(given).is_gt(),
            (Operator::Above, _) => whole.is_gt(),
            (Operator::AtMost, 1) => first(1).is_le(),
            (Operator::AtMost, 3) => whole.is_le(),
            (Operator::AtMost, _) => first(2).is_le(),
            (Operator::Caret, given) => {
                let is_last_kept = |&count: &usize| bound[count - 1] > 0 || count == given;
                keeps((1..3).find(is_last_kept).unwrap_or(3))
            }
        }
    }
}

fn numbers(version: &Version) -> [u64; 3] {
    [version.major, version.minor, version.patch]
}
