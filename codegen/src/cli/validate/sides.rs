//! The manifests of a run, and those that they replace.

use std::path::{Path, PathBuf};

use crd2rs_runtime::validate::Kubernetes;

use super::options::Options;
use crate::Error;
use crate::manifests::Manifests;
use crate::progress::Progress;
use crate::render::{Builder, Rendering, Side};
use crate::revision::Base;
use crate::settings::Exclusions;

pub(super) struct Sides {
    pub new: Manifests,
    pub old: Manifests,
    pub new_rendering: Option<Rendering>,
    pub old_rendering: Option<Rendering>,
    pub base: Option<Base>,
}

/// Canonical folders that are no part of the manifests, unless an input leads into one.
pub(super) struct Apart<'a> {
    pub catalogues: &'a [PathBuf],
    /// These still give their CRDs.
    pub copies: &'a [PathBuf],
}

impl Sides {
    pub fn read(
        options: &Options,
        exclusions: &Exclusions,
        apart: Apart,
        kubernetes: Option<Kubernetes>,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let (inputs, first) = (&options.manifests, &options.manifests[0]);
        let base = options
            .base
            .as_deref()
            .map(|revision| Base::check_out(revision, first))
            .transpose()?;
        let (old_inputs, partners, first_old) = match &base {
            Some(base) => {
                let mut pairs: Vec<_> = inputs
                    .iter()
                    .map(|input| Ok((base.counterpart(input)?, input.clone())))
                    .collect::<Result<_, Error>>()?;
                let first_old = pairs[0].0.clone();
                pairs.retain(|(old, _)| old.exists());
                let (old, partners) = pairs.into_iter().unzip();
                (old, partners, Some(first_old))
            }
            None => (
                options.old.clone(),
                inputs.clone(),
                options.old.first().cloned(),
            ),
        };
        let mut sides = Self {
            new: Manifests::find_outside(inputs, exclusions, apart.catalogues),
            old: Manifests::find_old(
                &old_inputs,
                &partners,
                exclusions,
                &[apart.catalogues, apart.copies].concat(),
            ),
            new_rendering: None,
            old_rendering: None,
            base,
        };
        let is_inside = |path: &Path, copy: &PathBuf| {
            path.canonicalize().is_ok_and(|path| path.starts_with(copy))
        };
        let copies = Vec::from_iter(
            apart
                .copies
                .iter()
                .filter(|copy| !inputs.iter().any(|input| is_inside(input, copy))),
        );
        let is_copied = |file: &Path| {
            copies.iter().any(|copy| {
                file.iter().any(|name| Some(name) == copy.file_name()) && is_inside(file, copy)
            })
        };
        sides.new.set_aside(|file| is_copied(file).then_some(None));

        if options.render {
            let builder = Builder::new(kubernetes);
            let render = |manifests, first_input, current| {
                Rendering::of(
                    Side {
                        manifests,
                        first_input,
                        current,
                    },
                    exclusions,
                    &builder,
                    progress,
                )
            };
            let new = render(&mut sides.new, first, None)?;
            sides.old_rendering = first_old
                .as_deref()
                .map(|first_old| render(&mut sides.old, first_old, Some(&new)))
                .transpose()?;
            sides.new_rendering = Some(new);
        }
        Ok(sides)
    }
}
