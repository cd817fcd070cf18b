//! Real projects' accepted examples, rendered by both providers and managed by the binary, as typed resources and as manifests.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crd2rs_schema::CrdView;
use crd2rs_schema::Schema;
use serde_json::{Value, json};

use super::cli::Workspace;
use super::{configuration, provider};
use crate::cluster::Cluster;
use crate::corpus::compare;
use crate::programs::Program;
use crate::project::{self, KindId, Origin, Project, Sample};

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Typed,
    Manifest,
}

/// Gives how many examples there were.
pub fn check(
    project: &Project,
    clis: &[Program],
    spelling: Spelling,
    crd2rs: &Path,
    cluster: &Cluster,
) -> Result<usize> {
    let (name, schemas) = (&project.name, project.schemas()?);
    let mut examples = project.samples(&schemas)?;
    examples.retain(|sample| sample.origin == Origin::Example);
    if examples.is_empty() {
        return Ok(0);
    }
    let mut crds: Vec<_> = project
        .definitions()?
        .into_iter()
        .map(|(crd, _)| crd)
        .collect();
    crds.iter_mut()
        .for_each(|crd| crd["spec"]["conversion"] = json!({"strategy": "None"}));
    let originals = Vec::from_iter(examples.iter().map(|sample| sample.object.clone()));
    for Sample { object, .. } in &mut examples {
        let group = object["apiVersion"]
            .as_str()
            .and_then(|own| own.split('/').next());
        let is_own = |crd: &CrdView| object["kind"] == crd.kind() && group == Some(crd.group());
        let is_namespaced = crds
            .iter()
            .map(CrdView::new)
            .find(is_own)
            .context("no CRD")?
            .is_namespaced();
        let name = object["metadata"]["name"].as_str().unwrap_or("example");
        let mut metadata = json!({"name": name, "namespace": is_namespaced.then_some("default"), "labels": object["metadata"]["labels"], "annotations": object["metadata"]["annotations"]});
        metadata
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, value| !value.is_null()));
        object["metadata"] = metadata;
        object.as_object_mut().map(|fields| fields.remove("status"));
    }
    let block =
        |object: &Value| configuration::block(object, Schema::new(&schemas[&KindId::of(object)]));

    let generator = crd2rs::Generator::new().input(project.crds());
    let mirror = (spelling == Spelling::Typed)
        .then(|| provider::generate(generator, name))
        .transpose()?;
    for cli in clis {
        let workspace = match &mirror {
            Some(mirror) => render(*cli, mirror, &examples, &schemas)?,
            None => Workspace::empty(*cli)?,
        };
        workspace.write("crd2rs.toml", "inputs = ['crds.json']")?;
        workspace.write(
            "crds.json",
            json!({"kind": "List", "items": crds}).to_string(),
        )?;
        workspace.install(crd2rs)?;
        workspace
            .ensure_empty_plan()
            .context("the two providers differ")?;
        fs_err::copy(cluster.kubeconfig(), workspace.path("kubeconfig"))?;
        let typed = |_, object: &Value| Ok((configuration::resource_type(object), block(object)));
        let manifest = |index: usize, placed: &Value| {
            let (mut object, file) = (Value::clone(&originals[index]), format!("n{index}.yaml"));
            // Only where it goes is changed, since the cluster lacks the projects' namespaces.
            object["metadata"]["name"] = placed["metadata"]["name"].clone();
            if let Some(namespace) = placed["metadata"].get("namespace") {
                object["metadata"]["namespace"] = namespace.clone();
            }
            workspace.write(&file, format!("{object:#}"))?;
            Ok((
                "k8s_manifest".to_owned(),
                json!({"manifest": format!("${{yamldecode(file({file:?}))}}")}),
            ))
        };
        match spelling {
            Spelling::Typed => manage(&workspace, &examples, &crds, typed)?,
            Spelling::Manifest => manage(&workspace, &examples, &crds, manifest)?,
        }
        println!("{}: {name}: {} examples: ok", cli.name, examples.len());
    }
    Ok(examples.len())
}

/// A workspace in which the compiled provider has rendered each example as it is.
fn render(
    cli: Program,
    mirror: &Path,
    examples: &[Sample],
    schemas: &BTreeMap<KindId, Value>,
) -> Result<Workspace> {
    let (mut data, mut outputs) = (json!({}), Vec::new());
    for (index, Sample { object, .. }) in examples.iter().enumerate() {
        let source = configuration::resource_type(object) + "_manifest";
        data[&source][format!("n{index}")] =
            configuration::block(object, Schema::new(&schemas[&KindId::of(object)]));
        outputs.push(format!("${{data.{source}.n{index}.yaml}}"));
    }
    let rendering =
        json!({"data": data, "output": {"manifests": {"sensitive": true, "value": outputs}}});
    let workspace = Workspace::new(cli, mirror, "main.tf.json", &rendering.to_string())?;
    workspace.apply()?;
    let manifests = workspace.manifests()?;
    ensure!(
        manifests.len() == examples.len(),
        "{} manifests were rendered",
        manifests.len()
    );
    for (Sample { object, label, .. }, yaml) in examples.iter().zip(manifests) {
        let rendered = project::parse(&yaml)?.remove(0).to_string();
        let mut differences = compare(&schemas[&KindId::of(object)], object, &rendered).differences;
        // In Terraform, null is how an attribute is left unset.
        differences.retain(|difference| !difference.ends_with("null was lost"));
        ensure!(differences.is_empty(), "{label}: {differences:#?}");
    }
    Ok(workspace)
}

/// Examples with one name get a namespace each, or else take turns, since a CRD may prescribe the name.
fn manage(
    workspace: &Workspace,
    examples: &[Sample],
    crds: &[Value],
    resource: impl Fn(usize, &Value) -> Result<(String, Value)>,
) -> Result<()> {
    let (mut rounds, mut namesakes, mut namespaces) = (vec![json!({})], BTreeMap::new(), 1);
    for (index, Sample { object, .. }) in examples.iter().enumerate() {
        let count = namesakes
            .entry([&object["kind"], &object["metadata"]["name"]].map(Value::to_string))
            .or_insert(0);
        let (mut placed, mut round) = (object.clone(), *count);
        if object["metadata"].get("namespace").is_some() {
            placed["metadata"]["namespace"] = format!("example-{count}").into();
            (round, namespaces) = (0, namespaces.max(*count + 1));
        }
        *count += 1;
        let (ty, mut resource) = resource(index, &placed)?;
        resource["depends_on"] = json!(["k8s_crd.all"]);
        rounds.resize(rounds.len().max(round + 1), json!({}));
        rounds[round][ty][format!("n{index}")] = resource;
    }
    let namespace = |number| {
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": format!("example-{number}")}}).to_string()
    };
    workspace.write(
        "namespaces.json",
        String::from_iter((0..namespaces).map(namespace)),
    )?;
    crate::workspace::output(
        workspace.prepare(
            crate::programs::KUBECTL
                .command()
                .args(["apply", "--filename=namespaces.json"]),
        ),
    )?;

    let is_used = |crd: &&Value| {
        examples
            .iter()
            .any(|example| example.object["kind"] == CrdView::new(crd).kind())
    };
    let names: BTreeMap<_, _> = crds
        .iter()
        .filter(is_used)
        .filter_map(|crd| Some((crd["metadata"]["name"].as_str()?, true)))
        .collect();
    let mut config = json!({});
    for mut round in rounds {
        round["k8s_crd"] = json!({"all": {"for_each": names, "name": "${each.key}"}});
        // The last round's objects go first, or the two with one name would race.
        if config.get("resource").is_some() {
            workspace.write(
                "main.tf.json",
                json!({"resource": {"k8s_crd": round["k8s_crd"]}}).to_string(),
            )?;
            workspace.apply()?;
        }
        config["resource"] = round;
        workspace.write("main.tf.json", config.to_string())?;
        workspace.apply()?;
        workspace.ensure_empty_plan()?;
    }
    workspace.run(&["destroy", "-auto-approve"]).map(drop)
}
