//! Makes modules of the hand-written files in `codegen/support/`.

use super::module::Module;

macro_rules! files {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../support/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "choice.rs" "conditions.rs" "crd_text.rs" "int_or_string.rs" "kept.rs" "keys.rs" "layout.rs" "lenient.rs"
    "macros.rs" "metadata.rs" "mod.rs" "parts.rs" "place.rs" "presence.rs" "reader.rs" "replaced.rs" "scalar.rs"
    "timestamp.rs" "wire.rs" "writer.rs"
    "convert/error.rs" "convert/mod.rs" "convert/source.rs"
    "instant/chrono.rs" "instant/jiff.rs"
    "json_schema/join.rs" "json_schema/mod.rs" "json_schema/schemars_0_8.rs"
    "json_schema/schemars_1.rs" "json_schema/structural.rs"
    "patch/changes.rs" "patch/convert.rs" "patch/error.rs" "patch/managed_fields.rs" "patch/field.rs"
    "patch/into_field.rs" "patch/fit.rs" "patch/macros.rs" "patch/mod.rs" "patch/outline.rs"
    "patch/source.rs" "patch/versions.rs"
    "unknown/hint.rs" "unknown/index.rs" "unknown/mod.rs" "unknown/node.rs" "unknown/pairing.rs"
    "unknown/paths.rs" "unknown/plan.rs" "unknown/print.rs"
};

/// What an output takes of the files.
pub(super) struct Choice<'a> {
    /// The modules of the top `mod.rs` that it does not need.
    pub left_out: &'a [&'a str],
    /// The file of each module that has one for each target.
    pub variants: &'a [(&'a str, &'a str)],
}

impl Choice<'_> {
    /// The text of the top `mod.rs` without its opening comment, and its modules.
    pub fn top(&self) -> (String, Vec<Module>) {
        let is_needed = |paragraph: &&str| {
            let mut names = paragraph.lines().filter_map(declared);
            !names.any(|name| self.left_out.contains(&name))
        };
        let paragraphs = code("mod.rs").split_inclusive("\n\n").skip(1);
        self.split("", &String::from_iter(paragraphs.filter(is_needed)))
    }

    /// Takes the declarations of modules out of a `mod.rs`, since each layout of an output has its own.
    fn split(&self, folder: &str, text: &str) -> (String, Vec<Module>) {
        let (mut body, mut children) = (String::new(), Vec::new());
        for line in text.lines() {
            match declared(line) {
                Some(name) if line.starts_with("pub") => {
                    children.push(self.module(folder, name).in_crate())
                }
                Some(name) => children.push(self.module(folder, name)),
                None if line.starts_with("#[path") => {}
                None if line.is_empty() && (body.is_empty() || body.ends_with("\n\n")) => {}
                None => body.extend([line, "\n"]),
            }
        }
        (body, children)
    }

    pub fn module(&self, folder: &str, name: &str) -> Module {
        if let Some((_, file)) = self.variants.iter().find(|(own, _)| *own == name) {
            return Module::verbatim(name, code(file));
        }
        let inner = format!("{folder}{name}/");
        match find(&format!("{inner}mod.rs")) {
            Some(text) => {
                let (body, children) = self.split(&inner, text);
                Module::verbatim(name, body).with_children(children)
            }
            None => Module::verbatim(name, code(&format!("{folder}{name}.rs"))),
        }
    }
}

/// The name of the module that a line declares.
fn declared(line: &str) -> Option<&str> {
    let declaration = line.strip_prefix("pub(crate) ").unwrap_or(line);
    declaration.strip_prefix("mod ")?.strip_suffix(';')
}

fn find(path: &str) -> Option<&'static str> {
    FILES
        .iter()
        .find(|(own, _)| *own == path)
        .map(|(_, code)| *code)
}

fn code(path: &str) -> &'static str {
    find(path).expect("each file of `support/` is listed")
}
