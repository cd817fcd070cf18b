//! Generated code at work, with no server. It is one program, since each would be linked again after
//! every edit of the generator.

#[path = "../answers/mod.rs"]
mod answers;
mod between;
mod built_in;
mod ceremony;
mod conversions;
mod deploy;
mod edits;
mod extract;
mod field_docs;
mod json_schema;
mod lock;
mod loose;
mod patches;
mod published;
mod pulumi;
mod readings;
mod snapshots;
mod steering;
mod terraform;
mod types;
mod unknown_fields;
mod validate;
mod versions;
