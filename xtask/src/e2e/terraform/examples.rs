//! Real projects' accepted examples, written as `.tf.json` and rendered back.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use crd2rs_schema::Schema;
use regex::Regex;
use serde_json::{Map, Value, json};

use super::cli::{CLIS, Workspace};
use super::provider;
use crate::corpus::{self, DEFAULT_CORPUS, compare};
use crate::project::{self, KindId, Origin};
use crate::skipped::Skipped;

const PROJECTS: [&str; 3] = ["cert-manager", "gateway-api", "prometheus-operator"];

pub fn run() -> Result<Skipped> {
    let Some(corpus) = corpus::default_folder() else {
        let why = format!("there is no {DEFAULT_CORPUS}");
        return Ok(Skipped::one("real projects' examples under Terraform", why));
    };
    for name in PROJECTS {
        render(&corpus.join(name))?;
    }
    Ok(Skipped::nothing())
}

fn render(folder: &Path) -> Result<()> {
    let project = project::find(&[folder.to_owned()])?.remove(0);
    let (name, schemas) = (&project.name, project.schemas()?);
    let mut examples = project.samples(&schemas)?;
    examples.retain(|sample| sample.origin == Origin::Example);
    ensure!(!examples.is_empty(), "{name} has no accepted example");

    let (mut data, mut outputs) = (json!({}), Vec::new());
    for (index, example) in examples.iter_mut().enumerate() {
        let kind = KindId::of(&example.object);
        let (group, version) = kind.api_version.split_once('/').unwrap_or_default();
        let source = format!(
            "k8s_{}_{}_{version}_manifest",
            snake(group),
            snake(&kind.kind)
        );
        let mut fields = example.object.as_object().cloned().unwrap_or_default();
        fields.remove("status");
        example.object = fields.clone().into();
        fields.retain(|key, _| key != "apiVersion" && key != "kind");
        data[&source][format!("n{index}")] =
            configuration(&fields.into(), Schema::new(&schemas[&kind]));
        outputs.push(format!("${{data.{source}.n{index}.yaml}}"));
    }
    let config =
        json!({"data": data, "output": {"manifests": {"sensitive": true, "value": outputs}}});

    let mirror = provider::generate(crd2rs::Generator::new().input(project.crds()), name)?;
    for cli in CLIS {
        let workspace = Workspace::new(cli, &mirror, "main.tf.json", &config.to_string())?;
        workspace.run(&["apply", "-auto-approve"])?;
        let manifests = workspace.manifests()?;
        ensure!(
            manifests.len() == examples.len(),
            "{name}: {} manifests were rendered",
            manifests.len()
        );
        for (example, yaml) in examples.iter().zip(manifests) {
            let rendered = project::parse(&yaml)?.remove(0).to_string();
            let differences = compare(
                &schemas[&KindId::of(&example.object)],
                &example.object,
                &rendered,
            )
            .differences;
            ensure!(
                differences.is_empty(),
                "{}: {name}: {}: {differences:#?}",
                cli.name,
                example.label
            );
        }
        println!("{}: {name}: {} examples: ok", cli.name, examples.len());
    }
    Ok(())
}

/// The value with its declared fields under their attributes' names, and no template in any text.
fn configuration(value: &Value, schema: Schema) -> Value {
    let literal = |text: &str| text.replace("${", "$${").replace("%{", "%%{");
    match value {
        Value::String(text) => literal(text).into(),
        Value::Array(items) => items
            .iter()
            .map(|item| configuration(item, schema.items().unwrap_or_else(Schema::anything)))
            .collect(),
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| match schema.property(key) {
                Some(property) => (
                    snake(&key.replace("URL", "Url").replace("CIDR", "Cidr")),
                    configuration(value, property),
                ),
                None => (
                    literal(key),
                    configuration(value, schema.values().unwrap_or_else(Schema::anything)),
                ),
            };
            fields.iter().map(field).collect::<Map<_, _>>().into()
        }
        other => other.clone(),
    }
}

/// Written apart from the product's, so that a wrong name cannot hide on both sides.
fn snake(name: &str) -> String {
    static BREAKS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["([A-Za-z0-9])([A-Z][a-z]+)", "([a-z0-9])([A-Z])"]
            .map(|pattern| Regex::new(pattern).unwrap())
    });
    let broken = BREAKS.iter().fold(name.to_owned(), |name, pattern| {
        pattern.replace_all(&name, "${1}_${2}").into()
    });
    broken.replace(['-', '.', '/', ':'], "_").to_lowercase()
}
