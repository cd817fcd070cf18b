//! Reads a crate's modules, and finds the module that defines what a path names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// A module's path from the crate's root, or a path as the code spells it.
pub type Names = Vec<String>;

#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    used: BTreeMap<String, Names>,
    /// Every path in its code. A `pub use` only passes a name on, so it adds none.
    paths: Vec<Names>,
}

#[derive(Default)]
pub struct Crate {
    modules: BTreeMap<Names, Module>,
}

impl Crate {
    pub fn read(root: &Path) -> Self {
        let mut found = Self::default();
        found.add(Vec::new(), root, root.parent().unwrap());
        found
    }

    fn add(&mut self, name: Names, file: &Path, folder: &Path) {
        let syntax = syn::parse_file(&fs_err::read_to_string(file).unwrap()).unwrap();
        let mut module = Module::default();
        for item in &syntax.items {
            let Item::Mod(child) = item else {
                module.defined.extend(defined_name(item));
                module.visit_item(item);
                continue;
            };
            if child.ident == "tests" {
                continue;
            }
            if child.content.is_some() {
                module.defined.insert(child.ident.to_string());
                continue;
            }
            let folder = folder.join(child.ident.to_string());
            let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
            let name = [&name[..], &[child.ident.to_string()]].concat();
            self.add(name, &file.unwrap_or(folder.join("mod.rs")), &folder);
        }
        self.modules.insert(name, module);
    }

    /// Each module, with another whose definitions it uses.
    pub fn imports(&self) -> BTreeSet<(Names, Names)> {
        let of_module = |(name, module): (&Names, &Module)| {
            let homes = module.paths.iter().filter_map(|path| self.home(name, path));
            let others = homes.filter(|home| home != name);
            others.map(|home| (name.clone(), home)).collect::<Vec<_>>()
        };
        self.modules.iter().flat_map(of_module).collect()
    }

    /// `None` for a path into another crate, and for a local variable.
    fn home(&self, from: &Names, path: &[String]) -> Option<Names> {
        let Some((first, rest)) = path.split_first() else {
            return Some(from.clone());
        };
        let (module, child) = (&self.modules[from], [&from[..], &path[..1]].concat());
        let is_module = self.modules.contains_key(&child);
        match first.as_str() {
            "crate" => self.home(&Vec::new(), rest),
            "super" => self.home(&from[..from.len() - 1].to_vec(), rest),
            "self" | "*" => self.home(from, rest),
            _ if is_module && !rest.is_empty() => self.home(&child, rest),
            _ if module.defined.contains(first) => Some(from.clone()),
            _ => match module.used.get(first) {
                Some(used) if used[0] != *first || is_module => {
                    self.home(from, &[used, rest].concat())
                }
                // The paths that go through an imported module say what is used of it.
                _ => None,
            },
        }
    }
}

fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn add_use(&mut self, mut path: Names, tree: &UseTree, is_passed_on: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_passed_on);
            }
            UseTree::Group(group) => {
                let each = |tree| self.add_use(path.clone(), tree, is_passed_on);
                return group.items.iter().for_each(each);
            }
            UseTree::Glob(_) => ("*".to_owned(), None),
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
        };
        path.extend((last != "self").then_some(last));
        if !is_passed_on {
            self.paths.push(path.clone());
        }
        let name = name.unwrap_or_else(|| path[path.len() - 1].clone());
        self.used.insert(name, path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_passed_on = !matches!(item.vis, Visibility::Inherited);
        self.add_use(Vec::new(), &item.tree, is_passed_on);
    }

    // `pub(super)` and `pub(in ...)` import nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Names = path.segments.iter().map(|s| s.ident.to_string()).collect();
        if names != ["self"] {
            self.paths.push(names);
        }
        visit::visit_path(self, path);
    }
}
