//! The files that one build reads, and the temporary copy that it runs on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value;

#[derive(Default)]
pub(super) struct Stage {
    /// The folder that is built.
    pub folder: PathBuf,
    /// A folder that no path of the build leaves.
    pub top: PathBuf,
    files: BTreeMap<PathBuf, Content>,
    /// The real files, in the order in which the build applies them.
    pub parts: Vec<Part>,
    /// The charts of other repositories that were left out. The build may fail for lack of them.
    pub missing_charts: Vec<String>,
}

enum Content {
    Copy(PathBuf),
    Text(String),
}

pub(super) struct Part {
    /// It is canonical.
    pub file: PathBuf,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Resource,
    /// It has the patch's `target`, or null.
    Patch(Value),
    Kustomization,
    Other,
}

impl Stage {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            top: folder.to_owned(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, path: &Path, part: Part) {
        self.reach(path);
        self.files
            .insert(path.to_owned(), Content::Copy(part.file.clone()));
        self.parts.push(part);
    }

    /// Gives the copy another text for a file, or one more file.
    pub fn write(&mut self, path: &Path, value: &Value) {
        self.files
            .insert(path.to_owned(), Content::Text(value.to_string()));
    }

    /// Widens the copy so that it has this path.
    pub fn reach(&mut self, path: &Path) {
        while !path.starts_with(&self.top) && self.top.pop() {}
    }

    /// A path from the copy's top.
    pub fn inside<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.top).unwrap_or(Path::new(""))
    }

    /// Each file's path from the top, and its bytes.
    pub fn read(&self) -> io::Result<Snapshot<'_>> {
        let bytes = |content: &Content| match content {
            Content::Copy(file) => fs::read(file),
            Content::Text(text) => Ok(text.clone().into()),
        };
        let files = self
            .files
            .iter()
            .map(|(path, content)| Ok((self.inside(path), bytes(content)?)));
        Ok(Snapshot(files.collect::<io::Result<_>>()?))
    }
}

pub(super) struct Snapshot<'a>(Vec<(&'a Path, Vec<u8>)>);

impl Snapshot<'_> {
    pub fn checksum(&self) -> Vec<u8> {
        let mut sum = hmac_sha256::Hash::new();
        for bytes in self
            .0
            .iter()
            .flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes])
        {
            sum.update(bytes.len().to_le_bytes());
            sum.update(bytes);
        }
        sum.finalize().to_vec()
    }

    pub fn write_into(&self, folder: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|(path, bytes)| {
            let file = folder.join(path);
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, bytes)
        })
    }
}
