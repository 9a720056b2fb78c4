//! The `ldscope` command line, with `lds-over-limit` written again as an added rule.

use std::process::ExitCode;

use ldscope::{Context, Diagnostic, KernelRef, Rule, Severity, ToolchainMessage, Vendor};

const OVER_LIMIT: Rule =
    Rule::new("outside/over-limit", Severity::Error, "A kernel needs too much LDS.", check)
        .explaining(&[ToolchainMessage::new("outsidecc", &["No room for {name}"])]);

fn check(context: &Context) -> Vec<Diagnostic> {
    let kernels = context.facts.kernels().filter(|kernel| match kernel.object().vendor() {
        Vendor::Amd => true,
        Vendor::Intel => false,
    });
    kernels.filter_map(|kernel| describe(context, kernel)).collect()
}

fn describe(context: &Context, kernel: KernelRef) -> Option<Diagnostic> {
    let (limit, excess) = context.excess(kernel)?;
    let (name, needs) = (context.name(kernel.symbol()), kernel.total_bytes());
    let finding = context
        .about(kernel, format!("kernel `{name}` needs {needs} bytes of LDS ({excess} too many)"))
        .certain_if(kernel.has_final_size() && limit.device.is_some())
        .help(format!("free {excess} bytes"));
    Some(context.show_layout(finding, kernel, limit.bytes))
}

fn main() -> ExitCode {
    ldscope::cli::run_with([OVER_LIMIT], std::env::args_os().skip(1))
}
