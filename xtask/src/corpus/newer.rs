//! Round-trips the objects of each release through the types of the one before.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{compare, with_patches};
use crate::project::{KindId, Project};
use crate::scratch::Consumer;
use crate::{fill, history};

#[derive(Default)]
struct Tally {
    objects: usize,
    /// The objects that the old types refuse to read, because a field has another type or is no longer required.
    refused: usize,
    losses: usize,
}

pub fn run(releases: &Path) -> Result<()> {
    let (mut tally, mut upgrades) = (Tally::default(), 0);
    for history in history::find(releases)? {
        let mut successors = history.upgrades();
        with_patches(
            &history.releases[..history.releases.len() - 1],
            |old, consumer| {
                let (name, [_, new]) = successors
                    .next()
                    .expect("each but the last has a successor");
                upgrades += 1;
                tally.add(&name, [old, new], consumer)
            },
        )?;
    }
    let Tally {
        objects,
        refused,
        losses,
    } = tally;
    println!(
        "{upgrades} upgrades, {objects} objects with every field: {refused} refused with an error, {losses} values lost or changed"
    );
    ensure!(
        losses == 0 && refused < objects,
        "the old types do not keep the new objects"
    );
    Ok(())
}

impl Tally {
    fn add(&mut self, upgrade: &str, [old, new]: [&Project; 2], consumer: &Consumer) -> Result<()> {
        let (known, schemas) = (old.schemas()?, new.schemas()?);
        let lasting = schemas.iter().filter(|(kind, _)| known.contains_key(kind));
        let objects = Vec::from_iter(lasting.map(|(kind, schema)| fill::object(kind, schema)));
        let objects: Vec<&Value> = objects.iter().collect();
        self.objects += objects.len();
        for question in ["json", "patch"] {
            for (object, answer) in objects.iter().zip(consumer.answers(question, &objects)?) {
                let kind = KindId::of(object);
                let losses = match answer {
                    Ok(written) => compare(&schemas[&kind], object, &written).differences,
                    Err(cause) if cause.starts_with("not read") => {
                        if question == "json" {
                            println!("{upgrade}: {kind}: {cause}");
                            self.refused += 1;
                        }
                        continue;
                    }
                    Err(cause) => vec![cause],
                };
                self.losses += losses.len();
                losses
                    .iter()
                    .take(3)
                    .for_each(|loss| println!("{upgrade}: {kind}, as {question}: {loss}"));
            }
        }
        Ok(())
    }
}
