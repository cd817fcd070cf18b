//! Builds the tree from the tokens.

use super::mistake::Mistake;
use super::tokens::{self, Class, Token};
use super::tree::{Call, Entry, Tree, operators};

pub(in crate::validate::cel) const MAX_DEPTH: u16 = 250;

/// The operators that group from the left, each with its function. The loosest come first.
const BINARY: &[&[(&str, &str)]] = &[
    &[
        ("<", "_<_"),
        ("<=", "_<=_"),
        (">", "_>_"),
        (">=", "_>=_"),
        ("==", operators::EQUALS),
        ("!=", "_!=_"),
        ("in", "@in"),
    ],
    &[("+", operators::ADD), ("-", "_-_")],
    &[("*", "_*_"), ("/", "_/_"), ("%", "_%_")],
];

/// A field may have such a name, but a variable or a function may not.
const RESERVED: &[&str] = &[
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "namespace",
    "package",
    "return",
    "var",
    "void",
    "while",
];

type Parsed<'a> = Result<Tree<'a>, Mistake>;

pub(super) fn tree(source: &str) -> Parsed<'_> {
    let tokens = tokens::tokens(source)?;
    let mut parser = Parser {
        rest: &tokens,
        depth: 0,
    };
    let tree = parser.expression()?;
    if parser.next().class != Class::End {
        return Err(parser.unexpected("an operator"));
    }
    match tree.fits_in(MAX_DEPTH) {
        true => Ok(tree),
        false => Err(too_deep(0)),
    }
}

fn too_deep(offset: usize) -> Mistake {
    Mistake {
        offset,
        cause: format!("it nests deeper than {MAX_DEPTH} levels"),
    }
}

struct Parser<'t, 'a> {
    /// It is never empty, since nothing takes the end.
    rest: &'t [Token<'a>],
    depth: u16,
}

impl<'t, 'a> Parser<'t, 'a> {
    fn next(&self) -> &'t Token<'a> {
        &self.rest[0]
    }

    fn advance(&mut self) {
        self.rest = &self.rest[1..];
    }

    fn takes(&mut self, mark: &str) -> bool {
        let is_there = self.next().text == mark;
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    fn expect(&mut self, mark: &str) -> Result<(), Mistake> {
        match self.takes(mark) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{mark}`"))),
        }
    }

    fn mistake(&self, cause: String) -> Mistake {
        Mistake {
            offset: self.next().offset,
            cause,
        }
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let found = match self.next().class {
            Class::End => "the end".to_owned(),
            Class::Literal(_) | Class::Number => "a literal".to_owned(),
            Class::Mark | Class::Name => format!("`{:.40}`", self.next().text),
        };
        self.mistake(format!("expected {wanted}, found {found}"))
    }

    fn name(&mut self) -> Result<&'a str, Mistake> {
        let Token {
            class: Class::Name,
            text,
            ..
        } = self.next()
        else {
            return Err(self.unexpected("a name"));
        };
        self.advance();
        Ok(text)
    }

    fn expression(&mut self) -> Parsed<'a> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(self.next().offset));
        }
        let mut tree = self.disjunction()?;
        if self.takes("?") {
            let then = self.disjunction()?;
            self.expect(":")?;
            tree = Tree::function(operators::CONDITIONAL, vec![tree, then, self.expression()?]);
        }
        self.depth -= 1;
        Ok(tree)
    }

    fn disjunction(&mut self) -> Parsed<'a> {
        self.chain("||", operators::LOGICAL_OR, |parser| {
            parser.chain("&&", operators::LOGICAL_AND, |parser| parser.binary(BINARY))
        })
    }

    fn chain(
        &mut self,
        mark: &str,
        function: &'a str,
        operand: fn(&mut Self) -> Parsed<'a>,
    ) -> Parsed<'a> {
        let mut operands = vec![operand(self)?];
        while self.takes(mark) {
            operands.push(operand(self)?);
        }
        Ok(balanced(function, operands))
    }

    fn binary(&mut self, levels: &[&[(&str, &'a str)]]) -> Parsed<'a> {
        let [loosest, tighter @ ..] = levels else {
            return self.unary();
        };
        let mut tree = self.binary(tighter)?;
        while let Some((_, function)) = loosest.iter().find(|(mark, _)| self.takes(mark)) {
            tree = Tree::function(function, vec![tree, self.binary(tighter)?]);
        }
        Ok(tree)
    }

    /// A pair of equal operators cancels out, whatever the operand's type.
    fn unary(&mut self) -> Parsed<'a> {
        let (mark, function) = match self.next().text {
            "-" if !self.is_at_sign() => ("-", operators::NEGATE),
            _ => ("!", operators::LOGICAL_NOT),
        };
        let mut applies = false;
        while self.takes(mark) {
            applies = !applies;
        }
        let operand = self.member()?;
        Ok(if applies {
            Tree::function(function, vec![operand])
        } else {
            operand
        })
    }

    fn is_at_sign(&self) -> bool {
        matches!(self.rest, [Token { text: "-", .. }, Token { class: Class::Number, text, .. }, ..] if !text.ends_with(['u', 'U']))
    }

    fn member(&mut self) -> Parsed<'a> {
        let mut tree = self.primary()?;
        loop {
            tree = if self.takes("[") {
                let function = if self.takes("?") {
                    operators::OPTIONAL_INDEX
                } else {
                    operators::INDEX
                };
                let index = self.expression()?;
                self.expect("]")?;
                Tree::function(function, vec![tree, index])
            } else if !self.takes(".") {
                return Ok(tree);
            } else if self.takes("?") {
                Tree::OptionalSelect(Box::new(tree), self.name()?)
            } else {
                let name = self.name()?;
                match self.arguments()? {
                    Some(arguments) => Tree::Call(Call {
                        name,
                        receiver: Some(Box::new(tree)),
                        arguments,
                    }),
                    None => Tree::Select(Box::new(tree), name),
                }
            };
        }
    }

    fn primary(&mut self) -> Parsed<'a> {
        let sign = if self.is_at_sign() && self.takes("-") {
            "-"
        } else {
            ""
        };
        let literal = match &self.next().class {
            Class::Literal(literal) => literal.clone(),
            Class::Number => tokens::number(sign, self.next().text)
                .ok_or_else(|| self.mistake("a number is too large".to_owned()))?,
            Class::Name => return self.named(),
            // A macro is not looked up in a scope, so it takes no dot.
            _ if self.rest.get(1).is_some_and(|next| next.text != "has") && self.takes(".") => {
                return self.named();
            }
            _ if self.takes("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            _ if self.takes("[") => return self.list(),
            _ if self.takes("{") => return self.map(),
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        Ok(Tree::Literal(literal))
    }

    fn named(&mut self) -> Parsed<'a> {
        let mut end = 0;
        while self.rest[end].class == Class::Name && self.rest[end + 1].text == "." {
            end += 2;
        }
        if let [
            Token {
                class: Class::Name, ..
            },
            Token { text: "{", .. },
            fields @ ..,
        ] = &self.rest[end..]
        {
            self.rest = fields;
            return self.message();
        }
        if RESERVED.contains(&self.next().text) {
            return Err(self.mistake(format!("`{}` is a reserved word", self.next().text)));
        }
        let name = self.name()?;
        Ok(self.arguments()?.map_or(Tree::Name(name), |arguments| {
            Tree::function(name, arguments)
        }))
    }

    fn arguments(&mut self) -> Result<Option<Vec<Tree<'a>>>, Mistake> {
        if !self.takes("(") {
            return Ok(None);
        }
        let mut arguments = Vec::new();
        while !self.takes(")") {
            if !arguments.is_empty() && !self.takes(",") {
                return Err(self.unexpected("`,` or `)`"));
            }
            arguments.push(self.expression()?);
        }
        Ok(Some(arguments))
    }

    fn list(&mut self) -> Parsed<'a> {
        let mut items = Vec::new();
        self.entries("]", &mut |parser, is_optional| {
            items.push(Entry {
                value: parser.expression()?,
                is_optional,
            });
            Ok(())
        })?;
        Ok(Tree::List(items))
    }

    fn map(&mut self) -> Parsed<'a> {
        let mut entries = Vec::new();
        self.entries("}", &mut |parser, is_optional| {
            let key = parser.expression()?;
            parser.expect(":")?;
            entries.push((
                key,
                Entry {
                    value: parser.expression()?,
                    is_optional,
                },
            ));
            Ok(())
        })?;
        Ok(Tree::Map(entries))
    }

    fn message(&mut self) -> Parsed<'a> {
        self.entries("}", &mut |parser, _| {
            parser.name()?;
            parser.expect(":")?;
            parser.expression().map(drop)
        })?;
        Ok(Tree::Message)
    }

    /// Reads up to `closing`, and tells `entry` whether a `?` came first. A last comma is allowed, even with no entry.
    fn entries(
        &mut self,
        closing: &str,
        entry: &mut dyn FnMut(&mut Self, bool) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        if !self.takes(",") {
            while self.next().text != closing {
                let is_optional = self.takes("?");
                entry(self, is_optional)?;
                if !self.takes(",") {
                    break;
                }
            }
        }
        self.expect(closing)
    }
}

/// The server halves a run of `&&` or `||`, so that a long one is not deep.
fn balanced<'a>(function: &'a str, mut operands: Vec<Tree<'a>>) -> Tree<'a> {
    if operands.len() == 1 {
        return operands.remove(0);
    }
    let right = operands.split_off(operands.len().div_ceil(2));
    Tree::function(
        function,
        vec![balanced(function, operands), balanced(function, right)],
    )
}
