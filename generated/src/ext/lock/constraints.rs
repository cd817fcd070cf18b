//! Crossplane's version constraints, which are those of Go's Masterminds/semver, in the terms of
//! the crate semver.

use semver::{Comparator, Op, Version, VersionReq};

use super::UnmetReason;

const OPERATOR_CHARACTERS: [char; 6] = ['<', '>', '=', '!', '~', '^'];

/// One comparison, such as `>= 1.2`.
struct Term {
    /// `None` is any version.
    comparator: Option<Comparator>,
    is_negated: bool,
}

pub(super) fn check(constraints: &str, version: &str) -> Result<(), UnmetReason> {
    let fits = if is_digest(constraints) {
        constraints == version
    } else {
        let alternatives: Option<Vec<_>> = constraints.split("||").map(terms).collect();
        let alternatives = alternatives.ok_or(UnmetReason::InvalidConstraints)?;
        let version = parse_version(version).ok_or(UnmetReason::NotAVersion)?;
        alternatives.iter().any(|terms| all_hold(terms, &version))
    };
    fits.then_some(()).ok_or(UnmetReason::Mismatch)
}

fn is_digest(text: &str) -> bool {
    text.strip_prefix("sha256:")
        .is_some_and(|hex| hex.len() == 64 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// A tag may start with `v`, and may leave out the patch or the minor version.
fn parse_version(tag: &str) -> Option<Version> {
    let tag = tag.strip_prefix('v').unwrap_or(tag);
    let (numbers, suffix) = tag.split_at(tag.find(['-', '+']).unwrap_or(tag.len()));
    let zeros = ".0".repeat(2_usize.saturating_sub(numbers.matches('.').count()));
    format!("{numbers}{zeros}{suffix}").parse().ok()
}

/// Commas and spaces both mean "and".
fn terms(alternative: &str) -> Option<Vec<Term>> {
    let mut words = alternative
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .peekable();
    let mut terms = Vec::new();
    while let Some(word) = words.next() {
        let version = word.trim_start_matches(OPERATOR_CHARACTERS);
        let operator = &word[..word.len() - version.len()];
        if operator.is_empty() && words.next_if_eq(&"-").is_some() {
            terms.extend([term(">=", version)?, term("<=", words.next()?)?]);
        } else {
            terms.push(term(
                operator,
                if version.is_empty() {
                    words.next()?
                } else {
                    version
                },
            )?);
        }
    }
    Some(terms).filter(|terms| !terms.is_empty())
}

fn term(operator: &str, version: &str) -> Option<Term> {
    let spelling = match operator {
        // For the crate, no operator would mean `^`.
        "" | "!=" => "=",
        "=>" => ">=",
        "=<" => "<=",
        "~>" => "~",
        other => other,
    };
    let version = match version.strip_prefix('v').unwrap_or(version) {
        // The crate takes a pre-release only after three numbers, and people write `>=1.2-0`.
        version if version.contains('-') => parse_version(version)?.to_string(),
        version => version.to_owned(),
    };
    let is_any = version
        .split('.')
        .all(|part| matches!(part, "*" | "x" | "X"));
    let comparator = if is_any {
        None
    } else {
        Some(format!("{spelling}{version}").parse().ok()?)
    };
    Some(Term {
        comparator,
        is_negated: operator == "!=",
    })
}

fn all_hold(terms: &[Term], version: &Version) -> bool {
    let mut comparators = terms.iter().filter_map(|term| term.comparator.as_ref());
    if !version.pre.is_empty() && comparators.all(|comparator| comparator.pre.is_empty()) {
        return false;
    }
    // The crate would also want a pre-release of this very version to be named.
    let itself = Comparator {
        op: Op::Exact,
        major: version.major,
        minor: Some(version.minor),
        patch: Some(version.patch),
        pre: version.pre.clone(),
    };
    terms.iter().all(|term| {
        let comparators = term.comparator.iter().chain([&itself]).cloned().collect();
        VersionReq { comparators }.matches(version) != term.is_negated
    })
}
