//! The options that steer a resource's life, as plain data.

use std::time::Duration;

/// The [`ResourceOptions`](super::ResourceOptions) that do not point at another resource. `None` means not set.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordedOptions {
    /// See [`ResourceOptions::protect`](super::ResourceOptions::protect).
    pub protect: Option<bool>,
    /// See [`ResourceOptions::ignore_changes`](super::ResourceOptions::ignore_changes).
    pub ignore_changes: Vec<String>,
    /// See [`ResourceOptions::delete_before_replace`](super::ResourceOptions::delete_before_replace).
    pub delete_before_replace: Option<bool>,
    /// See [`ResourceOptions::retain_on_delete`](super::ResourceOptions::retain_on_delete).
    pub retain_on_delete: Option<bool>,
    /// See [`ResourceOptions::import`](super::ResourceOptions::import).
    pub import: Option<String>,
    /// See [`ResourceOptions::aliases`](super::ResourceOptions::aliases).
    pub aliases: Vec<Alias>,
    /// See [`ResourceOptions::create_timeout`](super::ResourceOptions::create_timeout).
    pub create_timeout: Option<Duration>,
    /// See [`ResourceOptions::update_timeout`](super::ResourceOptions::update_timeout).
    pub update_timeout: Option<Duration>,
    /// See [`ResourceOptions::delete_timeout`](super::ResourceOptions::delete_timeout).
    pub delete_timeout: Option<Duration>,
    /// See [`ResourceOptions::version`](super::ResourceOptions::version).
    pub version: Option<String>,
}

/// What a resource used to be called, so that the engine renames it rather than replacing it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alias {
    /// Its former name in the program.
    Name(String),
    /// Its former type token, such as that of an older version of the kind.
    Type(String),
    /// The URN of its former parent.
    Parent(String),
    /// It used to be a child of the stack.
    NoParent,
    /// Its whole former URN.
    Urn(String),
}
