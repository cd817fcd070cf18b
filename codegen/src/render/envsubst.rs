//! The shell-like `${VARIABLE}` expressions that Flux fills in.

use crate::text::FILE_BYTES;

const UNKNOWN: &str = "⟦$";
/// How deep expressions may be inside each other.
const DEPTH: usize = 32;
/// The longer of two that start alike comes first.
const OPERATORS: [&str; 18] = [
    ":=", ":-", ":?", ":+", "=", ":", ",,", ",", "^^", "^", "//", "/#", "/%", "/", "##", "#", "%%",
    "%",
];

/// What stands for a value that only the cluster has.
pub(super) fn unknown(name: &str) -> String {
    format!("{UNKNOWN}{name}⟧")
}

/// Whether the text holds a value that only the cluster has.
pub(crate) fn is_unknown(text: &str) -> bool {
    !text.is_ascii() && text.contains(UNKNOWN)
}

pub(super) fn is_name(name: &str) -> bool {
    !name.starts_with(|c: char| c.is_ascii_digit())
        && !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// An expression that cannot be read.
#[derive(Debug)]
pub(super) struct Fault {
    /// Its `${` and its name. What follows may be a secret.
    pub start: String,
}

/// It gets a variable's name, and whether the expression has a default.
type Lookup<'a> = &'a mut dyn FnMut(&str, bool) -> String;

pub(super) fn expand(text: &str, lookup: Lookup) -> Result<String, Fault> {
    Reader {
        rest: text,
        lookup,
        depth: 0,
    }
    .until(&[], &["$$"])
}

struct Reader<'a, 'l> {
    rest: &'a str,
    lookup: Lookup<'l>,
    depth: usize,
}

impl Reader<'_, '_> {
    fn take(&mut self, mark: &str) -> bool {
        self.rest
            .strip_prefix(mark)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Each of `escapes` stands for its second character.
    fn until(&mut self, ends: &[char], escapes: &[&str]) -> Result<String, Fault> {
        let mut filled = String::new();
        while let Some(next) = self.rest.chars().next().filter(|next| !ends.contains(next)) {
            if let Some(escape) = escapes.iter().find(|escape| self.take(escape)) {
                filled.push_str(&escape[1..]);
            } else if self.take("${") {
                filled += &self.expression(filled.len())?;
            } else {
                filled.push(next);
                self.rest = &self.rest[next.len_utf8()..];
            }
        }
        Ok(filled)
    }

    fn expression(&mut self, filled: usize) -> Result<String, Fault> {
        let is_length = self.take("#");
        let (name, rest) = self.rest.split_at(
            self.rest
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap_or(self.rest.len()),
        );
        let fault = || Fault {
            start: format!("${{{name}"),
        };
        if name.is_empty() || self.depth == DEPTH || filled > FILE_BYTES {
            return Err(fault());
        }
        (self.rest, self.depth) = (rest, self.depth + 1);
        let operator = OPERATORS
            .into_iter()
            .find(|operator| !is_length && self.take(operator))
            .unwrap_or_default();
        let escapes = ["$$", r"\/", r"\\"];
        let (first, second) = match operator {
            "" | "," | ",," | "^" | "^^" => Default::default(),
            ":" => (
                self.until(&[':', '}'], &[])?,
                self.take(":")
                    .then(|| self.until(&['}'], &[]))
                    .transpose()?,
            ),
            "/" | "//" | "/#" | "/%" => {
                let pattern = self.until(&['/'], &escapes)?;
                self.take("/").then_some(()).ok_or_else(fault)?;
                (
                    pattern,
                    Some(self.until(&['}'], &escapes)?).filter(|text| !text.is_empty()),
                )
            }
            _ => (self.until(&['}'], &[])?, None),
        };
        self.take("}").then_some(()).ok_or_else(fault)?;
        self.depth -= 1;
        let has_default = OPERATORS[..5].contains(&operator);
        Ok(match (self.lookup)(name, has_default) {
            value if is_unknown(&value) => value,
            value if is_length => value.len().to_string(),
            // Unlike a shell, Flux takes `:?` and `:+` for defaults too.
            value if has_default && value.is_empty() => first,
            value => changed(&value, operator, &first, second.as_deref()).unwrap_or(value),
        })
    }
}

/// `None` where the value stays as it is.
fn changed(value: &str, operator: &str, first: &str, second: Option<&str>) -> Option<String> {
    let (initial, rest) = value.split_at(value.chars().next().map_or(0, char::len_utf8));
    Some(match operator {
        "," => initial.to_lowercase() + rest,
        ",," => value.to_lowercase(),
        "^" => initial.to_uppercase() + rest,
        "^^" => value.to_uppercase(),
        "/" => value.replacen(first, second.unwrap_or_default(), 1),
        "//" => value.replace(first, second.unwrap_or_default()),
        "/#" => format!("{}{}", second?, value.strip_prefix(first)?),
        "/%" => format!("{}{}", value.strip_suffix(first)?, second?),
        ":" => {
            let offset: isize = first.parse().ok()?;
            let start =
                usize::try_from(offset).unwrap_or(value.len().saturating_add_signed(offset));
            let bytes = value
                .bytes()
                .skip(start)
                .take(second.map_or(Some(usize::MAX), |length| length.parse().ok())?);
            String::from_utf8_lossy(&Vec::from_iter(bytes)).into_owned()
        }
        "#" | "##" | "%" | "%%" => {
            let pattern = glob::Pattern::new(first).ok()?;
            let cuts = (0..=value.len()).filter_map(|index| value.split_at_checked(index));
            let cuts = cuts.map(|(start, end)| {
                if operator.starts_with('#') {
                    (start, end)
                } else {
                    (end, start)
                }
            });
            let cuts = cuts
                .filter(|(gone, _)| !gone.is_empty() && pattern.matches(gone))
                .map(|(_, kept)| kept);
            if operator.len() == 1 {
                cuts.max_by_key(|kept| kept.len())
            } else {
                cuts.min_by_key(|kept| kept.len())
            }?
            .to_owned()
        }
        _ => return None,
    })
}

#[test]
fn expressions_give_what_flux_gives() {
    let filled = |text| {
        let value = |name: &str| match name {
            "A" => "tea.pot.lid".to_owned(),
            "SECRET" => unknown(name),
            _ => String::new(),
        };
        expand(text, &mut |name, _| value(name)).map_err(|fault| fault.start)
    };
    for (text, expected) in [
        ("$A $${A} $$ ${A} ${B}.", "$A ${A} $ tea.pot.lid ."),
        (
            "${A:=x} ${B:=x} ${B:-${A}!} ${B=} ${B:+y}",
            "tea.pot.lid x tea.pot.lid!  y",
        ),
        (
            "${#A} ${A^} ${A^^} ${A:4} ${A:4:3} ${A:99}",
            "11 Tea.pot.lid TEA.POT.LID pot.lid pot ",
        ),
        (
            "${A#*.} ${A##*.} ${A%.*} ${A%%.*}",
            "pot.lid lid tea.pot tea",
        ),
        (
            r"${A/./\/} ${A//./} ${A/#tea/t} ${A/%lid/l}",
            "tea/pot.lid teapotlid t.pot.lid tea.pot.l",
        ),
        ("${SECRET:0:2}", "⟦$SECRET⟧"),
    ] {
        assert_eq!(filled(text).as_deref(), Ok(expected));
    }
    let deep = "${A:=".repeat(99);
    assert_eq!(
        ["${A-x}", "${A.b}", "${A", "${}", &deep].map(|text| filled(text).unwrap_err()),
        ["${A", "${A", "${A", "${", "${A"]
    );
}
