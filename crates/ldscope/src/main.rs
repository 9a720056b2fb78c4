//! The `ldscope` program.

fn main() -> std::process::ExitCode {
    ldscope::cli::run(std::env::args_os().skip(1))
}
