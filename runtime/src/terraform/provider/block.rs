//! The attributes of a configuration or a state, each as the CLI packed it.

use std::collections::BTreeMap;

use rmpv::Value as Packed;
use serde_json::Value;

use super::cty::Cty;
use super::messages::{Diagnostic, DynamicValue};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Block(BTreeMap<String, Packed>);

impl Block {
    /// `None` is a resource that does not exist.
    pub fn read(value: &DynamicValue) -> Result<Option<Self>, Diagnostic> {
        let packed = rmpv::decode::read_value(&mut &*value.msgpack).map_err(unreadable)?;
        let entry = |(name, value): (Packed, Packed)| Some((name.as_str()?.to_owned(), value));
        match packed {
            Packed::Nil => Ok(None),
            Packed::Map(entries) => Ok(Some(Self(entries.into_iter().filter_map(entry).collect()))),
            _ => Err(unreadable("It is not a block.")),
        }
    }

    /// Reads the value of a block, which must not be null.
    pub fn new(value: &DynamicValue) -> Result<Self, Diagnostic> {
        Self::read(value)?.ok_or_else(|| unreadable("It is null."))
    }

    pub fn write(block: Option<Self>) -> DynamicValue {
        let entries = |Self(entries)| {
            Packed::Map(
                entries
                    .into_iter()
                    .map(|(name, value)| (name.into(), value))
                    .collect(),
            )
        };
        let mut written = DynamicValue::default();
        rmpv::encode::write_value(&mut written.msgpack, &block.map_or(Packed::Nil, entries))
            .expect("a Vec takes any bytes");
        written
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Packed>) -> Self {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    /// The attributes that `is_wanted` takes, as one value.
    pub fn values(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Cty, Diagnostic> {
        let entry =
            |(name, value): (&String, _)| Some((name.clone(), Cty::new(value, &Value::Null)?));
        let entries = self.0.iter().filter(|(name, _)| is_wanted(name)).map(entry);
        let entries = entries.collect::<Option<_>>();
        entries
            .map(Cty::Mapping)
            .ok_or_else(|| unreadable("It is not a Terraform value."))
    }
}

#[cfg(feature = "terraform-resources")]
impl Block {
    pub fn get(&self, name: &str) -> &Packed {
        self.0.get(name).unwrap_or(&Packed::Nil)
    }

    pub fn value(&self, name: &str) -> Cty {
        Cty::new(self.get(name), &Value::Null).unwrap_or(Cty::Unknown)
    }

    /// A dynamic attribute's null may come with a type.
    pub fn is_set(&self, name: &str) -> bool {
        !matches!(self.value(name), Cty::Null)
    }
}

fn unreadable(cause: impl ToString) -> Diagnostic {
    Diagnostic::error("Unreadable configuration", cause)
}
