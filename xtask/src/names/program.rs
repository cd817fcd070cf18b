//! A program that only names generated types, for the compiler to judge.

use std::fmt::Write;

use anyhow::Result;

use crate::scratch::{Consumer, Purpose, Scratch, ScratchCrate};
use crate::workspace::{self, write_if_changed};

const PRELUDE: &str = "#![allow(unused)]
trait Wrapper { type Inner; fn inner(&self) -> &Self::Inner { unreachable!() } }
impl<T> Wrapper for Option<T> { type Inner = T; }
impl<T> Wrapper for Vec<T> { type Inner = T; }
impl<T> Wrapper for std::collections::BTreeMap<String, T> { type Inner = T; }
fn main() {}
";

#[derive(Default)]
pub struct Program {
    body: String,
    pub names: usize,
}

impl Program {
    pub fn name(&mut self, path: &str) {
        self.names += 1;
        let _ = writeln!(self.body, "use library::{path} as _;");
    }

    /// Adds items of any sort.
    pub fn add(&mut self, source: &str) {
        self.body.push_str(source);
    }

    /// It compiles only if `path` is the type of the field at the end of `steps`.
    pub fn name_for_a_field(&mut self, path: &str, root: &str, steps: &[(String, usize)]) {
        self.names += 1;
        let access = |(ident, wrappers): &(String, usize)| {
            format!(".{ident}{}", ".inner()".repeat(*wrappers))
        };
        let access = String::from_iter(steps.iter().map(access));
        let _ = writeln!(
            self.body,
            "const _: fn(&library::{root}) -> &library::{path} = |root| &root{access};"
        );
    }

    /// `faces` are the library's features to switch on.
    pub fn compile(&self, scratch: &Scratch, library: &ScratchCrate, faces: &[&str]) -> Result<()> {
        Consumer::write(scratch, library, &[], Purpose::Plain)?;
        let main = library.library_dir.with_file_name("consumer/src/main.rs");
        write_if_changed(&main, &format!("{PRELUDE}{}", self.body))?;
        let mut cargo = scratch.cargo(&[library])?;
        cargo.args(["check", "--quiet", "--package", &library.consumer_package()]);
        cargo.args(
            faces
                .iter()
                .map(|face| format!("--features=library/{face}")),
        );
        workspace::output(&mut cargo).map(drop)
    }
}
