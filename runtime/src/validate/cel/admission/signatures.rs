//! Reads `signatures.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ty::Ty;

/// How many type variables a signature may have.
pub(super) const VARIABLES: usize = 2;

/// By the name, with its dot if it is a method's.
static OVERLOADS: LazyLock<HashMap<&str, Vec<Overload>>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<_>>::new();
    let lines = include_str!("signatures.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (line, choices) = line.split_once(" $=").unwrap_or((line, "dyn"));
        let (names, signature) = line.split_once(" (").expect("a line has operands");
        for name in names.split(',') {
            let overloads = choices
                .split('|')
                .map(|choice| Overload::parse(signature, choice));
            all.entry(name).or_default().extend(overloads);
        }
    }
    all
});

pub(super) struct Overload {
    pub operands: Vec<Ty<'static>>,
    pub result: Ty<'static>,
    pub cost: Cost,
}

/// How the cost of a call, and the size of its result, follow from the sizes of its operands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cost {
    /// It costs 1.
    Unit,
    /// Only its operands cost something.
    Free,
    /// Only one of its two branches runs.
    Choice,
    /// A comparison that is cheaper for Kubernetes' own types.
    Equality,
    /// It reads the shorter operand.
    Comparison,
    /// It copies both texts.
    Concatenation,
    /// It joins two lists without copying them.
    Append,
    /// It takes one element.
    Index,
    /// It looks at each item of the second operand.
    Search,
    /// It hands its operand on.
    SameSize,
    /// It reads the first operand.
    Scan,
    /// It reads the first operand twice.
    ScanTwice,
    /// It reads the first operand, and gives a text that is no longer.
    Rewrite,
    /// It gives up to four bytes for each character.
    Encoding,
    /// It may escape each character.
    Quotation,
    /// It may compare each place of one text with all of the other.
    Substring,
    /// It reads the second operand.
    Affix,
    /// It runs a pattern.
    Match,
    /// It runs a pattern, which older servers do not charge for.
    GlobalMatch,
    /// It runs a pattern, and gives part of the text.
    Find,
    /// It gives a text that may be longer.
    Replacement,
    /// It gives up to one item for each character.
    Split,
    /// It writes each item, and each separator.
    Join,
    /// It reads each item of a list, or else a text.
    Traversal,
    /// A traversal that takes any value for a list.
    Inclusion,
    /// It compares each item of one list with each of the other.
    Pairs,
    /// It does so in both directions.
    PairsTwice,
    /// It makes a list of a given length.
    Range,
    /// It makes a list between two indices.
    Slice,
    /// It copies a list, once for each level that is given.
    Copy,
    /// It compares each pair of the last operand's items.
    Sort,
    /// A sort whose comparisons read text.
    TextSort,
    /// It compares two addresses, and may have to read one.
    ContainsIp,
    /// It compares two ranges, and may have to read one.
    ContainsCidr,
    /// It runs the largest pattern that a format may have.
    Validation,
}

/// There are none for a name that no function or method has.
pub(super) fn overloads(name: &str, is_method: bool) -> &'static [Overload] {
    let dot = if is_method { "." } else { "" };
    OVERLOADS
        .get(&*format!("{dot}{name}"))
        .map_or(&[], Vec::as_slice)
}

/// Each function and method that a rule can spell.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let names = OVERLOADS.keys().map(|name| name.trim_start_matches('.'));
    names.filter(|name| name.starts_with(char::is_alphabetic))
}

impl Overload {
    fn parse(signature: &'static str, choice: &'static str) -> Self {
        let (operands, rest) = signature.split_once(") ").expect("a line has a result");
        let (result, cost) = rest.split_once(' ').unwrap_or((rest, "unit"));
        Self {
            operands: operands
                .split_whitespace()
                .map(|text| ty(text, choice))
                .collect(),
            result: ty(result, choice),
            cost: match cost {
                "unit" => Cost::Unit,
                "free" => Cost::Free,
                "choice" => Cost::Choice,
                "equality" => Cost::Equality,
                "comparison" => Cost::Comparison,
                "concatenation" => Cost::Concatenation,
                "append" => Cost::Append,
                "index" => Cost::Index,
                "search" => Cost::Search,
                "same-size" => Cost::SameSize,
                "scan" => Cost::Scan,
                "scan-twice" => Cost::ScanTwice,
                "rewrite" => Cost::Rewrite,
                "encoding" => Cost::Encoding,
                "quotation" => Cost::Quotation,
                "substring" => Cost::Substring,
                "affix" => Cost::Affix,
                "match" => Cost::Match,
                "global-match" => Cost::GlobalMatch,
                "find" => Cost::Find,
                "replacement" => Cost::Replacement,
                "split" => Cost::Split,
                "join" => Cost::Join,
                "traversal" => Cost::Traversal,
                "inclusion" => Cost::Inclusion,
                "pairs" => Cost::Pairs,
                "pairs-twice" => Cost::PairsTwice,
                "range" => Cost::Range,
                "slice" => Cost::Slice,
                "copy" => Cost::Copy,
                "sort" => Cost::Sort,
                "text-sort" => Cost::TextSort,
                "contains-ip" => Cost::ContainsIp,
                "contains-cidr" => Cost::ContainsCidr,
                "validation" => Cost::Validation,
                _ => unreachable!("the table names a cost"),
            },
        }
    }
}

fn ty(text: &'static str, choice: &'static str) -> Ty<'static> {
    match (
        text,
        text.strip_suffix('>').and_then(|text| text.split_once('<')),
    ) {
        ("$", _) => ty(choice, choice),
        ("A", _) => Ty::Variable(0),
        ("B", _) => Ty::Variable(1),
        ("dyn", _) => Ty::Dyn,
        // No key has parameters of its own.
        (_, Some(("map", inner))) => Ty::Named(
            "map",
            inner.splitn(2, ',').map(|text| ty(text, choice)).collect(),
        ),
        (_, Some((name, inner))) => ty(inner, choice).within(name),
        (_, None) => Ty::plain(text),
    }
}

#[test]
fn each_function_can_be_evaluated_too() {
    let is_evaluated = |name| crate::validate::cel::library::find(name).is_some();
    let others = std::collections::BTreeSet::from_iter(names().filter(|name| !is_evaluated(name)));
    // These two leave an operand alone, so they are no plain calls.
    assert_eq!(others, ["or", "orValue"].into());
}
