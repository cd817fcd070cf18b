//! Generates code from the fixtures, as a user's build script would.

use crd2rs::{Error, Face, Generator};

fn main() -> Result<(), Error> {
    for name in ["awkward", "small"] {
        let generator = Generator::new().input(format!("tests/fixtures/{name}"));
        Face::ALL
            .iter()
            .copied()
            .fold(generator, Generator::with)
            .build(format!("{name}.rs"))?;
    }
    Generator::from_config("tests/fixtures/steered.toml")?.build("steered.rs")
}
