//! A scratch folder to run the command in, and CRDs to put there.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn put(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Every file under `folder`, by its path from there.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).into_iter().flatten();
        let file = |entry: walkdir::DirEntry| {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            (
                name.replace('\\', "/"),
                String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into_owned(),
            )
        };
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(file)
            .collect()
    }

    /// `arguments` are split at spaces. The file `stdin`, if there is one, is standard input.
    /// Each `NAME=VALUE` before the command sets a variable.
    pub fn run(&self, arguments: &str) -> Run {
        let words = Vec::from_iter(arguments.split(' '));
        let is_variable =
            |word: &&&str| word.starts_with(char::is_alphabetic) && word.contains('=');
        let (variables, arguments) = words.split_at(words.iter().take_while(is_variable).count());
        let stdin = fs::File::open(self.path("stdin")).map_or(Stdio::null(), Stdio::from);
        let mut command = Command::new(env!("CARGO_BIN_EXE_crd2rs"));
        let output = command
            .envs(variables.iter().filter_map(|word| word.split_once('=')))
            .args(arguments)
            .current_dir(&self.0)
            .stdin(stdin)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{}", run.err);
        run
    }

    /// The error output of a run that must end with `status` and change nothing.
    #[track_caller]
    pub fn fail(&self, status: i32, arguments: &str) -> String {
        let before = walkdir::WalkDir::new(&self.0).into_iter().count();
        let run = self.run(arguments);
        assert_eq!((run.status, &*run.out), (status, ""), "{}", run.err);
        assert_eq!(walkdir::WalkDir::new(&self.0).into_iter().count(), before);
        run.err
    }

    /// The error lines of a run that must end with `status` and change no file's text.
    #[track_caller]
    pub fn refuse(&self, status: i32, arguments: &str) -> String {
        let before = self.tree("");
        let said = self.fail(status, arguments);
        assert_eq!(self.tree(""), before);
        Vec::from_iter(said.lines().filter(|line| line.starts_with("error"))).join("\n")
    }
}

/// A CRD in `example.com` whose `spec` has these properties, given in YAML's flow style on line 19.
pub fn crd(kind: &str, properties: &str) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {plural}.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: {kind}, plural: {plural}}}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {{{properties}}}
"
    )
}

/// The schema of an object with these properties.
pub fn object(properties: &str) -> String {
    format!("{{type: object, properties: {{{properties}}}}}")
}

/// The plainest CRD.
pub fn widget() -> String {
    crd("Widget", "size: {type: integer}")
}

/// The first CRD in generated code, which is what `crd()` would return.
pub fn embedded_crd(source: &str) -> serde_json::Value {
    fn literal(text: &str) -> &str {
        text.split_once("\"#").unwrap().0
    }
    let (_, text) = source.split_once("TEXT: &str = r#\"").unwrap();
    let pieces = Vec::from_iter(source.split("\", r#\""));
    let parts = pieces
        .windows(2)
        .map(|pair| (pair[0].rsplit('"').next().unwrap(), literal(pair[1])));
    let mut parts = Vec::from_iter(parts);
    parts.sort();
    crd_text::crd_json(literal(text), &parts).parse().unwrap()
}

#[path = "../../support/crd_text.rs"]
mod crd_text;
