//! From a rule's text to a tree with its variables, functions and patterns resolved.

use super::expr::{Access, Expr, Form, Item, Loop};
use super::library::{self, Function};
use super::syntax::{self, Call, Entry, Failure, Literal, MAX_DEPTH, Tree, operators};

/// The names that stand for a type.
pub(super) const TYPES: &[&str] = &[
    "bool",
    "bytes",
    "double",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "int",
    "list",
    "map",
    "net.CIDR",
    "net.IP",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
];

pub(super) struct Program {
    pub(super) root: Expr,
    pub(super) uses_old_self: bool,
    pub(super) uses_dyn: bool,
    /// The newest function that it calls, after the minor version of Kubernetes that brought it.
    pub(super) newest_function: Option<(u32, String)>,
}

impl Program {
    pub(super) fn compile(source: &str) -> Result<Self, Failure> {
        syntax::with_tree(source, |tree| {
            let mut resolver = Resolver::default();
            Ok(Self {
                root: resolver.expr(tree).map_err(Failure::Unsupported)?,
                newest_function: resolver.newest_function,
                uses_old_self: resolver.uses_old_self,
                uses_dyn: resolver.uses_dyn,
            })
        })
    }
}

#[derive(Default)]
struct Resolver<'t> {
    locals: Vec<&'t str>,
    depth: u16,
    uses_old_self: bool,
    uses_dyn: bool,
    newest_function: Option<(u32, String)>,
}

impl<'t> Resolver<'t> {
    fn note_use(&mut self, function: &str) {
        let used = library::came_in(function).map(|minor| (minor, function.to_owned()));
        self.newest_function = self.newest_function.take().max(used);
    }

    fn expr(&mut self, tree: &'t Tree) -> Result<Expr, String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("it nests deeper than {MAX_DEPTH} levels"));
        }
        let expr = match (tree, self.type_name(tree)) {
            (_, Some(name)) => Expr::Type(name),
            (Tree::Literal(literal), _) => Expr::Literal(literal.clone()),
            (Tree::Name(name), _) => self
                .variable(name)
                .ok_or_else(|| format!("unknown name `{name}`"))?,
            (Tree::Select(owner, field), _) => self.select(owner, field, Access::Required)?,
            (Tree::OptionalSelect(owner, field), _) => {
                self.select(owner, field, Access::Optional)?
            }
            (Tree::Call(call), _) => self.call(call)?,
            (Tree::List(items), _) => Expr::List(
                items
                    .iter()
                    .map(|item| self.item(item))
                    .collect::<Result<_, _>>()?,
            ),
            (Tree::Map(entries), _) => {
                let entries = entries
                    .iter()
                    .map(|(key, entry)| Ok((self.expr(key)?, self.item(entry)?)));
                Expr::Map(entries.collect::<Result<_, String>>()?)
            }
            (Tree::Message, _) => return Err("it builds a message".to_owned()),
        };
        self.depth -= 1;
        Ok(expr)
    }

    fn item(&mut self, entry: &'t Entry) -> Result<Item, String> {
        Ok(Item {
            value: self.expr(&entry.value)?,
            is_optional: entry.is_optional,
        })
    }

    fn variable(&mut self, name: &str) -> Option<Expr> {
        let local = self.locals.iter().rposition(|local| *local == name);
        match (local, name) {
            (Some(slot), _) => Some(Expr::Local(slot)),
            (None, "self") => Some(Expr::This),
            (None, "oldSelf") => {
                self.uses_old_self = true;
                Some(Expr::Old)
            }
            (None, _) => None,
        }
    }

    fn type_name(&self, tree: &Tree) -> Option<&'static str> {
        let name = tree
            .dotted_name()
            .filter(|name| !self.locals.contains(&name.as_str()))?;
        TYPES.iter().copied().find(|known| *known == name)
    }

    fn select(&mut self, owner: &'t Tree, field: &str, access: Access) -> Result<Expr, String> {
        let field = Expr::Literal(Literal::Text(field.to_owned()));
        Ok(Expr::Member(Box::new([self.expr(owner)?, field]), access))
    }

    fn pair(&mut self, a: &'t Tree, b: &'t Tree) -> Result<Box<[Expr; 2]>, String> {
        Ok(Box::new([self.expr(a)?, self.expr(b)?]))
    }

    fn call(&mut self, call: &'t Call) -> Result<Expr, String> {
        let name = call.name;
        let target = call.receiver.as_deref();
        if let Some(namespace) = target.and_then(Tree::dotted_name)
            && let Some(function) = library::find(&format!("{namespace}.{name}"))
        {
            return self.function(function, &call.arguments.iter().collect::<Vec<_>>());
        }
        let operands: Vec<_> = target.into_iter().chain(&call.arguments).collect();
        if let Some((form, variables)) =
            Form::of(name, call.arguments.len()).filter(|_| target.is_some())
        {
            self.note_use(name);
            return self.comprehension(form, variables, &operands);
        }
        self.uses_dyn |= name == "dyn";
        Ok(match (name, &operands[..]) {
            ("has", [operand]) => match operand {
                Tree::Select(owner, field) => self.select(owner, field, Access::Test)?,
                _ => return Err("`has` needs a field".to_owned()),
            },
            (operators::INDEX, [a, b]) => Expr::Member(self.pair(a, b)?, Access::Required),
            (operators::OPTIONAL_INDEX, [a, b]) => Expr::Member(self.pair(a, b)?, Access::Optional),
            (operators::LOGICAL_OR, [a, b]) => Expr::Logic(self.pair(a, b)?, true),
            (operators::LOGICAL_AND, [a, b]) => Expr::Logic(self.pair(a, b)?, false),
            (operators::CONDITIONAL, [a, b, c]) => {
                Expr::Conditional(Box::new([self.expr(a)?, self.expr(b)?, self.expr(c)?]))
            }
            ("or" | "orValue", [a, b]) => Expr::Fallback {
                operands: self.pair(a, b)?,
                unwraps: name == "orValue",
            },
            _ => {
                let function =
                    library::find(name).ok_or_else(|| format!("unknown function `{name}`"))?;
                self.function(function, &operands)?
            }
        })
    }

    fn function(&mut self, function: Function, operands: &[&'t Tree]) -> Result<Expr, String> {
        self.note_use(function.name);
        let operands = operands.iter().map(|operand| self.expr(operand));
        let mut operands = operands.collect::<Result<Vec<_>, _>>()?;
        if function.takes_pattern()
            && let Some(Expr::Literal(Literal::Text(pattern))) = operands.get(1)
        {
            operands[1] = Expr::Pattern(library::compile_pattern(pattern)?);
        }
        Ok(Expr::Call(function, operands))
    }

    /// `operands` are the range, the variables, perhaps a filter, and the body.
    fn comprehension(
        &mut self,
        form: Form,
        variables: usize,
        operands: &[&'t Tree],
    ) -> Result<Expr, String> {
        let range = self.expr(operands[0])?;
        let (names, steps) = operands[1..].split_at(variables);
        for name in names {
            let Tree::Name(name) = name else {
                return Err("a loop's variable must be a plain name".to_owned());
            };
            self.locals.push(name);
        }
        let filter = (steps.len() == 2)
            .then(|| self.expr(steps[0]))
            .transpose()?;
        let body = self.expr(steps[steps.len() - 1])?;
        self.locals.truncate(self.locals.len() - variables);
        let has_two_variables = variables == 2;
        Ok(Expr::Loop(Box::new(Loop {
            form,
            range,
            has_two_variables,
            filter,
            body,
        })))
    }
}
