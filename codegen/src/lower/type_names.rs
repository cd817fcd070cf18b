//! Names the types of one kind, from that kind's schema alone.

use std::collections::{HashMap, HashSet, VecDeque};

use super::arena::{Arena, Id, Type};
use super::ident::{self, Namespace};

const MAX_LENGTH: usize = 60;
/// The names that every kind's module has, and those that generated code or its users need bare.
pub(super) const RESERVED: &[&str] = &[
    "Spec", "Status", "List", "Box", "Default", "From", "Into", "Option", "Result", "Self",
    "String", "Vec",
];

/// A struct's field, by its index. The map of the rest comes last.
pub(super) type Slot = (Id, usize);

pub(super) struct Name {
    pub name: String,
    pub id: Id,
    /// The field path that the name comes from.
    pub path: String,
}

#[derive(Default)]
pub(super) struct TypeNames {
    /// Shallowest first.
    pub names: Vec<Name>,
    by_slot: HashMap<Slot, String>,
}

/// The root's name inside the kind's module. The version's module always has the kind's spelling.
pub(super) fn root(kind: &str) -> String {
    let kind = &deunicode::deunicode(kind);
    let is_camel = kind.starts_with(|c: char| c.is_ascii_uppercase()) && !kind.contains('-');
    let name = if is_camel {
        kind.to_owned()
    } else {
        ident::camel(kind)
    };
    let like_a_wrapper = name.ends_with("Args") || name.ends_with("Output");
    if like_a_wrapper || RESERVED.contains(&&*name) {
        name + "Object"
    } else {
        name
    }
}

/// Whether a user may give a type this name.
pub(super) fn check_pinned(name: &str) -> Result<(), String> {
    if !name.starts_with(|c: char| c.is_ascii_uppercase())
        || !name.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return Err(format!(
            "{name:?} is not a type name: use letters and digits, and a capital first"
        ));
    }
    if RESERVED.contains(&name) {
        Err(format!("{name:?} is a reserved name"))
    } else {
        Ok(())
    }
}

impl TypeNames {
    /// Goes breadth first, so shallower fields choose first. A shape's fields are named once, by
    /// the first path that reaches it.
    pub fn new(root_name: &str, root: Id, pins: &HashMap<Id, &str>, arena: &Arena) -> Self {
        let mut names = Self::default();
        let mut namespace = Namespace::new(RESERVED, "");
        for name in pins.values().chain([&root_name]) {
            namespace.try_take(name);
        }
        let mut owners = HashMap::new();
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(root, Vec::new())]);
        while let Some((parent, parent_path)) = queue.pop_front() {
            let node = arena.node(parent);
            let members = node
                .shape
                .members()
                .iter()
                .map(|member| (member.wire, &member.ty));
            let rest = node.shape.rest().map(|ty| ("additionalFields", ty));
            for (index, (wire, ty)) in members.chain(rest).enumerate() {
                let &Type::Local(id) = ty.leaf() else {
                    continue;
                };
                let path = [&parent_path[..], &[wire]].concat();
                let is_direct = parent == root && matches!(ty.non_null(), Type::Local(_));
                let fixed =
                    (is_direct && matches!(wire, "spec" | "status")).then(|| ident::camel(wire));
                let name = (pins
                    .get(&id)
                    .map(|pin| (*pin).to_owned())
                    .or_else(|| fixed.clone()))
                .unwrap_or_else(|| {
                    choose(&path, |name| owners.get(name) == Some(&id), &mut namespace)
                });
                // A renamed spec is still `Spec` too.
                for name in [name.clone()].into_iter().chain(fixed) {
                    if owners.insert(name.clone(), id).is_none() {
                        names.names.push(Name {
                            name,
                            id,
                            path: path.join("."),
                        });
                    }
                }
                names.by_slot.insert((parent, index), name);
                if seen.insert(id) {
                    queue.push_back((id, path));
                }
            }
        }
        names
    }

    pub fn of(&self, slot: Slot) -> &str {
        &self.by_slot[&slot]
    }
}

/// The shortest end of `path` that is free, or that already means this very type.
fn choose(path: &[&str], is_ours: impl Fn(&str) -> bool, namespace: &mut Namespace) -> String {
    let mut end = String::new();
    let mut shortest = None;
    for segment in path.iter().rev() {
        end.insert_str(0, &ident::camel(segment));
        let digit_first = end.starts_with(|c: char| c.is_ascii_digit());
        let name = if digit_first {
            format!("N{end}")
        } else {
            end.clone()
        };
        shortest.get_or_insert_with(|| name.clone());
        if name.len() > MAX_LENGTH {
            break;
        }
        if is_ours(&name) || namespace.try_take(&name) {
            return name;
        }
    }
    let mut stem = shortest.unwrap_or_default();
    stem.truncate(MAX_LENGTH - "999".len());
    namespace.take(&stem)
}
