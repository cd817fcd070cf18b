//! The Lock graph.

use crd2rs_generated::ext::lock::{AnyLock, Error, PackageType, UnmetReason};
use crd2rs_generated::pkg_crossplane_io::v1beta1::lock::{Dependency, Package};
use crd2rs_generated::pkg_crossplane_io::{v1alpha1, v1beta1::Lock};

/// Each entry is a source, and then the sources that it needs.
fn lock(entries: &[&str]) -> Lock {
    let package = |entry: &&str| {
        let mut sources = entry.split(' ');
        let source = sources.next().unwrap();
        let needs = sources.map(|source| Dependency::new("*", source, PackageType::Provider));
        Package::new(
            needs.collect(),
            format!("{source}-revision"),
            source,
            PackageType::Configuration,
            "v1.0.0",
        )
    };
    Lock::new("lock").with_packages(entries.iter().map(package).collect())
}

fn sources<'a>(packages: &[&'a Package]) -> Vec<&'a str> {
    packages
        .iter()
        .map(|package| package.source.as_str())
        .collect()
}

#[test]
fn dependencies_come_first_in_their_listed_order() {
    let lock = lock(&[
        "app net db net",
        "base",
        "db base gone",
        "extra",
        "net base",
    ]);
    let graph = lock.graph().unwrap();
    assert_eq!(
        sources(&graph.install_order().unwrap()),
        ["base", "net", "db", "app", "extra"]
    );
    assert_eq!(graph.neighbors("app").unwrap(), ["net", "db"]);
    assert_eq!(
        graph.transitive_dependencies("app").unwrap(),
        ["base", "net", "gone", "db"]
    );
    assert_eq!(sources(&graph.dependents("base")), ["db", "net"]);
    let missing: Vec<_> = graph.missing().iter().map(ToString::to_string).collect();
    assert_eq!(missing, ["db needs gone, which is not installed"]);
    assert_eq!(graph.unmet(), []);
    assert_eq!(
        graph.neighbors("gone"),
        Err(Error::NotInstalled("gone".into()))
    );
}

#[test]
fn a_cycle_is_an_error_with_its_path() {
    let failure = |entries| {
        lock(entries)
            .graph()
            .and_then(|graph| graph.install_order().map(drop))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        failure(&["app a", "a leaf b", "b c", "c a", "leaf"]),
        "packages depend on each other: a -> b -> c -> a"
    );
    assert_eq!(failure(&["a a"]), "packages depend on each other: a -> a");
    assert_eq!(failure(&["a", "a"]), "the lock has a twice");
}

#[test]
fn both_versions_have_a_graph_with_typed_packages() {
    assert!(
        v1alpha1::Lock::new("lock")
            .graph()
            .unwrap()
            .install_order()
            .unwrap()
            .is_empty()
    );
    let old = v1alpha1::Lock::new("lock").with_packages(lock(&["app db"]).packages.unwrap());
    let app = old.graph().unwrap().package("app").unwrap();
    assert_eq!(app.package_type(), PackageType::Configuration);
    assert_eq!(app.dependencies[0].package_type(), PackageType::Provider);
    assert_eq!(
        PackageType::from("Function"),
        PackageType::Unrecognized("Function".into())
    );
}

fn unmet(constraints: &str, version: &str) -> Option<UnmetReason> {
    let lock = Lock::new("lock").with_packages(vec![
        Package::new(
            vec![Dependency::new(constraints, "b", "Provider")],
            "a",
            "a",
            "Configuration",
            "v1",
        ),
        Package::new(vec![], "b", "b", "Provider", version),
    ]);
    lock.graph()
        .unwrap()
        .unmet()
        .first()
        .map(|unmet| unmet.reason)
}

#[test]
fn ranges_mean_what_they_mean_to_crossplane() {
    for (constraints, inside, outside) in [
        (">=v0.1.0", "v0.1.0 0.2 v3", "v0.0.9 v0.2.0-rc.1"),
        (">= 1.2, < 2", "v1.2.0 v1.99.0", "v1.1.9 v2.0.0"),
        (">=1.2 <2 !=1.3.0", "v1.3.1", "v1.3.0"),
        ("^1", "v1.0.0 v1.9.9", "v0.9.0 v2.0.0"),
        ("^0.2.3", "v0.2.9", "v0.2.2 v0.3.0"),
        ("~> 1.2", "v1.2.9", "v1.3.0"),
        ("v1.2.3", "v1.2.3 1.2.3+build", "v1.2.4"),
        ("1.x || >=v3.1", "v1.5.0 v3.1.0", "v2.0.0 v3.0.9"),
        ("1.2 - 1.4", "v1.2.0 v1.4.9", "v1.1.0 v1.5.0"),
        (">=1.0.0-0", "v1.0.0-rc.1 v1.5.0-rc.1 v2.0.0", "v0.9.0-rc.1"),
        ("*", "v0.0.0", "v1.0.0-rc.1"),
    ] {
        for (versions, expected) in [(inside, None), (outside, Some(UnmetReason::Mismatch))] {
            for version in versions.split(' ') {
                assert_eq!(
                    unmet(constraints, version),
                    expected,
                    "{version} in {constraints}"
                );
            }
        }
    }
}

#[test]
fn digests_and_nonsense() {
    let [digest, other] = ["a", "b"].map(|digit| format!("sha256:{}", digit.repeat(64)));
    assert_eq!(unmet(&digest, &digest), None);
    assert_eq!(unmet(&digest, &other), Some(UnmetReason::Mismatch));
    assert_eq!(unmet(&digest, "v1.0.0"), Some(UnmetReason::Mismatch));
    assert_eq!(unmet(">=v1", &digest), Some(UnmetReason::NotAVersion));
    assert_eq!(unmet(">=v1", "latest"), Some(UnmetReason::NotAVersion));
    for constraints in ["", ">=", "newest", "1 ||", "<>1", "1 -"] {
        assert_eq!(
            unmet(constraints, "v1.0.0"),
            Some(UnmetReason::InvalidConstraints),
            "{constraints}"
        );
    }
}

#[test]
fn a_grid_of_ranges_has_the_answers_of_crossplanes_library() {
    let mut lines = include_str!("../answers/constraints.txt").lines().skip(1);
    let versions = Vec::from_iter(lines.next().unwrap().split(' '));
    assert!(lines.clone().count() > 300);
    for line in lines {
        let (expected, constraints) = line.strip_suffix(']').unwrap().split_once(" [").unwrap();
        let answers = versions
            .iter()
            .map(|version| match unmet(constraints, version) {
                None => Some('+'),
                Some(UnmetReason::Mismatch) => Some('-'),
                Some(UnmetReason::NotAVersion) => Some('?'),
                Some(_) => None,
            });
        let answers: Option<String> = answers.collect();
        assert_eq!(
            answers.as_deref().unwrap_or("invalid"),
            expected,
            "{constraints}"
        );
    }
}

#[test]
fn the_lock_of_crossplane_2_has_a_graph() {
    let text = "
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata: {name: lock}
status: {conditions: [{type: Resolved, status: 'True'}]}
packages:
- apiVersion: pkg.crossplane.io/v1
  kind: Configuration
  name: c
  source: example.com/c
  version: v1.0.0
  dependencies:
  - {apiVersion: pkg.crossplane.io/v1, kind: Function, package: example.com/f, constraints: '>=v2'}
- {type: Function, name: f, source: example.com/f, version: v1.0.0, dependencies: null}";
    let lock: AnyLock = serde_yaml::from_str(text).unwrap();
    let graph = lock.graph().unwrap();
    let order = graph.install_order().unwrap();
    assert_eq!(sources(&order), ["example.com/f", "example.com/c"]);
    assert!(order[0].package_type().is_function());
    assert_eq!(order[1].package_type(), PackageType::Configuration);
    assert!(graph.unmet()[0].dependency.package_type().is_function());

    for (right, wrong) in [("kind: Lock", "kind: Pod"), ("name: f, ", "")] {
        assert!(serde_yaml::from_str::<AnyLock>(&text.replace(right, wrong)).is_err());
    }
}
