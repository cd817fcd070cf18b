// Lists unknown fields, and takes them out, by their paths. It is all inline, so that only a program
// that asks compiles it.

use serde_json::{Map, Value};

use super::node::Node;

impl Node {
    #[inline]
    pub fn is_empty(&self) -> bool {
        let mut inside = self.inside.as_slice();
        while let [node, others @ ..] = inside {
            if !node.is_empty() {
                return false;
            }
            inside = others;
        }
        self.fields.is_empty()
    }

    /// `path` is empty for the root, and ends with a dot for any other object.
    #[inline]
    pub fn add_paths(&self, path: &str, paths: &mut Vec<String>) {
        for key in self.fields.keys() {
            paths.push(format!("{path}{key}"));
        }
        let (inside, mut index) = (self.inside.as_slice(), 0);
        while index < inside.len() {
            let node = &inside[index];
            let dot = if node.is_list { "" } else { "." };
            let path = match self.is_list {
                true => format!("{path}[{index}]{dot}"),
                false => format!("{path}{}{dot}", node.name),
            };
            node.add_paths(&path, paths);
            index += 1;
        }
    }

    /// `path` starts with `.` or `[`. A key may have either in it.
    #[inline]
    pub fn take(&mut self, path: &str) -> Option<Value> {
        let mut inside = self.inside.as_mut_slice();
        if let Some(("", rest)) = path.split_once('[') {
            return match rest.split_once(']') {
                Some((index, rest)) if self.is_list => match index.parse::<usize>() {
                    Ok(index) if index < inside.len() => inside[index].take(rest),
                    _ => None,
                },
                _ => None,
            };
        }
        let path = path.strip_prefix('.')?;
        let mut value = take_field(&mut self.fields, path, &mut self.taken);
        while let (None, false, [node, others @ ..]) = (&value, self.is_list, inside) {
            if let Some(rest) = path.strip_prefix(node.name.as_str()) {
                value = node.take(rest);
            }
            inside = others;
        }
        value
    }
}

/// Adds the key that goes to `taken`.
#[inline]
fn take_field(
    fields: &mut Map<String, Value>,
    path: &str,
    taken: &mut Vec<String>,
) -> Option<Value> {
    let (mut key, mut value) = (path, fields.remove(path));
    while let (None, Some((outer, _))) = (&value, key.rsplit_once('.')) {
        key = outer;
        if let Some(Value::Object(inner)) = fields.get_mut(key) {
            value = take_field(inner, path.split_at(key.len() + 1).1, &mut Vec::new());
            match value {
                Some(_) if inner.is_empty() => drop(fields.remove(key)),
                Some(_) => return value,
                None => {}
            }
        }
    }
    if value.is_some() {
        taken.push(String::from(key));
    }
    value
}
