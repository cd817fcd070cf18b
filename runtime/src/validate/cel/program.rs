//! From a rule's text to a tree with its variables, functions and patterns resolved.

use cel::common::ast::{self, EntryExpr, IdedExpr, LiteralValue, operators};

use super::expr::{Access, Expr, Form, Item, Loop};
use super::library::{self, Function};
use super::parse::{self, Failure, MAX_DEPTH, dotted_name};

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
        parse::with_tree(source, |tree| {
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

    fn expr(&mut self, tree: &'t IdedExpr) -> Result<Expr, String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("it nests deeper than {MAX_DEPTH} levels"));
        }
        let expr = match (&tree.expr, self.type_name(tree)) {
            (_, Some(name)) => Expr::Type(name),
            (ast::Expr::Literal(literal), _) => Expr::Literal(literal.clone()),
            (ast::Expr::Ident(name), _) => self
                .variable(name)
                .ok_or_else(|| format!("unknown name `{name}`"))?,
            (ast::Expr::Select(select), _) => self.select(select, Access::Required)?,
            (ast::Expr::Call(call), _) => self.call(call)?,
            (ast::Expr::List(list), _) => {
                let items = (list.elements.iter().enumerate())
                    .map(|(at, item)| self.item(item, list.optional_indices.contains(&at)));
                Expr::List(items.collect::<Result<_, _>>()?)
            }
            (ast::Expr::Map(map), _) => {
                let entries = map.entries.iter().map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(entry) => Ok((
                        self.expr(&entry.key)?,
                        self.item(&entry.value, entry.optional)?,
                    )),
                    EntryExpr::StructField(_) => Err("a map has a field".to_owned()),
                });
                Expr::Map(entries.collect::<Result<_, _>>()?)
            }
            _ => return Err("it builds a message".to_owned()),
        };
        self.depth -= 1;
        Ok(expr)
    }

    fn item(&mut self, tree: &'t IdedExpr, is_optional: bool) -> Result<Item, String> {
        let value = self.expr(tree)?;
        Ok(Item { value, is_optional })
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

    fn type_name(&self, tree: &IdedExpr) -> Option<&'static str> {
        let name = dotted_name(tree).filter(|name| !self.locals.contains(&name.as_str()))?;
        TYPES.iter().copied().find(|known| *known == name)
    }

    fn select(&mut self, select: &'t ast::SelectExpr, access: Access) -> Result<Expr, String> {
        let field = Expr::Literal(LiteralValue::String(select.field.clone().into()));
        Ok(Expr::Member(
            Box::new([self.expr(&select.operand)?, field]),
            access,
        ))
    }

    fn pair(&mut self, a: &'t IdedExpr, b: &'t IdedExpr) -> Result<Box<[Expr; 2]>, String> {
        Ok(Box::new([self.expr(a)?, self.expr(b)?]))
    }

    fn call(&mut self, call: &'t ast::CallExpr) -> Result<Expr, String> {
        let name = call.func_name.as_str();
        let target = call.target.as_deref();
        if let Some(namespace) = target.and_then(dotted_name)
            && let Some(function) = library::find(&format!("{namespace}.{name}"))
        {
            return self.function(function, &call.args.iter().collect::<Vec<_>>());
        }
        let operands: Vec<_> = target.into_iter().chain(&call.args).collect();
        if let Some((form, variables)) =
            Form::of(name, call.args.len()).filter(|_| target.is_some())
        {
            self.note_use(name);
            return self.comprehension(form, variables, &operands);
        }
        self.uses_dyn |= name == "dyn";
        Ok(match (name, &operands[..]) {
            ("has", [operand]) => match &operand.expr {
                ast::Expr::Select(select) => self.select(select, Access::Test)?,
                _ => return Err("`has` needs a field".to_owned()),
            },
            (operators::INDEX, [a, b]) => Expr::Member(self.pair(a, b)?, Access::Required),
            (operators::OPT_INDEX | operators::OPT_SELECT, [a, b]) => {
                Expr::Member(self.pair(a, b)?, Access::Optional)
            }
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

    fn function(&mut self, function: Function, operands: &[&'t IdedExpr]) -> Result<Expr, String> {
        self.note_use(function.name);
        let operands = operands.iter().map(|operand| self.expr(operand));
        let mut operands = operands.collect::<Result<Vec<_>, _>>()?;
        if function.takes_pattern()
            && let Some(Expr::Literal(LiteralValue::String(pattern))) = operands.get(1)
        {
            operands[1] = Expr::Pattern(library::compile_pattern(pattern.inner())?);
        }
        Ok(Expr::Call(function, operands))
    }

    /// `operands` are the range, the variables, perhaps a filter, and the body.
    fn comprehension(
        &mut self,
        form: Form,
        variables: usize,
        operands: &[&'t IdedExpr],
    ) -> Result<Expr, String> {
        let range = self.expr(operands[0])?;
        let (names, steps) = operands[1..].split_at(variables);
        for name in names {
            let ast::Expr::Ident(name) = &name.expr else {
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
