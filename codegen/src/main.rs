//! The `crd2rs` command.

fn main() -> std::process::ExitCode {
    crd2rs::cli::main()
}
