//! Where an item sits inside its input.

use std::fmt;
use std::sync::Arc;

use crate::host::is_sycl_section;

/// The path from an input to something inside it. The default, empty one is the input itself.
///
/// Origins are cheap to clone and serve as keys, but only within one input: they do not hold its
/// path. Names come from the file, so escape them before printing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(Arc<[Step]>);

/// One level of nesting. An `index` counts from 0 and tells equal names apart; a `number` is
/// meant for people and counts from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Step {
    /// A file in a package: a zip, wheel, tar, `.conda` or `.deb`.
    ZipMember {
        /// Its position in the package.
        index: usize,
        /// Its path in the package.
        name: Arc<str>,
    },
    /// A file in an archive, or named by a thin one.
    ArchiveMember {
        /// Its position, not counting symbol and name tables.
        index: usize,
        /// Its name in the archive.
        name: Arc<str>,
    },
    /// A host file whose device code was moved into a kpack archive.
    PackedBinary {
        /// Its name in the archive's index; the `binary` of a [`Reference`](crate::Reference).
        name: Arc<str>,
    },
    /// A section of a host file.
    Section {
        /// The section's name.
        name: Arc<str>,
    },
    /// An offload bundle, or one image of a SYCL program.
    Bundle {
        /// Its position in its file.
        number: usize,
    },
    /// An executable of an IREE module.
    Executable {
        /// Its position among the module's executables.
        number: usize,
    },
    /// The code for one target.
    Entry {
        /// Its position in its container.
        index: usize,
        /// The container's label for it, such as `hipv4-amdgcn-amd-amdhsa--gfx906`.
        id: Arc<str>,
    },
    /// An image or bundle in a host file's data, which the program loads by itself.
    Embedded {
        /// Where it starts in the host file.
        offset: u64,
    },
}

/// A runtime that packs device code in its own way, apart for each target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runtime {
    /// The code is in an executable of an IREE module.
    Iree,
    /// The code is among the images of a SYCL program.
    Sycl,
}

impl Origin {
    /// The steps, outermost first.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// This origin, one step deeper.
    #[must_use]
    pub fn join(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The runtime whose container is the innermost on this path, if there is one.
    pub fn runtime(&self) -> Option<Runtime> {
        self.0.iter().rev().find_map(|step| match step {
            Step::Executable { .. } => Some(Runtime::Iree),
            Step::Section { name } if is_sycl_section(name) => Some(Runtime::Sycl),
            _ => None,
        })
    }

    /// Whether this path leads into a host file's data, where only a magic marked the code.
    pub fn is_embedded(&self) -> bool {
        self.0.iter().any(|step| matches!(step, Step::Embedded { .. }))
    }

    /// The innermost enclosing library or object file: the steps up to the last member.
    #[must_use]
    pub fn file(&self) -> Self {
        let last = self.0.iter().rposition(|step| step.file_name().is_some());
        Self(self.0[..last.map_or(0, |last| last + 1)].into())
    }

    /// The innermost enclosing file as linkers write it: `libx.a(off.o)` for the input `libx.a`.
    pub fn file_label(&self, input: &str) -> String {
        let names = self.0.iter().filter_map(Step::file_name);
        names.fold(input.to_owned(), |label, name| format!("{label}({name})"))
    }
}

impl Step {
    /// The name of the file that this step enters, if it enters one.
    pub fn file_name(&self) -> Option<&str> {
        match self {
            Self::ZipMember { name, .. }
            | Self::ArchiveMember { name, .. }
            | Self::PackedBinary { name } => Some(name),
            _ => None,
        }
    }
}

/// The steps, separated by commas.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            write!(f, "{}{step}", if position == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ZipMember { name, .. }
            | Self::ArchiveMember { name, .. }
            | Self::PackedBinary { name } => f.write_str(name),
            Self::Section { name } => write!(f, "section {name}"),
            Self::Bundle { number } => write!(f, "bundle {number}"),
            Self::Executable { number } => write!(f, "executable {number}"),
            Self::Entry { id, .. } => f.write_str(processor(id).unwrap_or(id)),
            Self::Embedded { offset } => write!(f, "offset {offset:#x}"),
        }
    }
}

/// The processor and features that end an entry id.
///
/// Triples have three or four fields and processors hold dashes, so counting dashes cannot work.
pub(crate) fn processor(id: &str) -> Option<&str> {
    let starts = [0].into_iter().chain(id.match_indices('-').map(|(dash, _)| dash + 1));
    starts.map(|start| &id[start..]).find(|rest| rest.starts_with("gfx") || *rest == "amdgcnspirv")
}
