//! Recognizes the fields of an object of which only one may be set.

use std::collections::BTreeSet;

use crd2rs_schema::Schema;

use crate::sorting;
use crate::target::{self, Form, Target};

/// Kubernetes' unions, which its schemas do not mark, each with the names of the fields that hold it.
/// The branches are the fields that are objects.
const OF_KUBERNETES: [(&str, &[&str]); 12] = [
    ("api::autoscaling::v2::MetricSpec", &["metrics"]),
    ("api::autoscaling::v2::MetricStatus", &["currentMetrics"]),
    ("api::core::v1::ContainerState", &["lastState", "state"]),
    ("api::core::v1::DownwardAPIVolumeFile", &["items"]),
    ("api::core::v1::EnvFromSource", &["envFrom"]),
    ("api::core::v1::EnvVarSource", &["valueFrom"]),
    ("api::core::v1::LifecycleHandler", &["postStart", "preStop"]),
    ("api::core::v1::PersistentVolumeSpec", &[]),
    (
        "api::core::v1::Probe",
        &["livenessProbe", "readinessProbe", "startupProbe"],
    ),
    ("api::core::v1::Volume", &["volumes"]),
    ("api::core::v1::VolumeProjection", &["sources"]),
    (
        "api::networking::v1::IngressBackend",
        &["backend", "defaultBackend"],
    ),
];
/// The objects in a persistent volume that are no source.
const NO_BRANCHES: [&str; 2] = ["claimRef", "nodeAffinity"];

pub(super) struct Unions(Vec<Union>);

struct Union {
    holders: &'static [&'static str],
    fields: BTreeSet<&'static str>,
    branches: BTreeSet<&'static str>,
}

impl Unions {
    pub fn new(target: &Target) -> Self {
        let is_branch = |field: &&target::Field| {
            matches!(field.ty, target::Type::Named(path) if target.shape(path).form != Form::Opaque)
                && !NO_BRANCHES.contains(&field.wire)
        };
        let union = |(path, holders)| {
            let fields = target.shape(path).fields.iter();
            Union {
                holders,
                fields: sorting::ordered(fields.clone().map(|field| field.wire)),
                branches: sorting::ordered(fields.filter(is_branch).map(|field| field.wire)),
            }
        };
        Self(OF_KUBERNETES.map(union).into())
    }

    /// The branches of each union in an object that is the value of the field `holder`.
    pub fn of(&self, object: Schema, holder: &str) -> Vec<Vec<String>> {
        let declared = [object]
            .into_iter()
            .chain(object.all_of())
            .map(branches_of_one_of);
        let all = declared.chain(self.of_kubernetes(object, holder));
        let all = all.filter(|branches| !branches.is_empty());
        all.map(|branches| branches.into_iter().map(str::to_owned).collect())
            .collect()
    }

    fn of_kubernetes<'a>(&self, object: Schema<'a>, holder: &str) -> Option<BTreeSet<&'a str>> {
        let is_object = |node: &Schema| node.ty() == Some(crd2rs_schema::Type::Object);
        let objects = Vec::from_iter(object.properties().filter(|(_, node)| is_object(node)));
        if objects.len() < 2 {
            return None;
        }
        let count = |union: &Union| {
            let branches = objects
                .iter()
                .filter(|(name, _)| union.branches.contains(name));
            branches.count()
        };
        let fits = |union: &&Union| {
            let is_telling = match count(union) {
                0 | 1 => return false,
                2 => union.branches.len() == 2 || union.holders.contains(&holder),
                _ => true,
            };
            let own = object
                .properties()
                .filter(|(name, _)| union.fields.contains(name));
            is_telling && 3 * own.count() >= 2 * object.properties().count()
        };
        let best = self
            .0
            .iter()
            .filter(fits)
            .max_by_key(|union| count(union))?;
        Some(best.branches.clone())
    }
}

/// The fields that some alternatives require, and others do not.
fn branches_of_one_of(holder: Schema<'_>) -> BTreeSet<&str> {
    let mut required = Vec::from_iter(
        holder
            .one_of()
            .flat_map(|one| sorting::ordered::<_, BTreeSet<_>>(one.required())),
    );
    sorting::by(&mut required, Ord::cmp);
    let count = holder.one_of().count();
    let runs = required.chunk_by(|a, b| a == b);
    sorting::ordered(runs.filter(|run| run.len() < count).map(|run| run[0]))
}
