//! Walks a schema and gives each node a type.

use serde_json::Value;

use super::arena::{Arena, Member, Node, Shape, Type};
use super::default;
use super::place::{Place, Step, Subject};
use super::reuse::Matcher;
use crate::k8s;
use crate::model::Presence;
use crate::read::{Form, Report, Schema};
use crate::settings::Settings;

/// What every Kubernetes object has, whatever its schema says.
const HEADER: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The root's own shape, which is never shared. Its nested shapes go into `arena`.
pub(super) fn root<'a>(
    subject: Subject<'a>,
    arena: &mut Arena<'a>,
    matcher: &Matcher,
    settings: &Settings,
    report: &mut Report,
) -> Node<'a> {
    let place = Place {
        subject,
        steps: Vec::new(),
    };
    let mut walk = Walk {
        arena,
        matcher,
        settings,
        report,
        place,
    };
    let schema = subject.version.schema();
    let metadata = header_member("metadata", Presence::Implied);
    let mut members = vec![(
        metadata,
        Some("The object's name, namespace, labels and so on."),
    )];
    members.extend(walk.members(schema, &HEADER));
    let (members, descriptions): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let mut node = Node::new(Shape::Struct {
        members,
        rest: walk.rest(schema),
    });
    node.describe(schema.description(), &descriptions, &walk.place);
    node
}

fn header_member(wire: &'static str, presence: Presence) -> Member<'static> {
    let ty = if wire == "metadata" {
        Type::K8s(k8s::OBJECT_META)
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
    matcher: &'w Matcher,
    settings: &'w Settings,
    report: &'w mut Report,
    place: Place<'a>,
}

impl<'a> Walk<'a, '_> {
    fn within<R>(&mut self, step: Step<'a>, visit: impl FnOnce(&mut Self) -> R) -> R {
        self.place.steps.push(step);
        let result = visit(self);
        self.place.steps.pop();
        result
    }

    fn ty(&mut self, schema: Schema<'a>) -> Type {
        let ty = match schema.form() {
            // It holds `null` by itself.
            Form::Any => return Type::Json,
            Form::Boolean => Type::Bool,
            // The server stores larger numbers in an `int32` field too.
            Form::Integer if self.settings.int32 && schema.format() == Some("int32") => Type::I32,
            Form::Integer => Type::I64,
            Form::Number => Type::F64,
            Form::String => Type::String,
            Form::DateTime => Type::Timestamp,
            Form::IntOrString => Type::IntOrString,
            Form::Quantity => Type::K8s(k8s::QUANTITY),
            Form::Enum(values) => self.local(Shape::Enum(values), schema, &[]),
            Form::List(items) => {
                Type::List(Box::new(self.within(Step::Item, |walk| walk.ty(items))))
            }
            Form::Map(values) => self.map(values),
            Form::Object => self.object(schema),
        };
        if schema.is_nullable() {
            Type::Nullable(Box::new(ty))
        } else {
            ty
        }
    }

    fn map(&mut self, values: Schema<'a>) -> Type {
        Type::Map(Box::new(self.within(Step::Entry, |walk| walk.ty(values))))
    }

    fn rest(&mut self, schema: Schema<'a>) -> Option<Type> {
        schema.undeclared().map(|values| self.map(values))
    }

    fn object(&mut self, schema: Schema<'a>) -> Type {
        let field = self.place.fields().next_back().unwrap_or_default();
        if let Some(path) = self
            .settings
            .reuse
            .then(|| self.matcher.find(schema, field))
            .flatten()
        {
            return Type::K8s(path);
        }
        let embedded = schema.is_embedded_resource();
        // The server keeps all of an embedded object's metadata, whichever parts are declared.
        let mut members = self.members(schema, if embedded { &["metadata"] } else { &[] });
        for wire in HEADER.into_iter().filter(|_| embedded) {
            if let Err(index) = members.binary_search_by_key(&wire, |(member, _)| member.wire) {
                let description = schema.property(wire).and_then(Schema::description);
                members.insert(
                    index,
                    (header_member(wire, presence(schema, wire)), description),
                );
            }
        }
        let (members, descriptions): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let shape = Shape::Struct {
            members,
            rest: self.rest(schema),
        };
        self.local(shape, schema, &descriptions)
    }

    fn members(&mut self, schema: Schema<'a>, skip: &[&str]) -> Vec<(Member<'a>, Option<&'a str>)> {
        let properties = schema.properties().filter(|(wire, _)| !skip.contains(wire));
        let member = |(wire, property): (&'a str, Schema<'a>)| {
            self.within(Step::Field(wire), |walk| {
                let ty = walk.ty(property);
                let default = walk.default(property, &ty);
                let member = Member {
                    wire,
                    ty,
                    presence: presence(schema, wire),
                    default,
                };
                (member, property.description())
            })
        };
        properties.map(member).collect()
    }

    fn default(&mut self, schema: Schema<'a>, ty: &Type) -> Option<&'a Value> {
        let value = schema.default()?;
        if default::fits(value, ty, self.arena) {
            return Some(value);
        }
        let message =
            "the default does not fit the field's schema, so it gets no `_or_default` method";
        self.report
            .warnings
            .push(self.place.origin().keys(&["default"]).diagnostic(message));
        None
    }

    fn local(&mut self, shape: Shape<'a>, schema: Schema<'a>, members: &[Option<&'a str>]) -> Type {
        let (id, node) = self.arena.intern(shape);
        node.describe(schema.description(), members, &self.place);
        Type::Local(id)
    }
}

fn presence(parent: Schema, wire: &str) -> Presence {
    if parent.requires(wire) {
        Presence::Required
    } else {
        Presence::Optional
    }
}
