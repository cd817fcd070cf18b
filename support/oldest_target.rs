//! The files of `support` that only older releases of k8s-openapi get.

#![expect(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "only generated code uses it"
)]

extern crate schemars_0_8 as schemars;
// One program cannot link two releases of k8s-openapi, and the file needs only this re-export.
extern crate self as k8s_openapi;
use ::chrono;

#[path = "../codegen/support/instant/chrono.rs"]
mod instant;
#[path = "../codegen/support/json_schema/schemars_0_8.rs"]
mod release;
#[path = "../codegen/support/json_schema/structural.rs"]
mod structural;
