use serde_json::json;

macro_rules! schema_impl {
    ($ty:ident, $schema:expr) => {
        impl ::schemars::JsonSchema for $ty {
            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($ty).into()
            }

            #[inline]
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($ty)).into()
            }

            #[inline]
            fn json_schema(_: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                ::serde_json::from_value($schema).expect("a schema is an object")
            }
        }
    };
}

pub(crate) use schema_impl;

/// For schemars' derive: adds the two fields that a root writes but does not hold.
pub fn with_header(
    api_version: &'static str,
    kind: &'static str,
) -> impl FnMut(&mut schemars::Schema) {
    move |schema| {
        if let Some(properties) = schema.get_mut("properties") {
            properties["apiVersion"] = json!({"type": "string", "enum": [api_version]});
            properties["kind"] = json!({"type": "string", "enum": [kind]});
        }
    }
}
