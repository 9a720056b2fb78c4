//! Decode AMDGPU ELF headers and merge them as lld does.
//!
//! [`Header::parse`] reads a file's header. [`merge`] takes the headers of a link and gives both
//! lld's own outcome and every conflict behind it, with the two files that disagree.
//!
//! ```
//! use elf_flags::{ConflictKind, Flags, Header, merge};
//!
//! let names = ["any.o", "on.o", "off.o", "mi100.o"];
//! let headers = ["gfx90a", "gfx90a:xnack+", "gfx90a:xnack-", "gfx908"]
//!     .map(|target| Header::relocatable(Flags::for_target(target.parse().unwrap(), 3)));
//! let merge = merge(&headers);
//!
//! // lld stops at the first conflict, and names one file.
//! assert_eq!(merge.lld_errors.len(), 1);
//! assert_eq!(merge.lld_errors[0].message(|file| names[file]), "incompatible xnack: off.o");
//!
//! let found: Vec<_> = merge.conflicts.iter().map(|c| (c.kind, c.file, c.set_by)).collect();
//! assert_eq!(found, [(ConflictKind::Xnack, 2, Some(1)), (ConflictKind::Mach, 3, Some(0))]);
//! ```

mod conflict;
mod diagnose;
mod flags;
mod header;
mod lld;
mod machine;

pub use conflict::{Conflict, ConflictKind, Value};
pub use flags::Flags;
pub use header::{CODE_OBJECT_VERSIONS, Header, HeaderError, abi_version, code_object_version};
pub use lld::{Lld, LldError};
pub use machine::Machine;

/// What comes of linking some files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merge {
    /// The output's flags. `None` if lld refuses, or if no input is a relocatable AMDGPU object.
    pub merged: Option<Flags>,
    /// The errors that lld prints, in its order.
    pub lld_errors: Vec<LldError>,
    /// Every conflict, in the order of the files. Empty exactly when lld accepts the link.
    pub conflicts: Vec<Conflict>,
}

/// Merges the headers of a link's inputs, given in link order, as a current lld does.
///
/// [`Lld::merge`] does so for another release or command line.
pub fn merge(headers: &[Header]) -> Merge {
    Lld::default().merge(headers)
}

impl Lld {
    /// Merges the headers of a link's inputs, given in link order.
    ///
    /// As in lld, a shared object must be for the same machine, and its flags are not looked at.
    pub fn merge(self, headers: &[Header]) -> Merge {
        let (merged, lld_errors) = match self.link(headers) {
            Ok(merged) => (merged, Vec::new()),
            Err(errors) => (None, errors),
        };
        Merge { merged, conflicts: diagnose::conflicts(self, headers, &lld_errors), lld_errors }
    }
}
