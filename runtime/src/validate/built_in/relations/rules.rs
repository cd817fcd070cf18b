//! What the server asks of the CEL rules in one schema of a CRD.

use std::fmt;

use crd2rs_schema::{FieldPath, Schema, Segment, keyword};

use crate::validate::Reason;
use crate::validate::built_in::cursor::At;
use crate::validate::cel::admission::{self, Admitted, Bound, Declared, Expression};
use crate::validate::cel::rule::first_step;
use crate::validate::cel::syntax::Failure;

const MAX_RULE_COST: u64 = 10_000_000;
const MAX_SCHEMA_COST: u64 = 100_000_000;
/// An expression that costs this much is worth naming when the schema costs too much.
const NOTABLE_COST: u64 = MAX_SCHEMA_COST / 100;
const MOST_LEVERS: usize = 4;

const REASONS: [&str; 4] = [
    "FieldValueDuplicate",
    "FieldValueForbidden",
    "FieldValueInvalid",
    "FieldValueRequired",
];

/// `is_stored` says that the server has this schema already, and so forgives each rule's own cost.
pub(super) fn check_root(root: At, is_stored: bool) {
    let mut walk = Walk {
        is_stored,
        path: FieldPath::default(),
        holders: Vec::new(),
        total: 0,
        dearest: None,
        is_refused: false,
    };
    walk.node(root, None, true);
    if walk.total > MAX_SCHEMA_COST && !walk.is_refused {
        let excess = excess(walk.total, MAX_SCHEMA_COST);
        let (at, share) = match walk.dearest {
            Some((_, at, advice)) => (at, format!(", and this one costs most; {advice}")),
            None => (
                root,
                "; use fewer or simpler rules, or lower bounds".to_owned(),
            ),
        };
        at.refuse(
            Reason::Forbidden,
            format!("the estimated cost of all the schema's rules is {excess}{share}"),
        );
    }
}

struct Walk<'a> {
    is_stored: bool,
    /// The way from the object to the node's values.
    path: FieldPath,
    /// The lists and maps around the node.
    holders: Vec<(FieldPath, Bound)>,
    total: u64,
    /// The highest notable cost, its expression, and what would lower it.
    dearest: Option<(u64, At<'a>, String)>,
    /// Whether one expression alone costs too much, which makes the total no news.
    is_refused: bool,
}

impl<'a> Walk<'a> {
    /// `inherited` is the node as the rules of an outer one see it.
    fn node(&mut self, at: At<'a>, inherited: Option<&Declared>, has_old_value: bool) {
        if !at.value.is_object() {
            return;
        }
        let (schema, rules) = (Schema::new(at.value), at.get(keyword::VALIDATIONS));
        let is_checked = rules.is_set() && !at.holds_unknown();
        let own = (is_checked && inherited.is_none())
            .then(|| Declared::new(schema, self.path.is_root()))
            .flatten();
        let this = inherited.or(own.as_ref());
        for rule in rules.items() {
            check_texts(rule, schema);
        }
        match this {
            _ if !is_checked => {}
            Some(this) => rules
                .items()
                .for_each(|rule| self.rule(rule, this, has_old_value)),
            None => rules.invalid(
                "needs a value with a type, and a list or a map needs one for its elements",
            ),
        }

        let outer = self.holders.len();
        self.holders
            .extend(Bound::on_elements(schema).map(|bound| (self.path.clone(), bound)));
        let element = this.and_then(Declared::element);
        let is_keyed = at
            .get(keyword::LIST_TYPE)
            .text_or("")
            .is_none_or(|sort| sort == "map");
        let fields = (at.get("properties").entries()).map(|(name, field)| {
            (
                Segment::Field(name.to_owned()),
                field,
                this.and_then(|this| this.property(name)),
            )
        });
        let elements = [
            (Segment::Values, at.get("additionalProperties"), element),
            (Segment::Items, at.get("items"), element),
        ];
        for (step, child, inherited) in fields.chain(elements) {
            let has_old_value = has_old_value && (is_keyed || step != Segment::Items);
            self.path.push(step);
            self.node(child, inherited, has_old_value);
            self.path.pop();
        }
        self.holders.truncate(outer);
    }

    fn rule(&mut self, rule: At<'a>, this: &Declared, has_old_value: bool) {
        let (source, optional) = (rule.get("rule"), rule.get("optionalOldSelf"));
        let mut bounds = self.holders.iter().map(|(_, bound)| bound.value);
        let runs = bounds.try_fold(1, |runs: u64, most| Some(runs.saturating_mul(most?)));
        let runs = runs.unwrap_or(this.most_in_a_request());
        let admit = |source: At, is_message, runs: u64| {
            let expression = Expression {
                source: source.text().filter(|text| !text.trim().is_empty())?,
                is_message,
                is_old_self_optional: optional.is_set(),
                notable_cost: NOTABLE_COST / runs.max(1),
            };
            match admission::admit(expression, this, source.kubernetes()) {
                Ok(admitted) => return Some(admitted),
                Err(Failure::Refused(cause)) => source.invalid(("does not compile: ", cause)),
                Err(Failure::Unsupported(cause)) => {
                    source.not_checked(("its types and its cost are not checked: ", cause))
                }
            }
            None
        };
        if let Some(admitted) = admit(source, false, runs) {
            if admitted.uses_old_self && !has_old_value {
                source.invalid("may not use `oldSelf` inside a list that is no map list");
            } else if !admitted.uses_old_self && optional.value.is_boolean() {
                optional.refuse(
                    Reason::Forbidden,
                    "may not be set for a rule without `oldSelf`",
                );
            }
            self.charge(source, &admitted, runs);
        }
        // The server counts a message once, however often its rule runs.
        if let Some(admitted) = admit(rule.get("messageExpression"), true, 1) {
            self.charge(rule.get("messageExpression"), &admitted, 1);
        }
    }

    fn charge(&mut self, source: At<'a>, admitted: &Admitted, runs: u64) {
        let cost = admitted.cost.saturating_mul(runs);
        self.total = self.total.saturating_add(cost);
        if cost > MAX_RULE_COST && !self.is_stored {
            self.is_refused = true;
            let (excess, advice) = (excess(cost, MAX_RULE_COST), self.advice(admitted, runs));
            source.refuse(
                Reason::Forbidden,
                format!("its estimated cost is {excess}; {advice}"),
            );
        } else if cost
            >= self
                .dearest
                .as_ref()
                .map_or(NOTABLE_COST, |(most, ..)| most.saturating_add(1))
        {
            self.dearest = Some((cost, source, self.advice(admitted, runs)));
        }
    }

    /// Names the missing bounds that would lower the cost, or else the high ones.
    fn advice(&self, admitted: &Admitted, runs: u64) -> String {
        let inside = admitted.levers.iter().map(|(path, bound)| {
            let steps = self.path.segments().iter().chain(path.segments());
            (steps.cloned().collect(), *bound)
        });
        let around = self
            .holders
            .iter()
            .filter(|(_, bound)| runs > 1 && bound.value.is_none_or(|most| most > 1));
        let mut levers: Vec<(FieldPath, _)> = inside.chain(around.cloned()).collect();
        if levers.is_empty() || (admitted.levers.is_empty() && admitted.cost > MAX_RULE_COST) {
            return "no bound would help: simplify it, or avoid a value whose size the server cannot estimate, \
                    such as the result of `string(...)` or `orValue(...)`".to_owned();
        }
        let is_one_missing = levers.iter().any(|(_, bound)| bound.value.is_none());
        levers.retain(|(_, bound)| !is_one_missing || bound.value.is_none());
        let named = levers
            .iter()
            .take(MOST_LEVERS)
            .map(|(path, bound)| format!("`{}` on `{path}`", bound.keyword));
        let named = Vec::from_iter(named);
        match is_one_missing {
            true => format!("set {}", named.join(" and ")),
            false => format!("lower {}", named.join(" or ")),
        }
    }
}

fn excess(cost: u64, limit: u64) -> impl fmt::Display {
    fmt::from_fn(move |f| match cost as f64 / limit as f64 {
        ..1.1 => write!(f, "{cost}, over the server's limit of {limit}"),
        times @ ..100.0 => write!(f, "{times:.1} times the server's limit"),
        _ => f.write_str("over 100 times the server's limit"),
    })
}

fn check_texts(rule: At, schema: Schema) {
    let has_lines = |at: At| {
        at.text()
            .is_some_and(|text| text.trim().contains(['\r', '\n']))
    };
    rule.get("rule").require("");
    rule.get("reason").one_of(&REASONS);
    for field in ["fieldPath", "message", "messageExpression", "rule"] {
        rule.get(field)
            .check(|text| text.trim().is_empty().then_some("may not be blank"));
    }
    if has_lines(rule.get("message")) {
        rule.get("message").invalid("may not have line breaks");
    }
    if has_lines(rule.get("rule")) {
        rule.get("message").require("for a rule with line breaks");
    }
    rule.get("fieldPath").check(|path| {
        (!leads_to_a_field(path, schema)).then_some("is no path to a field of the rule's value")
    });
}

fn leads_to_a_field(path: &str, schema: Schema) -> bool {
    let Some((name, rest)) = first_step(path) else {
        return path.is_empty();
    };
    match schema.child(&name) {
        Some(child) => leads_to_a_field(rest, child),
        None => schema.value()["additionalProperties"].is_boolean(),
    }
}
