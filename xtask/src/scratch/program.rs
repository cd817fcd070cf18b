//! The source of a consumer. It answers the question in its argument for each object in its input.

use crd2rs::{Generated, GeneratedKind};

use crate::project::KindId;

/// A kind, and the path of its Rust type in the library.
pub struct RootType {
    pub kind: KindId,
    pub path: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// `json` reads an object and writes it, and `times` times that.
    Plain,
    /// `json` too. `patch` does the same through the patch type, and `extract` gives a list of what
    /// the managers `first` and `second` have applied.
    Patches,
    /// `crd` gives the CRD that kube derives for a struct with the kind's `spec` in its own `spec`.
    Schemas,
}

impl RootType {
    pub fn all(generated: &Generated) -> Vec<Self> {
        let root = |root: &GeneratedKind| Self {
            kind: KindId::new(&root.api_version, &root.kind),
            path: root.path.clone(),
        };
        generated.kinds().iter().map(root).collect()
    }
}

impl Purpose {
    /// The library's features, and more lines for `[dependencies]`.
    pub(super) fn needs(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Plain => (&[], ""),
            Self::Patches => (&["patch"], ""),
            Self::Schemas => (
                &[],
                "kube = { version = \"*\", default-features = false, features = [\"derive\"] }\nschemars = \"1\"\n",
            ),
        }
    }

    pub(super) fn program(self, roots: &[RootType]) -> String {
        let helpers = match self {
            Self::Plain => ROUND_TRIP.to_owned(),
            Self::Patches => format!("{ROUND_TRIP}{PATCHES}"),
            Self::Schemas => SCHEMAS.to_owned(),
        };
        let arm = |RootType { kind, path }: &RootType| {
            let call = match self {
                Self::Plain => format!("round_trip::<library::{path}>(json, &mut times)"),
                Self::Patches => {
                    // A kind that is a keyword no longer is one with a suffix.
                    let patch = format!(
                        "library::patch::{}Patch",
                        path.replace("r#", "").trim_end_matches("__")
                    );
                    format!(
                        "answer::<library::{path}, _>(&question, json, &mut times, {patch}::extract)"
                    )
                }
                Self::Schemas => format!("crd(|root: &library::{path}| &root.spec)"),
            };
            format!("            {:?} => {call},\n", kind.to_string())
        };
        helpers + &MAIN.replace("ARMS", &String::from_iter(roots.iter().map(arm)))
    }
}

const MAIN: &str = r#"
fn main() {
    let question = std::env::args().nth(1).expect("a question");
    #[allow(unused_mut)]
    let mut times = [std::time::Instant::now(); 3];
    for line in std::io::stdin().lines() {
        let line = line.expect("a line of text");
        #[allow(unused_variables)]
        let (kind, json) = line.split_once('\t').expect("a kind, a tab and an object");
        let answer: Result<String, String> = match kind {
ARMS            _ => Err(format!("{kind} has no type")),
        };
        if question == "times" {
            answer.expect("a round trip");
            let (parse, write) = (times[1] - times[0], times[2] - times[1]);
            println!("[{}, {}]", parse.as_nanos(), write.as_nanos());
        } else {
            println!("{}", serde_json::to_string(&answer).expect("strings are JSON"));
        }
    }
}
"#;

const ROUND_TRIP: &str = r#"use std::time::Instant;

fn round_trip<T>(json: &str, times: &mut [Instant; 3]) -> Result<String, String>
where
    T: serde::Serialize + serde::de::DeserializeOwned,
{
    times[0] = Instant::now();
    let object: T = serde_json::from_str(json).map_err(|error| format!("not read: {error}"))?;
    times[1] = Instant::now();
    let written = serde_json::to_string(&object);
    times[2] = Instant::now();
    written.map_err(|error| format!("not written: {error}"))
}
"#;

const PATCHES: &str = r#"
use library::patch::Error;

fn answer<T, P>(
    question: &str,
    json: &str,
    times: &mut [Instant; 3],
    extract: fn(&T, &str) -> Result<P, Error>,
) -> Result<String, String>
where
    T: serde::Serialize + serde::de::DeserializeOwned + TryFrom<P, Error = Error>,
    P: serde::Serialize + serde::de::DeserializeOwned + From<T>,
{
    let written = round_trip::<T>(json, times)?;
    let plain = || serde_json::from_str::<T>(json).expect("it was read before");
    match question {
        "patch" => {
            let back = T::try_from(P::from(plain())).map_err(|error| format!("not converted: {error}"))?;
            match serde_json::to_string(&back).is_ok_and(|back| back == written) {
                true => round_trip::<P>(json, times),
                false => Err("it changed on the way to its patch and back".to_owned()),
            }
        }
        "extract" => {
            let of = |manager| extract(&plain(), manager).map_err(|error| error.to_string());
            Ok(serde_json::to_string(&[of("first")?, of("second")?]).expect("a patch is JSON"))
        }
        _ => Ok(written),
    }
}
"#;

/// One derive serves every kind, since each would take long to compile.
const SCHEMAS: &str = r#"use std::cell::Cell;

use kube::CustomResourceExt;
use schemars::{JsonSchema, Schema, SchemaGenerator};

#[derive(kube::CustomResource, Clone, Debug, serde::Deserialize, serde::Serialize, JsonSchema)]
#[kube(group = "wrapped.example.com", version = "v1", kind = "Wrapper")]
struct WrapperSpec {
    spec: Held,
}

#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
struct Held;

thread_local!(static SCHEMA: Cell<fn(&mut SchemaGenerator) -> Schema> = Cell::new(|_| true.into()));

impl JsonSchema for Held {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Held".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        SCHEMA.get()(generator)
    }
}

fn crd<R, T: JsonSchema>(_: fn(&R) -> &T) -> Result<String, String> {
    SCHEMA.set(SchemaGenerator::subschema_for::<T>);
    let crd = std::panic::catch_unwind(Wrapper::crd).map_err(|_| "kube panicked".to_owned())?;
    Ok(serde_json::to_string(&crd).expect("a CRD is JSON"))
}
"#;
