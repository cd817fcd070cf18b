//! Pulumi programs.
