//! Free-form inputs, with outputs at any depth.

use serde::Serialize;
use serde_json::Value;

use super::{Input, Output};

/// A value of any type as a free-form input: for a stack export, or a field without a schema.
pub trait IntoJson {
    /// Forgets the type. An output that is `None` becomes unset.
    fn into_json(self) -> Input<Value>;
}

impl<T> IntoJson for Input<T> {
    fn into_json(self) -> Input<Value> {
        Input::from_node(self.node)
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> IntoJson for Output<T> {
    fn into_json(self) -> Input<Value> {
        Input::from_node(
            self.into_node(|value| serde_json::to_value(value).is_ok_and(|json| json.is_null())),
        )
    }
}

impl<J: IntoJson + Clone> IntoJson for &J {
    fn into_json(self) -> Input<Value> {
        self.clone().into_json()
    }
}

macro_rules! plain_into_json {
    ($($plain:ty),*) => {$(
        impl IntoJson for $plain {
            fn into_json(self) -> Input<Value> {
                Input::<Self>::from(self).into_json()
            }
        }
    )*};
}

plain_into_json!(Value, String, &str, bool, i32, i64, u32, u64, usize, f64);

impl<T> Input<T> {
    /// Puts a value, often an output, at a JSON Pointer. Its type is not checked.
    ///
    /// Missing parents become objects, and `-` appends to a list. An unset value changes nothing.
    /// A pointer that does not fit fails the resource that is given this input.
    ///
    /// ```
    /// # use crd2rs_runtime::pulumi::{Input, Output};
    /// # use serde_json::{Value, json};
    /// # let image = Output::known("nginx".to_owned());
    /// let pod = Input::<Value>::from(json!({"kind": "Pod", "spec": {"containers": [{"name": "web"}]}}))
    ///     .with_value_at("/spec/containers/0/image", &image);
    /// ```
    #[must_use]
    pub fn with_value_at(self, pointer: &str, value: impl IntoJson) -> Self {
        Self::from_node(self.node.patched(pointer, value.into_json().node))
    }
}
