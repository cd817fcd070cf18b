//! The `crd2rs` command.

// Most of the work is building and dropping small values, at which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    crd2rs::cli::main()
}
