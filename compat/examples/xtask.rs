//! The `main.rs` of a Rust GPU project's xtask. `cargo xtask check` is then `ldscope check`, and
//! so on for every command, with nothing to install.

fn main() -> std::process::ExitCode {
    ldscope::cli::run(std::env::args_os().skip(1))
}
