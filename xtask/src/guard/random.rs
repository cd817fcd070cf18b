//! Puts seeded random CRDs, in one crate, through the corpus check.

use std::ops::Range;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::scratch::Target;
use crate::workspace::{self, write_if_changed};
use crate::{corpus, project};

const OBJECTS_PER_KIND: usize = 20;

/// Each seed makes one API group, which has the seed in its name.
pub fn run(seeds: Range<u64>) -> Result<()> {
    let list = |items: Vec<Value>| format!("{:#}", json!({"kind": "List", "items": items}));
    let (mut crds, mut objects) = (Vec::new(), Vec::new());
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        for kind in random_crds::kinds(&format!("{seed}.example.com"), rng) {
            crds.push(kind.crd());
            objects.extend((0..OBJECTS_PER_KIND).map(|_| kind.object(rng)));
        }
    }
    let dir = workspace::root().join("target/random");
    write_if_changed(&dir.join("crds/all.json"), &list(crds))?;
    write_if_changed(&dir.join("examples/all.json"), &list(objects))?;
    corpus::check_all(
        &project::find(std::slice::from_ref(&dir))?,
        Target::DEFAULT,
        &[],
    )
    .with_context(|| format!("the input is in {}", dir.display()))
}
