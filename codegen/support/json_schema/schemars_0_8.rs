use schemars::schema::Schema;
use serde_json::Value;

macro_rules! schema_impl {
    ($ty:ident, $schema:expr) => {
        impl ::schemars::JsonSchema for $ty {
            #[inline]
            fn schema_name() -> String {
                stringify!($ty).to_owned()
            }

            #[inline]
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($ty)).into()
            }

            #[inline]
            fn json_schema(
                _: &mut ::schemars::r#gen::SchemaGenerator,
            ) -> ::schemars::schema::Schema {
                support::from_json($schema)
            }
        }
    };
}

pub(crate) use schema_impl;

/// This schemars has only JSON Schema's exclusive bounds, which are numbers where Kubernetes has
/// flags. Without the flags, the bounds are inclusive.
#[inline]
pub fn from_json(mut schema: Value) -> Schema {
    fn strip(node: &mut Value) {
        if let Some(keywords) = node.as_object_mut() {
            keywords.retain(|keyword, _| {
                keyword != "exclusiveMinimum" && keyword != "exclusiveMaximum"
            });
            super::structural::subschemas(keywords).for_each(strip);
        }
    }
    strip(&mut schema);
    serde_json::from_value(schema).expect("the generator checked each keyword's type")
}
