//! A field's type.

/// `L` refers to a generated type: by its id while lowering, and by its name afterwards.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type<L = Local> {
    Bool,
    I32,
    I64,
    F64,
    String,
    Timestamp,
    IntOrString,
    Json,
    /// A path inside k8s-openapi.
    K8s(&'static str),
    Local(L),
    /// The user's own type, as Rust.
    Replaced(String),
    /// The struct whose field this is, until it has its name.
    Own,
    Boxed(Box<Self>),
    Nullable(Box<Self>),
    List(Box<Self>),
    Map(Box<Self>),
}

impl<L> Type<L> {
    /// The type inside all containers.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Boxed(inner) | Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) => {
                inner.leaf()
            }
            leaf => leaf,
        }
    }

    /// The type without the `Option` or `Box` around it.
    pub fn non_null(&self) -> &Self {
        match self {
            Self::Boxed(inner) | Self::Nullable(inner) => inner,
            other => other,
        }
    }

    /// `local` gets `None` for [`Self::Own`].
    pub fn resolve<M>(&self, local: impl FnOnce(Option<&L>) -> M) -> Type<M> {
        match self {
            Self::Bool => Type::Bool,
            Self::I32 => Type::I32,
            Self::I64 => Type::I64,
            Self::F64 => Type::F64,
            Self::String => Type::String,
            Self::Timestamp => Type::Timestamp,
            Self::IntOrString => Type::IntOrString,
            Self::Json => Type::Json,
            Self::K8s(path) => Type::K8s(path),
            Self::Replaced(rust) => Type::Replaced(rust.clone()),
            Self::Local(id) => Type::Local(local(Some(id))),
            Self::Own => Type::Local(local(None)),
            Self::Boxed(inner) => Type::Boxed(Box::new(inner.resolve(local))),
            Self::Nullable(inner) => Type::Nullable(Box::new(inner.resolve(local))),
            Self::List(inner) => Type::List(Box::new(inner.resolve(local))),
            Self::Map(inner) => Type::Map(Box::new(inner.resolve(local))),
        }
    }
}

#[cfg(feature = "cli")]
impl Type {
    /// The type as a person would write it. `instead` may spell any part in its own way.
    pub fn spelling(&self, instead: &dyn Fn(&Self) -> Option<String>) -> String {
        instead(self).unwrap_or_else(|| match self {
            Self::Bool => "bool".into(),
            Self::I32 => "i32".into(),
            Self::I64 => "i64".into(),
            Self::F64 => "f64".into(),
            Self::String => "String".into(),
            Self::Timestamp => "Timestamp".into(),
            Self::IntOrString => "IntOrString".into(),
            Self::Json => "serde_json::Value".into(),
            Self::K8s(path) => format!("k8s_openapi::{path}"),
            Self::Local(local) => local.name.clone(),
            Self::Replaced(rust) => rust.clone(),
            Self::Own => "Self".into(),
            Self::Boxed(inner) => format!("Box<{}>", inner.spelling(instead)),
            Self::Nullable(inner) => format!("Option<{}>", inner.spelling(instead)),
            Self::List(inner) => format!("Vec<{}>", inner.spelling(instead)),
            Self::Map(inner) => format!("BTreeMap<String, {}>", inner.spelling(instead)),
        })
    }
}

/// A generated type, by its name in the kind's module.
#[derive(Clone, PartialEq)]
pub(crate) struct Local {
    pub name: String,
    /// An enum has none.
    pub wrappers: Option<Wrappers>,
    /// The modules beside it that have a type of the same name, such as `choice`.
    pub companions: Vec<String>,
}

/// A struct's names in the faces.
#[derive(Clone, PartialEq)]
pub(crate) struct Wrappers {
    pub args: String,
    pub output: String,
    pub patch: String,
}
