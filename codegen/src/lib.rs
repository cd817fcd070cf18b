//! Turns Kubernetes CustomResourceDefinitions into Rust.
