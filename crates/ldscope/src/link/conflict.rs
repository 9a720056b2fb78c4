//! Two inputs of a link that cannot go together.

use elf_flags::{ConflictKind, Value};
use ir_summary::Module;

use crate::facts::{Binary, Origin};

/// One input that does not fit its link.
pub(crate) struct Conflict {
    pub(crate) kind: ConflictKind,
    pub(crate) offender: Party,
    /// What settled the link's value.
    pub(crate) setter: Party,
    /// What lld prints because of it. Often nothing, since lld stops early.
    pub(crate) lld_message: Option<String>,
    /// lld does not look for this conflict, and writes an output.
    pub(crate) is_unnoticed: bool,
    /// The link's output is usable all the same.
    pub(crate) is_harmless: bool,
    /// The offender's kernels that the conflict spoils.
    pub(crate) kernels: Vec<Vec<u8>>,
}

impl Conflict {
    pub(super) fn new(kind: ConflictKind, offender: Party, setter: Party) -> Self {
        Self {
            kind,
            offender,
            setter,
            lld_message: None,
            is_unnoticed: false,
            is_harmless: false,
            kernels: Vec::new(),
        }
    }
}

/// One side of a [`Conflict`].
#[derive(Clone)]
pub(crate) struct Party {
    /// `None` for the linker or its command line.
    pub(crate) origin: Option<Origin>,
    /// `None` for a file of another machine, which has only its `description`.
    pub(crate) value: Option<Value>,
    /// Its whole target and format.
    pub(crate) description: String,
    pub(crate) target: Option<String>,
    pub(crate) producer: Option<String>,
    /// The source of bitcode, whose own name may be a driver's temporary.
    pub(crate) source: Option<String>,
}

impl Party {
    /// The linker, a file known only by a description, or the start of any other party.
    pub(super) fn new(origin: Option<&Origin>, value: Option<Value>, description: String) -> Self {
        Self {
            origin: origin.cloned(),
            value,
            description,
            target: None,
            producer: None,
            source: None,
        }
    }

    pub(super) fn elf(origin: &Origin, binary: &Binary, value: Value) -> Self {
        let header = binary.header;
        let version = header
            .code_object_version()
            .filter(|version| elf_flags::CODE_OBJECT_VERSIONS.contains(version));
        let version = version.map(|version| format!("v{version}, ")).unwrap_or_default();
        Self {
            target: Some(header.to_string()),
            producer: binary.producer.clone(),
            ..Self::new(
                Some(origin),
                Some(value),
                format!("ELF, {version}e_flags {:#x}", header.e_flags),
            )
        }
    }

    pub(super) fn bitcode(
        origin: &Origin,
        module: &Module,
        target: Option<String>,
        value: Value,
    ) -> Self {
        let version =
            module.code_object_version.map(|version| format!(", v{version}")).unwrap_or_default();
        Self {
            target,
            producer: module.producer.as_ref().map(|producer| producer.description.clone()),
            source: Some(module.source_filename.to_string()).filter(|source| !source.is_empty()),
            ..Self::new(Some(origin), Some(value), format!("bitcode{version}"))
        }
    }
}
