//! Two inputs of a link that cannot go together.

use elf_flags::{ConflictKind, Header, Value};
use gpu_targets::TargetId;
use ir_summary::Module;

use super::Origin;

/// One input that does not fit its link.
#[derive(Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// What the two differ in.
    pub kind: ConflictKind,
    /// The input that does not fit.
    pub offender: ConflictSide,
    /// What gave the link its value.
    pub setter: ConflictSide,
    /// What lld prints because of it. Often nothing, since lld stops early.
    pub lld_message: Option<String>,
    /// lld's message is about another kind of conflict.
    pub lld_names_wrong_cause: bool,
    /// lld's message names an object that LTO made, in place of the bitcode.
    pub lld_names_temporary: bool,
    /// lld does not look for this conflict, and writes an output.
    pub is_unnoticed: bool,
    /// The link's output is usable all the same.
    pub is_harmless: bool,
    /// The offender's kernels that the conflict spoils.
    pub kernels: Vec<Vec<u8>>,
}

/// One side of a [`Conflict`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ConflictSide {
    /// The input; `None` for the linker or its command line.
    pub origin: Option<Origin>,
    /// Its value; `None` for a file of another machine, which has only its `description`.
    pub value: Option<Value>,
    /// Its format, with its version and flags.
    pub description: String,
    /// Its target, if that is a known one.
    pub target: Option<TargetId>,
    /// Its target as text, which an unknown processor has too.
    pub target_name: Option<String>,
    /// The compiler that wrote it.
    pub producer: Option<String>,
    /// The source of bitcode, whose own name may be a driver's temporary.
    pub source: Option<String>,
}

impl Conflict {
    pub(crate) fn new(kind: ConflictKind, offender: ConflictSide, setter: ConflictSide) -> Self {
        Self {
            kind,
            offender,
            setter,
            lld_message: None,
            lld_names_wrong_cause: false,
            lld_names_temporary: false,
            is_unnoticed: false,
            is_harmless: false,
            kernels: Vec::new(),
        }
    }
}

impl ConflictSide {
    /// The linker, or a file known only by a description.
    pub(crate) fn new(origin: Option<&Origin>, value: Option<Value>, description: String) -> Self {
        let origin = origin.cloned();
        Self {
            origin,
            value,
            description,
            target: None,
            target_name: None,
            producer: None,
            source: None,
        }
    }

    pub(crate) fn elf(
        origin: &Origin,
        header: Header,
        producer: Option<String>,
        value: Value,
    ) -> Self {
        let version =
            header.code_object_version().and(elf_flags::code_object_version(header.abi_version));
        let version = version.map(|version| format!("v{version}, ")).unwrap_or_default();
        let description = format!("ELF, {version}e_flags {:#x}", header.e_flags);
        Self {
            target: header.target(),
            target_name: Some(header.to_string()),
            producer,
            ..Self::new(Some(origin), Some(value), description)
        }
    }

    pub(crate) fn bitcode(
        origin: &Origin,
        module: &Module,
        target: Option<TargetId>,
        value: Value,
    ) -> Self {
        let version =
            module.code_object_version.map(|version| format!(", v{version}")).unwrap_or_default();
        Self {
            target,
            target_name: target.map(|target| target.to_string()),
            producer: module.producer.as_ref().map(|producer| producer.description.clone()),
            source: Some(module.source_filename.to_string()).filter(|source| !source.is_empty()),
            ..Self::new(Some(origin), Some(value), format!("bitcode{version}"))
        }
    }
}
