//! The conversions into an `Input`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Input, Output, node::Node, property::Property};

impl<T: Serialize> From<T> for Input<T> {
    fn from(value: T) -> Self {
        Self::from_node(Node::ready(Property::serialize(&value)))
    }
}

impl<T: Serialize> From<Option<T>> for Input<T> {
    fn from(value: Option<T>) -> Self {
        value.map(Self::from).unwrap_or_default()
    }
}

impl From<&str> for Input<String> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Input<String> {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<Output<T>> for Input<T> {
    fn from(output: Output<T>) -> Self {
        Self::from_node(output.into_node(|_| false))
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<&Output<T>> for Input<T> {
    fn from(output: &Output<T>) -> Self {
        output.clone().into()
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<Output<Option<T>>> for Input<T> {
    fn from(output: Output<Option<T>>) -> Self {
        Self::from_node(output.into_node(Option::is_none))
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<&Output<Option<T>>> for Input<T> {
    fn from(output: &Output<Option<T>>) -> Self {
        output.clone().into()
    }
}

impl<T, U: Into<Input<T>>> FromIterator<U> for Input<Vec<T>> {
    fn from_iter<I: IntoIterator<Item = U>>(items: I) -> Self {
        Self::from_node(Node::array(
            items.into_iter().map(|item| item.into().node).collect(),
        ))
    }
}

impl<T, U: Into<Input<T>>, const N: usize> From<[U; N]> for Input<Vec<T>> {
    fn from(items: [U; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T> From<Vec<Input<T>>> for Input<Vec<T>> {
    fn from(items: Vec<Input<T>>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<Vec<Output<T>>> for Input<Vec<T>> {
    fn from(items: Vec<Output<T>>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Serialize + Clone + Send + Sync + 'static> From<Vec<Output<Option<T>>>> for Input<Vec<T>> {
    fn from(items: Vec<Output<Option<T>>>) -> Self {
        items.into_iter().collect()
    }
}

impl From<Vec<&str>> for Input<Vec<String>> {
    fn from(items: Vec<&str>) -> Self {
        items.into_iter().collect()
    }
}

/// As in a `BTreeMap`, the last entry with a key wins.
impl<T, K: Into<String>, U: Into<Input<T>>> FromIterator<(K, U)> for Input<BTreeMap<String, T>> {
    fn from_iter<I: IntoIterator<Item = (K, U)>>(entries: I) -> Self {
        let entries: BTreeMap<_, _> = entries
            .into_iter()
            .map(|(key, value)| (key.into().into(), value.into().node))
            .collect();
        Self::from_node(Node::object(entries.into_iter().collect(), Node::default()))
    }
}

impl<T, K: Into<String>, U: Into<Input<T>>, const N: usize> From<[(K, U); N]>
    for Input<BTreeMap<String, T>>
{
    fn from(entries: [(K, U); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<T> From<BTreeMap<String, Input<T>>> for Input<BTreeMap<String, T>> {
    fn from(entries: BTreeMap<String, Input<T>>) -> Self {
        entries.into_iter().collect()
    }
}
