//! The errors that compilers and runtimes print in words.

use super::template::{self, Clues};

/// One error, in all its wordings.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Message {
    /// Who prints it.
    pub(super) source: &'static str,
    /// The rule that finds its cause.
    pub(super) rule: &'static str,
    pub(super) search: Search,
    /// Templates in lower case, the most telling first.
    pub(super) wordings: &'static [&'static str],
}

/// How to find what can have caused a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Search {
    /// By the name, ordinal and size that it gives, among the kernels that its source can meet.
    Overflow(Family),
    /// Among the Intel kernels that do not fit under the sanitizer.
    Sanitizer,
    /// Among the findings of its rule.
    Findings,
}

/// A kind of kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Amd,
    Iree,
    Triton,
    Intel,
}

const fn overflow(source: &'static str, family: Family, wordings: Wordings) -> Message {
    let rule = if matches!(family, Family::Intel) { "slm-over-limit" } else { "lds-over-limit" };
    Message { source, rule, search: Search::Overflow(family), wordings }
}

const fn llvm(rule: &'static str, wordings: Wordings) -> Message {
    Message { source: "LLVM", rule, search: Search::Findings, wordings }
}

const fn lld(rule: &'static str, wordings: Wordings) -> Message {
    Message { source: "lld", rule, search: Search::Findings, wordings }
}

type Wordings = &'static [&'static str];

#[rustfmt::skip]
pub(super) const MESSAGES: &[Message] = &[
    overflow("LLVM", Family::Amd, &[
        "local memory ({bytes}) exceeds limit ({limit}) in function '{name}'",
        "local memory ({bytes}) exceeds limit ({limit}) in '{name}'",
        "local memory ({bytes}) exceeds limit ({limit})",
        "local memory limit exceeded ({bytes}) in {name}",
    ]),
    overflow("IREE's runtime", Family::Iree, &[
        "exports[{ordinal}] requires {bytes}b of shared memory and exceeds the device maximum of {limit}b",
        "exports[{ordinal}] requires {bytes}b of shared memory",
        "function '{name}' requested shared memory size of {bytes} bytes larger than allowed size of {limit}",
        "function '{name}' requested shared memory size of {bytes} larger than allowed size of {limit}",
        "requested shared memory size of {bytes} bytes larger than allowed size of {limit}",
        "requested shared memory size of {bytes} larger than allowed size of {limit}",
    ]),
    overflow("IREE's compiler", Family::Iree, &[
        "function '{name}' uses {bytes} bytes of shared memory; exceeded the limit of {limit}",
        "uses {bytes} bytes of shared memory; exceeded the limit of {limit}",
    ]),
    overflow("Triton", Family::Triton, &[
        "out of resource: shared memory, required: {bytes}, hardware limit: {limit}",
        "out of resource: shared memory, required: {bytes}",
    ]),
    overflow("Intel's driver", Family::Intel, &[
        "size of slm ({bytes}) larger than available ({limit})",
    ]),
    Message {
        source: "Device AddressSanitizer",
        rule: "slm-sanitizer-overflow",
        search: Search::Sanitizer,
        wordings: &["slm is fully used"],
    },
    llvm("lds-ambiguous-kernel", &[
        "cannot lower lds '{name}' to kernel access",
        "cannot lower lds to kernel access",
    ]),
    llvm("lds-initializer", &["unsupported initializer for address space"]),
    llvm("lds-address-in-initializer", &[
        "unsupported expression in static initializer: addrspacecast (ptr addrspace(3) @{name} to",
        "relocation r_amdgpu_abs32 cannot be used against symbol '{name}'",
    ]),
    llvm("lds-outside-kernel", &["local memory global used by non-kernel function"]),
    llvm("lds-mixed-absolute", &[
        "module cannot mix absolute and non-absolute lds",
        "lds variables with absolute addresses are unimplemented",
    ]),
    llvm("lds-anonymous-kernel", &["anonymous kernels cannot use lds variables"]),
    llvm("lds-invalid-ir", &[
        "absolute address lds variable inconsistent with variable alignment",
        "absolute address lds variable outside of static frame",
        "dynamic lds size query is only supported for",
        "integer attribute amdgpu-lds-size",
    ]),
    llvm("xnack-conflict", &["xnack setting of '{name}' function does not match module"]),
    llvm("sramecc-conflict", &["sramecc setting of '{name}' function does not match module"]),
    llvm("abi-version-conflict", &["_code_object_version': ids have conflicting values"]),
    lld("mach-conflict", &["incompatible mach: {name}"]),
    lld("xnack-conflict", &["incompatible xnack: {name}"]),
    lld("sramecc-conflict", &["incompatible sramecc: {name}"]),
    lld("generic-version-conflict", &["incompatible generic version: {name}"]),
    lld("e-flags-conflict", &["incompatible e_flags: {name}"]),
    lld("abi-version-conflict", &["incompatible abi version: {name}"]),
    lld("unknown-abi-version", &["unknown abi version"]),
    lld("foreign-object", &[
        "lld: error: {name} is incompatible",
        "error: {name} is incompatible with elf64_amdgpu",
    ]),
    lld("undefined-device-symbol", &[
        "error: undefined hidden symbol: {name}",
        "error: undefined protected symbol: {name}",
        "lld: error: undefined symbol: {name}",
    ]),
];

/// The first message that a line holds, and what it says of its subject.
pub(super) fn find(line: &str) -> Option<(&'static Message, Clues)> {
    let folded = line.to_ascii_lowercase();
    MESSAGES.iter().find_map(|message| {
        let mut wordings = message.wordings.iter();
        Some((message, wordings.find_map(|wording| template::find(wording, line, &folded))?))
    })
}

/// The rule behind a message of LLVM's, and what the message says of its subject.
pub(crate) fn recognize(line: &str) -> Option<(&'static str, Clues)> {
    find(line)
        .filter(|(message, _)| message.source == "LLVM")
        .map(|(message, clues)| (message.rule, clues))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_message_has_a_rule_and_wordings_that_can_match() {
        for message in MESSAGES {
            assert!(crate::Rule::built_in().iter().any(|rule| rule.code() == message.rule));
            for wording in message.wordings {
                assert_eq!(*wording, wording.to_ascii_lowercase());
                assert!(!wording.starts_with('{'), "{wording}");
            }
        }
    }
}
