//! Words what the toolchain printed, where no IR could be recovered to explain it.

use diag_render::{Diagnostic, Severity, names, words};

use super::messages::{Complaint, Overflow, Transcript};
use crate::rules::{OUTSIDE_KERNEL, STACK_OVER_LIMIT};
use crate::wording::{Names, bytes, wgp_note};

/// All that can be said of an overflow without the IR.
pub(super) fn overflow(overflow: &Overflow, messages: &Transcript, names: Names) -> Diagnostic {
    let Complaint { rule, message, fields, .. } = &overflow.complaint;
    let label = format!("needs {}", bytes(overflow.bytes));
    if *rule == STACK_OVER_LIMIT {
        let mut diagnostic =
            Diagnostic::new(*rule, Severity::Error, format!("kernel {}", message.meaning(fields)))
                .kernels([names::without_return_type(&overflow.kernel)])
                .targets(&messages.target);
        diagnostic.helps.extend(message.fix(fields));
        return complete(diagnostic, &overflow.complaint, label);
    }
    let target = messages.failed_target();
    let holder = target.map_or("the GPU".to_owned(), |target| target.processor().to_string());
    let excess = overflow.bytes - overflow.limit;
    let message = format!(
        "kernel `{}` needs {} of LDS; {holder} has {} ({} too many)",
        names.full(overflow.kernel.as_bytes()),
        bytes(overflow.bytes),
        words::thousands(overflow.limit),
        words::thousands(excess),
    );
    let mut diagnostic = Diagnostic::new(*rule, Severity::Error, message)
        .kernels([names::without_return_type(&overflow.kernel)])
        .targets(&messages.target)
        .help(format!(
            "free {} of its `__shared__` variables, or of those in the functions it calls",
            bytes(excess)
        ));
    diagnostic.notes.extend(target.and_then(|own| wgp_note(own.processor(), overflow.bytes)));
    complete(diagnostic, &overflow.complaint, label)
}

/// All that can be said of any other message without the IR.
pub(super) fn complaint(complaint: &Complaint) -> Option<Diagnostic> {
    // Whether that warning matters depends on who calls the function, which only the IR tells.
    if complaint.rule == OUTSIDE_KERNEL {
        return None;
    }
    let fix = complaint.message.fix(&complaint.fields);
    let see = || format!("`ldscope explain {}` gives the cause and the fix", complaint.rule);
    let diagnostic = Diagnostic::new(complaint.rule, Severity::Error, &complaint.message.summary)
        .help(fix.unwrap_or_else(see));
    Some(complete(diagnostic, complaint, String::new()))
}

fn complete(diagnostic: Diagnostic, complaint: &Complaint, label: String) -> Diagnostic {
    diagnostic
        .certain()
        .at(complaint.location.clone(), label)
        .toolchain_message(&complaint.text)
        .note("the IR could not be recovered, so no variable can be named")
        .help(
            "to see the variables, put `ldscope run --` directly before the compiler, or \
             check the IR that `-g -emit-llvm` writes",
        )
}
