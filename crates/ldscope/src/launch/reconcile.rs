//! Makes the facts agree with the sizes that the toolchain printed, and words what no facts cover.

use std::cmp::Reverse;

use diag_render::{Diagnostic, Severity, names, words};

use super::messages::{Messages, OUTSIDE_KERNEL, Overflow, Symptom};
use crate::facts::{Accuracy, Facts, Kernel, Limit, Object, Ruling};
use crate::wording::{Names, bytes, limit_holder};
use crate::{Options, Rule, TargetId};

/// clang and lld stop after about this many errors, so a longer list may be incomplete.
const ERROR_LIMIT: usize = 19;

/// How well recovered facts account for the printed sizes.
pub(super) struct Agreement<'a> {
    /// The messages whose kernel was not found.
    pub(super) unmatched: Vec<&'a Overflow>,
    /// The kernels that were found with another size.
    pub(super) corrected: usize,
}

/// Gives each kernel that the toolchain refused the size and limit that it printed.
pub(super) fn apply<'a>(messages: &'a Messages, facts: &mut Facts) -> Agreement<'a> {
    let mut agreement = Agreement { unmatched: Vec::new(), corrected: 0 };
    for overflow in &messages.overflows {
        let Some(kernel) = find_kernel(overflow, messages, &mut facts.objects) else {
            agreement.unmatched.push(overflow);
            continue;
        };
        agreement.corrected += usize::from(kernel.lds_bytes != overflow.bytes);
        kernel.ruling = Some(Ruling::Refused { limit: overflow.limit });
        (kernel.lds_bytes, kernel.accuracy) = (overflow.bytes, Accuracy::Measured);
    }
    if agreement.unmatched.is_empty() && messages.overflows.len() < ERROR_LIMIT {
        let is_refused = |object: &&mut Object| object.kernels.iter().any(|k| k.ruling.is_some());
        for kernel in facts.objects.iter_mut().filter(is_refused).flat_map(|o| &mut o.kernels) {
            kernel.ruling.get_or_insert(Ruling::Accepted);
        }
    }
    agreement
}

/// The likeliest kernel that no other message has claimed.
fn find_kernel<'a>(
    overflow: &Overflow,
    messages: &Messages,
    objects: &'a mut [Object],
) -> Option<&'a mut Kernel> {
    let squeezed = |name: &str| name.replace(' ', "");
    let (printed, printed_stem) = (squeezed(&overflow.kernel), stem(&overflow.kernel));
    let target = failed_target(messages).map(|target| target.processor().to_string());
    let mut candidates = Vec::new();
    for (at, object) in objects.iter().enumerate().filter(|(_, object)| object.ir().is_some()) {
        let own_target = object.target_name().unwrap_or_default();
        let is_its_target = own_target.split(':').next() == target.as_deref();
        for (index, kernel) in object.kernels.iter().enumerate() {
            let is_symbol = kernel.symbol == overflow.kernel.as_bytes();
            // Every spelling of a name holds its identifier, so most kernels need no demangling.
            let may_match = is_symbol || names::symbol_text(&kernel.symbol).contains(printed_stem);
            if kernel.ruling.is_some() || !may_match {
                continue;
            }
            // clang adds a template's return type, and may spell its arguments differently.
            let name = names::demangle(&kernel.symbol);
            let is_named = is_symbol || printed.ends_with(&squeezed(&name));
            if is_symbol || stem(&name) == printed_stem {
                let is_its_limit = object.limit(kernel).is_some_and(|l| l.bytes == overflow.limit);
                let distance = Reverse(kernel.lds_bytes.abs_diff(overflow.bytes));
                candidates.push((
                    (is_named, is_its_target, is_its_limit, distance),
                    Reverse((at, index)),
                ));
            }
        }
    }
    let (_, Reverse((at, index))) = candidates.into_iter().max()?;
    Some(&mut objects[at].kernels[index])
}

/// `f` for `void n::f<int>(int)`.
pub(super) fn stem(name: &str) -> &str {
    head(name).trim_end().rsplit([' ', ':']).next().unwrap_or_default()
}

/// clang writes a template's return type first. The spellings that patterns match have none.
fn without_return_type(name: &str) -> &str {
    let head = head(name).trim_end();
    let ends_type = |&(at, _): &(usize, &str)| !head[..at].ends_with("(anonymous");
    head.rmatch_indices(' ').find(ends_type).map_or(name, |(at, _)| &name[at + 1..])
}

/// All that comes before a name's template arguments and parameters.
fn head(name: &str) -> &str {
    let opens_list = |&(at, _): &(usize, &str)| !name[at..].starts_with("(anonymous namespace)");
    name.match_indices(['<', '(', '[']).find(opens_list).map_or(name, |(at, _)| &name[..at])
}

fn failed_target(messages: &Messages) -> Option<TargetId> {
    messages.target.as_ref()?.parse().ok()
}

/// All that can be said of an overflow without the IR.
pub(super) fn overflow_alone(
    overflow: &Overflow,
    messages: &Messages,
    options: &Options,
) -> Diagnostic {
    let target = failed_target(messages);
    let holder = target.map_or("the GPU has".to_owned(), |target| limit_holder(&Limit::of(target)));
    let excess = overflow.bytes - overflow.limit;
    let message = format!(
        "kernel `{}` needs {} of LDS; {holder} {} ({} too many)",
        Names::new(options).full(overflow.kernel.as_bytes()),
        bytes(overflow.bytes),
        words::thousands(overflow.limit),
        words::thousands(excess),
    );
    let diagnostic = Diagnostic::new(overflow.symptom.code, Severity::Error, message)
        .kernels([without_return_type(&overflow.kernel)])
        .targets(&messages.target)
        .help(format!(
            "free {} of its `__shared__` variables, or of those in the functions it calls",
            bytes(excess)
        ));
    without_ir(diagnostic, &overflow.symptom, format!("needs {}", bytes(overflow.bytes)))
}

/// All that can be said of any other message without the IR.
pub(super) fn symptom_alone(symptom: &Symptom) -> Option<Diagnostic> {
    // Whether that warning matters depends on who calls the function, which only the IR tells.
    if symptom.code == OUTSIDE_KERNEL {
        return None;
    }
    let rule = Rule::built_in().iter().find(|rule| rule.code() == symptom.code)?;
    let diagnostic = Diagnostic::new(symptom.code, Severity::Error, rule.summary_as_message())
        .help(format!("`ldscope explain {}` gives the cause and the fix", symptom.code));
    Some(without_ir(diagnostic, symptom, String::new()))
}

fn without_ir(diagnostic: Diagnostic, symptom: &Symptom, label: String) -> Diagnostic {
    diagnostic
        .certain()
        .at(symptom.location.clone(), label)
        .toolchain_message(&symptom.text)
        .note("the IR could not be recovered, so no variable can be named")
        .help("to see the variables, put `ldscope run --` directly before the compiler, or check the IR that `-g -emit-llvm` writes")
}

#[cfg(test)]
mod tests {
    #[test]
    fn stems() {
        for name in [
            "f",
            "f(int)",
            "void a::b::f<c::d, (e)1>(g::h*)",
            "(anonymous namespace)::f((anonymous namespace)::T)",
            "void a::(anonymous namespace)::f<(anonymous namespace)::T>()",
        ] {
            assert_eq!(super::stem(name), "f", "{name}");
        }
    }
}
