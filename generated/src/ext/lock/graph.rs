//! Who needs whom.

use std::collections::HashMap;

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Control, DfsEvent, depth_first_search};

use super::{Error, Missing, Unmet, constraints};
use crate::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};
use crate::pkg_crossplane_io::{v1alpha1, v1beta1};

/// A lock's packages, each known by its `source`. Every list is in the lock's own order.
#[derive(Clone, Debug)]
pub struct Graph<'a> {
    packages: &'a [Package],
    by_source: HashMap<&'a str, &'a Package>,
    /// It has the missing packages too, and keeps edges in the order of adding.
    needs: DiGraphMap<&'a str, ()>,
}

impl v1alpha1::Lock {
    /// The graph of its packages. Two with one source are an error.
    pub fn graph(&self) -> Result<Graph<'_>, Error> {
        Graph::new(self.packages.as_deref().unwrap_or_default())
    }
}

impl v1beta1::Lock {
    /// The graph of its packages. Two with one source are an error.
    pub fn graph(&self) -> Result<Graph<'_>, Error> {
        Graph::new(self.packages.as_deref().unwrap_or_default())
    }
}

impl<'a> Graph<'a> {
    fn new(packages: &'a [Package]) -> Result<Self, Error> {
        let (mut by_source, mut needs) = (HashMap::new(), DiGraphMap::new());
        for package in packages {
            let source = needs.add_node(package.source.as_str());
            if by_source.insert(source, package).is_some() {
                return Err(Error::Duplicate(source.to_owned()));
            }
            needs.extend(
                package
                    .dependencies
                    .iter()
                    .map(|dependency| (source, dependency.package.as_str())),
            );
        }
        Ok(Self {
            packages,
            by_source,
            needs,
        })
    }

    /// The package with this source.
    pub fn package(&self, source: &str) -> Result<&'a Package, Error> {
        let package = self.by_source.get(source).copied();
        package.ok_or_else(|| Error::NotInstalled(source.to_owned()))
    }

    /// The sources that this package needs directly, missing ones included.
    pub fn neighbors(&self, source: &str) -> Result<Vec<&'a str>, Error> {
        Ok(self
            .needs
            .neighbors(&self.package(source)?.source)
            .collect())
    }

    /// The packages that need this source directly, whether or not it is installed.
    pub fn dependents(&self, source: &str) -> Vec<&'a Package> {
        let needs_it =
            |package: &&Package| package.dependencies.iter().any(|own| own.package == source);
        self.packages.iter().filter(needs_it).collect()
    }

    /// The sources that this package needs at any depth, missing ones included, each after those
    /// that it needs itself. A cycle among them is an error.
    pub fn transitive_dependencies(&self, source: &str) -> Result<Vec<&'a str>, Error> {
        let mut sources = self.dependencies_first([self.package(source)?])?;
        sources.pop();
        Ok(sources)
    }

    /// Every package, after its dependencies in their listed order. A cycle is an error, and
    /// [missing](Self::missing) packages are left out.
    pub fn install_order(&self) -> Result<Vec<&'a Package>, Error> {
        let sources = self.dependencies_first(self.packages)?;
        Ok(sources
            .iter()
            .filter_map(|source| self.by_source.get(source).copied())
            .collect())
    }

    /// The dependencies on packages that are not in the lock.
    pub fn missing(&self) -> Vec<Missing<'a>> {
        let missing = self
            .dependencies()
            .filter(|(_, dependency)| !self.by_source.contains_key(&*dependency.package));
        missing
            .map(|(dependent, dependency)| Missing {
                dependent,
                dependency,
            })
            .collect()
    }

    /// The dependencies whose constraints the installed version does not meet.
    ///
    /// Constraints are a digest, or a range as Crossplane takes it: `>=v0.1.0`, `>= 1.2, < 2`, `^1`,
    /// `~1.2`, `1.x`, `1.2 - 1.4`, `!=1.3.0` or `a || b`. A bare version means exactly that one, and a
    /// pre-release fits only a range that names a pre-release.
    pub fn unmet(&self) -> Vec<Unmet<'a>> {
        let unmet = |(dependent, dependency): (_, &'a Dependency)| {
            let installed = *self.by_source.get(&*dependency.package)?;
            let reason = constraints::check(&dependency.constraints, &installed.version).err()?;
            Some(Unmet {
                dependent,
                dependency,
                installed,
                reason,
            })
        };
        self.dependencies().filter_map(unmet).collect()
    }

    fn dependencies(&self) -> impl Iterator<Item = (&'a Package, &'a Dependency)> {
        let of = |package: &'a Package| {
            package
                .dependencies
                .iter()
                .map(move |dependency| (package, dependency))
        };
        self.packages.iter().flat_map(of)
    }

    fn dependencies_first(
        &self,
        starts: impl IntoIterator<Item = &'a Package>,
    ) -> Result<Vec<&'a str>, Error> {
        let (mut path, mut finished) = (Vec::new(), Vec::new());
        let starts = starts.into_iter().map(|package| package.source.as_str());
        let search = depth_first_search(&self.needs, starts, |event| {
            match event {
                DfsEvent::Discover(source, _) => path.push(source),
                DfsEvent::Finish(..) => finished.extend(path.pop()),
                DfsEvent::BackEdge(_, again) => return Control::Break(again),
                DfsEvent::TreeEdge(..) | DfsEvent::CrossForwardEdge(..) => {}
            }
            Control::Continue
        });
        let Some(again) = search.break_value() else {
            return Ok(finished);
        };
        let cycle = path
            .into_iter()
            .skip_while(|source| *source != again)
            .chain([again]);
        Err(Error::Cycle(cycle.map(str::to_owned).collect()))
    }
}
