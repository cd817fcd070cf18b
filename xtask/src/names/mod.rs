//! Checks of generated names. They read the output as a compiler does, and not the generator's model.

mod corpus;
mod kopium;
mod output;
mod program;
mod released;
mod upgrades;

pub use corpus::run as of_the_corpus;
pub use kopium::run as beside_kopium;
pub use upgrades::run as across_upgrades;
