//! The whole `ldscope` command line, with one rule added: the `main.rs` of a project's xtask.

use std::process::ExitCode;

use ldscope::{Context, Diagnostic, KernelRef, Rule, Severity, Variable};

const HIDDEN_LDS: Rule = Rule::new(
    "acme/hidden-lds",
    Severity::Warning,
    "A kernel gets a large LDS variable through a call, where its author may not see it.

Declare the variable in the kernel, and pass the helper a pointer.",
    find_hidden_lds,
);

const LARGE_BYTES: u64 = 16 << 10;

fn find_hidden_lds(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for kernel in context.facts.kernels().filter(|kernel| kernel.lds_bytes >= LARGE_BYTES) {
        let variables = kernel.layout().map(|layout| layout.variables).unwrap_or_default();
        for variable in &variables {
            if variable.size >= LARGE_BYTES && variable.path.steps.len() > 1 {
                found.push(describe(context, kernel, variable));
            }
        }
    }
    found
}

fn describe(context: &Context, kernel: KernelRef, variable: &Variable) -> Diagnostic {
    let (kernel_name, name) = (context.name(kernel.symbol()), context.variable_name(variable));
    context
        .about(kernel, format!("kernel `{kernel_name}` gets `{name}` through a call"))
        .certain_if(kernel.has_final_size())
        .snippet(variable.location.clone(), format!("`{name}` takes {} bytes", variable.size))
        .flow(context.flow(format!("to `{name}`"), &variable.path))
        .help("declare it in the kernel, and pass the helper a pointer")
}

fn main() -> ExitCode {
    ldscope::cli::run_with([HIDDEN_LDS], std::env::args_os().skip(1))
}
