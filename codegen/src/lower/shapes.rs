//! Walks a schema and gives each node a type.

use std::borrow::Cow;
use std::collections::HashSet;

use crd2rs_schema::{FieldPath, Form, Known, RESOURCE_FIELDS, Schema, Segment};
use serde_json::Value;

use super::arena::{Arena, Id, Member, Shape, Type};
use super::choices;
use super::context::{Context, Findings};
use super::continuity::{Choice, Continuity};
use super::default;
use super::place::{Place, Subject};
use super::required_names;
use super::rules::Rule;
use crate::model::Presence;
use crate::settings::lock;
use crate::target;

/// Puts a kind's shapes into `arena`, and returns the root's, which is never shared. What it reuses
/// goes into the lock of `findings`.
pub(super) fn root<'a>(
    subject: Subject<'a>,
    arena: &mut Arena<'a>,
    context: &Context,
    findings: &mut Findings,
) -> Id {
    let place = Place {
        subject,
        path: FieldPath::default(),
    };
    let rules = context
        .rules
        .iter()
        .enumerate()
        .filter(|(_, rule)| rule.applies_to(subject))
        .collect();
    let mut walk = Walk {
        arena,
        context,
        rules,
        findings,
        place,
        field: String::new(),
        continuity: Continuity::new(subject, context),
        inherited: None,
    };
    let schema = subject.version.schema();
    let metadata = header_member("metadata", Presence::Implied);
    let mut members = vec![(
        metadata,
        Some("The object's name, namespace, labels and so on."),
    )];
    members.extend(walk.members(schema, &RESOURCE_FIELDS, None));
    let (members, descriptions): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let shape = Shape::Struct {
        members,
        rest: walk.rest(schema),
    };
    let root = walk.node(Arena::add, shape, schema, &descriptions);
    (walk.findings.lock.kinds).insert(subject.lock_key(), walk.continuity.entry);
    root
}

fn header_member(wire: &'static str, presence: Presence) -> Member<'static> {
    let ty = if wire == "metadata" {
        Type::K8s(target::OBJECT_META)
    } else {
        Type::String
    };
    Member {
        wire,
        ty,
        presence,
        default: None,
    }
}

struct Walk<'a, 'w> {
    arena: &'w mut Arena<'a>,
    context: &'w Context<'w>,
    /// The rules that apply to this kind, each with its index.
    rules: Vec<(usize, &'w Rule<'w>)>,
    findings: &'w mut Findings,
    place: Place<'a>,
    /// The place as the lock spells it.
    field: String,
    continuity: Continuity<'w>,
    /// The type of this field in the k8s-openapi type that its struct has just outgrown.
    inherited: Option<&'static target::Shape>,
}

impl<'a> Walk<'a, '_> {
    fn within<R>(&mut self, step: Segment, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.place.path.push(step);
        let result = visit(self);
        self.place.path.pop();
        result
    }

    fn in_field<R>(&mut self, wire: Option<&str>, visit: impl FnOnce(&mut Self) -> R) -> R {
        // Without a lock, nothing asks for it.
        let field = self
            .context
            .lock
            .map(|_| lock::field_key(&self.field, wire))
            .unwrap_or_default();
        let outer = std::mem::replace(&mut self.field, field);
        let result = visit(self);
        (self.field, self.inherited) = (outer, None);
        result
    }

    fn ty(&mut self, schema: Schema<'a>) -> Type {
        match self
            .replacement()
            .unwrap_or_else(|| self.non_null_type(schema))
        {
            // It holds `null` by itself.
            Type::Json => Type::Json,
            Type::Own if matches!(self.place.path.segments().last(), Some(Segment::Field(_))) => {
                Type::Boxed(Box::new(Type::Own))
            }
            ty if schema.is_nullable() => Type::Nullable(Box::new(ty)),
            ty => ty,
        }
    }

    fn replacement(&mut self) -> Option<Type> {
        let replacement = |(index, rule): &(usize, &Rule)| {
            Some((*index, rule.replacement(&self.place)?.to_owned()))
        };
        let (index, rust) = self.rules.iter().find_map(replacement)?;
        self.findings.matched_rules.insert(index);
        Some(Type::Replaced(rust))
    }

    fn has_rule_inside(&self) -> bool {
        self.rules.iter().any(|(_, rule)| rule.reaches(&self.place))
    }

    fn non_null_type(&mut self, schema: Schema<'a>) -> Type {
        match schema.known() {
            Some(Known::ObjectMeta) => return Type::K8s(target::OBJECT_META),
            Some(Known::Quantity) => return Type::K8s(target::QUANTITY),
            Some(Known::Own) => return Type::Own,
            None => {}
        }
        // In a CRD's `int32` field the server stores larger numbers too.
        let has_int32 = self.context.settings.int32 || self.place.subject.crd.is_built_in();
        match schema.form() {
            Form::Any => Type::Json,
            Form::Boolean => Type::Bool,
            Form::Integer if has_int32 && schema.format() == Some("int32") => Type::I32,
            Form::Integer => Type::I64,
            Form::Number => Type::F64,
            Form::String => Type::String,
            Form::DateTime => Type::Timestamp,
            Form::IntOrString => Type::IntOrString,
            Form::Quantity => Type::K8s(target::QUANTITY),
            Form::Enum(values) => self.local(Shape::Enum(values), schema, &[]),
            Form::List(items) => {
                Type::List(Box::new(self.within(Segment::Items, |walk| walk.ty(items))))
            }
            Form::Map(values) => self.map(values),
            Form::Object => self.object(schema),
        }
    }

    fn map(&mut self, values: Schema<'a>) -> Type {
        Type::Map(Box::new(
            self.within(Segment::Values, |walk| walk.ty(values)),
        ))
    }

    fn rest(&mut self, schema: Schema<'a>) -> Option<Type> {
        let values = schema.undeclared()?;
        // The undeclared fields are no field, so no rule replaces their type.
        let rules = self.rules.clone();
        self.rules.retain(|(_, rule)| !rule.replaces());
        let rest = self.in_field(None, |walk| walk.map(values));
        self.rules = rules;
        Some(rest)
    }

    fn object(&mut self, schema: Schema<'a>) -> Type {
        // A rule can change only a type that is generated, and a built-in kind is generated for the
        // enums and setters that k8s-openapi's lacks.
        let may_reuse = self.context.settings.reuse
            && !self.has_rule_inside()
            && !self.place.subject.crd.is_built_in();
        let (at, inherited) = ((&self.place, &*self.field), self.inherited.take());
        let choice = may_reuse.then(|| {
            self.continuity
                .choose(schema, at, inherited, &mut self.findings.report)
        });
        let (outgrown, just_outgrown) = match choice {
            Some(Choice::Reused(path)) => return Type::K8s(path),
            Some(Choice::Outgrown { shape, is_new }) => (Some(shape.path), is_new.then_some(shape)),
            Some(Choice::Generated) | None => (None, None),
        };
        let embedded = schema.is_embedded_resource();
        // The server keeps all of an embedded object's metadata, whichever parts are declared.
        let mut members = self.members(
            schema,
            if embedded { &["metadata"] } else { &[] },
            just_outgrown,
        );
        for wire in RESOURCE_FIELDS.into_iter().filter(|_| embedded) {
            if let Err(index) = members.binary_search_by_key(&wire, |(member, _)| member.wire) {
                let text = schema.property(wire).and_then(description);
                let presence = presence(schema, &schema.demanded(), wire);
                members.insert(index, (header_member(wire, presence), text));
            }
        }
        let (members, descriptions): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let shape = Shape::Struct {
            members,
            rest: self.rest(schema),
        };
        let id = self.node(Arena::intern, shape, schema, &descriptions);
        self.arena.node_mut(id).outgrown.extend(outgrown);
        Type::Local(id)
    }

    fn members(
        &mut self,
        schema: Schema<'a>,
        skip: &[&str],
        outgrown: Option<&target::Shape>,
    ) -> Vec<(Member<'a>, Option<&'a str>)> {
        let properties = schema.properties().filter(|(wire, _)| !skip.contains(wire));
        let demanded = schema.demanded();
        let member = |(wire, property): (&'a str, Schema<'a>)| {
            self.within(Segment::Field(wire.to_owned()), |walk| {
                let former = outgrown
                    .and_then(|shape| shape.lasting_field(wire, &walk.context.target.versions));
                walk.inherited = former
                    .and_then(|ty| walk.context.target.table.inside(ty))
                    .filter(|shape| shape.form == target::Form::Struct);
                let ty = walk.in_field(Some(wire), |walk| walk.ty(property));
                let default = walk.default(property, &ty);
                let member = Member {
                    wire,
                    ty,
                    presence: presence(schema, &demanded, wire),
                    default,
                };
                (member, description(property))
            })
        };
        properties.map(member).collect()
    }

    fn default(&mut self, schema: Schema<'a>, ty: &Type) -> Option<Cow<'a, Value>> {
        let value = default::completed(schema)?;
        if default::fits(&value, ty, self.arena, &self.context.target) {
            return Some(value);
        }
        // Whether a user's own type reads the default cannot be known here.
        if self.has_rule_inside() {
            return None;
        }
        let message =
            "the default does not fit the field's schema, so it gets no `_or_default` method";
        self.findings
            .report
            .warnings
            .push(self.place.origin().keys(&["default"]).diagnostic(message));
        None
    }

    fn local(&mut self, shape: Shape<'a>, schema: Schema<'a>, members: &[Option<&'a str>]) -> Type {
        Type::Local(self.node(Arena::intern, shape, schema, members))
    }

    fn node(
        &mut self,
        store: fn(&mut Arena<'a>, Shape<'a>, Vec<usize>) -> Id,
        shape: Shape<'a>,
        schema: Schema<'a>,
        members: &[Option<&'a str>],
    ) -> Id {
        let chosen = self
            .rules
            .iter()
            .filter(|(_, rule)| rule.chooses(&self.place, shape.is_struct()));
        let (naming, rules): (Vec<_>, Vec<_>) = (chosen.map(|(index, _)| *index))
            .partition(|index| self.context.rules[*index].shared_name().is_some());
        self.findings
            .matched_rules
            .extend(rules.iter().chain(&naming));
        let id = store(self.arena, shape, rules);
        let node = self.arena.node_mut(id);
        node.naming_rules.extend(naming);
        node.describe(description(schema), members, &self.place);
        if self.context.settings.docs {
            node.note_constraints(schema, &self.place);
        }
        required_names::note(node, schema, &self.context.target);
        choices::note(node, schema);
        if self.context.wants_json_schema() {
            node.note_schema(schema.value(), &self.place);
        }
        id
    }
}

fn description(schema: Schema<'_>) -> Option<&str> {
    let text = schema.description()?.trim();
    (!text.is_empty()).then_some(text)
}

fn presence(parent: Schema, demanded: &HashSet<&str>, wire: &str) -> Presence {
    // A struct that required itself would have no value.
    if demanded.contains(wire) && parent.property(wire).and_then(Schema::known) != Some(Known::Own)
    {
        Presence::Required
    } else {
        Presence::Optional
    }
}
