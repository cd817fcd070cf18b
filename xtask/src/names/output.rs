//! The names in a generated module, and the type of each field of each kind.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use regex::Regex;
use syn::{GenericArgument, Item, PathArguments, UseTree, Visibility};

/// Paths are from the output's root, with `::`.
#[derive(Default)]
pub struct Output {
    /// Each public path to a type.
    pub names: Vec<String>,
    /// The names that rustdoc does not show.
    pub hidden: BTreeSet<String>,
    /// What each `use` stands for: its module, and the path as written there.
    imports: BTreeMap<String, (String, String)>,
    /// The structs, enums and type aliases, with their fields.
    types: BTreeMap<String, Vec<Member>>,
    aliases: BTreeSet<String>,
    /// By the struct's path and the field's name in Rust.
    wires: BTreeMap<(String, String), String>,
}

struct Member {
    ident: String,
    /// How many of `Option`, `Vec` and the like lie around `leaf`.
    wrappers: usize,
    leaf: String,
}

/// A field at any depth of a kind.
#[derive(Clone)]
pub struct Field {
    /// From the root: each field's name in Rust, and how many wrappers its type has.
    pub steps: Vec<(String, usize)>,
    /// Where its innermost type is defined.
    pub definition: String,
    pub is_generated: bool,
}

impl Field {
    pub fn is_reused(&self) -> bool {
        self.definition.starts_with("k8s_openapi::")
    }
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once("::").map_or("", |(parent, _)| parent)
}

pub fn last(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn join(module: &str, name: impl ToString) -> String {
    let path = format!("{module}::{}", name.to_string());
    path.trim_start_matches("::").to_owned()
}

impl Output {
    pub fn parse(source: &str) -> Result<Self> {
        let mut output = Self::default();
        let entry = Regex::new(r#"([\w#]+) ?: \w+ ("(?:[^"\\]|\\.)*")"#)?;
        output.add(&syn::parse_file(source)?.items, "", &entry)?;
        for glob in Vec::from_iter(output.names.extract_if(.., |name| last(name) == "*")) {
            let (module, path) = &output.imports[&glob];
            let source = output.resolve(module, parent(path));
            let inside = output.names.iter().filter(|name| parent(name) == source);
            for name in Vec::from_iter(inside.cloned()) {
                let own = join(module, last(&name));
                if output.hidden.contains(&name) {
                    output.hidden.insert(own.clone());
                }
                output.names.push(own);
            }
        }
        Ok(output)
    }

    fn add(&mut self, items: &[Item], module: &str, entry: &Regex) -> Result<()> {
        let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
        for item in items {
            let (visibility, ident, members) = match item {
                Item::Struct(item) => (
                    &item.vis,
                    &item.ident,
                    item.fields.iter().filter_map(member).collect(),
                ),
                Item::Enum(item) => (&item.vis, &item.ident, Vec::new()),
                Item::Type(item) => {
                    self.aliases.insert(join(module, &item.ident));
                    self.hidden
                        .extend(is_hidden(&item.attrs).then(|| join(module, &item.ident)));
                    (&item.vis, &item.ident, Vec::new())
                }
                Item::Mod(item) if is_public(&item.vis) && item.ident != "support" => {
                    let inner = item.content.as_ref().map_or(&[][..], |(_, items)| items);
                    self.add(inner, &join(module, &item.ident), entry)?;
                    continue;
                }
                Item::Use(item) => {
                    for (name, path) in imports(&item.tree, "") {
                        self.names
                            .extend(is_public(&item.vis).then(|| join(module, &name)));
                        self.hidden
                            .extend(is_hidden(&item.attrs).then(|| join(module, &name)));
                        self.imports
                            .insert(join(module, name), (module.to_owned(), path));
                    }
                    continue;
                }
                Item::Macro(item) => {
                    let text = item.mac.tokens.to_string();
                    let owner = join(module, text.split(' ').next().unwrap_or_default());
                    for found in entry.captures_iter(&text) {
                        let wire = syn::parse_str::<syn::LitStr>(&found[2])?.value();
                        self.wires
                            .insert((owner.clone(), found[1].to_owned()), wire);
                    }
                    continue;
                }
                _ => continue,
            };
            self.names
                .extend(is_public(visibility).then(|| join(module, ident)));
            self.types.insert(join(module, ident), members);
        }
        Ok(())
    }

    /// Where the item that `module` calls `path` is defined.
    pub fn resolve(&self, module: &str, path: &str) -> String {
        if path.starts_with("k8s_openapi::") {
            return path.to_owned();
        }
        path.split("::")
            .fold(module.to_owned(), |at, step| match step {
                "self" => at,
                "super" => parent(&at).to_owned(),
                name => match self.imports.get(&join(&at, name)) {
                    Some((module, path))
                        if path.starts_with("self")
                            || path.starts_with("super")
                            || path.starts_with("k8s_openapi") =>
                    {
                        self.resolve(module, path)
                    }
                    _ => join(&at, name),
                },
            })
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains(name)
    }

    /// For a name in a version's module, the one in a kind's module that it stands for.
    pub fn reexported(&self, name: &str) -> Option<String> {
        let (module, path) = self.imports.get(name)?;
        Some(join(module, path.strip_prefix("self::")?))
    }

    /// The fields under the struct at `root`, spelled as the lock does.
    pub fn fields(&self, root: &str) -> BTreeMap<String, Field> {
        let mut all = BTreeMap::new();
        let mut open = vec![(String::new(), Vec::new(), self.resolve("", root))];
        while let Some((prefix, steps, owner)) = open.pop() {
            for member in &self.types[&owner] {
                let wire = self.wires.get(&(owner.clone(), member.ident.clone()));
                let escaped = |wire: &String| {
                    wire.replace('\\', r"\\")
                        .replace('.', r"\.")
                        .replace('{', r"\{")
                };
                let key = format!("{prefix}{}", wire.map_or("{}".to_owned(), escaped));
                let definition = self.resolve(parent(&owner), &member.leaf);
                let field = Field {
                    steps: [&steps[..], &[(member.ident.clone(), member.wrappers)]].concat(),
                    is_generated: self.types.contains_key(&definition),
                    definition,
                };
                if field.is_generated {
                    open.push((
                        format!("{key}."),
                        field.steps.clone(),
                        field.definition.clone(),
                    ));
                }
                all.insert(key, field);
            }
        }
        all
    }
}

fn is_hidden(attributes: &[syn::Attribute]) -> bool {
    let mut lists = attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("doc") && list.tokens.to_string() == "hidden")
}

fn member(field: &syn::Field) -> Option<Member> {
    let (mut ty, mut wrappers) = (&field.ty, 0);
    loop {
        let syn::Type::Path(syn::TypePath { path, .. }) = ty else {
            return None;
        };
        if let PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments
            && let GenericArgument::Type(inner) = arguments.args.last()?
        {
            (ty, wrappers) = (inner, wrappers + 1);
            continue;
        }
        let steps = path.segments.iter().map(|step| step.ident.to_string());
        let (ident, leaf) = (
            field.ident.as_ref()?.to_string(),
            Vec::from_iter(steps).join("::"),
        );
        return Some(Member {
            ident,
            wrappers,
            leaf,
        });
    }
}

/// Each name that a `use` brings in, with its path.
fn imports(tree: &UseTree, prefix: &str) -> Vec<(String, String)> {
    match tree {
        UseTree::Path(path) => imports(&path.tree, &join(prefix, &path.ident)),
        UseTree::Name(name) => vec![(name.ident.to_string(), join(prefix, &name.ident))],
        UseTree::Rename(name) => vec![(name.rename.to_string(), join(prefix, &name.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), join(prefix, "*"))],
        UseTree::Group(group) => group
            .items
            .iter()
            .flat_map(|tree| imports(tree, prefix))
            .collect(),
    }
}
