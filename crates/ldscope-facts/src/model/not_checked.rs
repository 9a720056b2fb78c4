//! What may be GPU code, or hold some, and was not checked.

use diag_render::Location;
use fat_binary::Unopened;

use super::Origin;

/// A file that is neither checked nor known to hold no GPU code.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NotChecked {
    /// The file, which may be a member of an archive or zip.
    pub origin: Origin,
    /// Why it was not checked.
    pub reason: NotCheckedReason,
    /// What it is (`a gzip file`), where its code is, or why it is unreadable.
    pub description: String,
}

/// Why something was not checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NotCheckedReason {
    /// It is code for NVIDIA's GPUs.
    Cuda,
    /// It is code for another interface or GPU, such as Vulkan.
    OtherGpu,
    /// It is packed or encrypted in a way that ldscope does not open.
    Packed,
    /// Its format is not one that ldscope reads.
    UnknownFormat,
    /// Its code is in another file, which was not found.
    CodeElsewhere,
    /// Reading it failed.
    Unreadable,
    /// It is a shared library that an input loads, and shows signs of GPU code.
    LibraryNotOpened,
    /// It is a shared library or kernel folder that an input needs, and was not found.
    LibraryNotFound,
}

impl NotCheckedReason {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cuda => "cuda",
            Self::OtherGpu => "other-gpu",
            Self::Packed => "packed",
            Self::UnknownFormat => "unknown-format",
            Self::CodeElsewhere => "code-elsewhere",
            Self::Unreadable => "unreadable",
            Self::LibraryNotOpened => "library-not-opened",
            Self::LibraryNotFound => "library-not-found",
        }
    }

    /// Whether the file is known to be code for neither AMD's nor Intel's runtimes.
    pub fn is_for_other_gpus(self) -> bool {
        matches!(self, Self::Cuda | Self::OtherGpu)
    }
}

impl From<Unopened> for NotCheckedReason {
    fn from(unopened: Unopened) -> Self {
        match unopened {
            Unopened::Cuda => Self::Cuda,
            Unopened::OtherGpu => Self::OtherGpu,
            Unopened::Packed => Self::Packed,
            _ => Self::UnknownFormat,
        }
    }
}

/// An input, or part of one, that could not be read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Unreadable {
    /// The input or part.
    pub origin: Origin,
    /// What is wrong, as a clause.
    pub cause: String,
    /// The line of a syntax error.
    pub location: Option<Location>,
    /// The file was named and is sound, but holds nothing to check.
    pub has_no_gpu_code: bool,
}

impl Unreadable {
    pub(crate) fn new(origin: Origin, cause: impl ToString) -> Self {
        Self { origin, cause: cause.to_string(), location: None, has_no_gpu_code: false }
    }
}
