//! Checks the project in the working folder with one rule added to the built-in ones.

use std::process::ExitCode;

use ldscope::{Checker, Context, Diagnostic, Format, Options, Rule, Severity, Terminal};

pub(crate) const NO_RECURSION: Rule = Rule::new(
    "no-recursion",
    Severity::Error,
    "A kernel's stack has no known size, because of recursion or an indirect call.",
    find_recursion,
);

fn find_recursion(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for object in &context.facts.objects {
        for (index, kernel) in object.kernels.iter().enumerate() {
            if kernel.resources.is_some_and(|used| used.has_dynamic_stack) {
                let name = context.name(&kernel.symbol);
                let finding = context
                    .diagnostic(format!("kernel `{name}` has a stack of unknown size"))
                    .at(object.kernel_location(index), "declared here")
                    .inputs([object.origin.file_name()])
                    .targets(object.target_name())
                    .kernels([String::from_utf8_lossy(&kernel.symbol)])
                    .help("turn the recursion into a loop");
                found.push(finding);
            }
        }
    }
    found
}

fn main() -> std::io::Result<ExitCode> {
    let outcome = Checker::new(Options::default()).with_rule(NO_RECURSION).check_project(".");
    outcome.write(&mut std::io::stdout(), Format::Human, Terminal::default())?;
    Ok(outcome.exit_status().into())
}
