//! What the parts share.

use super::builder::Builder;
use super::kopium::Kopium;
use super::meter::Meter;
use super::options::Options;
use super::targets::Targets;

pub struct Bench<'a> {
    pub options: &'a Options,
    pub meter: &'a Meter,
    pub builder: Builder<'a>,
    pub kopium: Kopium,
    pub targets: Targets,
}
