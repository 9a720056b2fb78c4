//! What may be GPU code, or hold some, and was not checked.

use fat_binary::Unopened;

use super::{Facts, Origin};

/// A file that is neither checked nor known to hold no GPU code.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct NotChecked {
    pub(crate) origin: Origin,
    pub(crate) reason: NotCheckedReason,
    /// What it is, as a noun phrase: `a gzip file`.
    pub(crate) description: String,
}

/// Why something was not checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NotCheckedReason {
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
}

impl NotCheckedReason {
    /// Its name in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cuda => "cuda",
            Self::OtherGpu => "other-gpu",
            Self::Packed => "packed",
            Self::UnknownFormat => "unknown-format",
            Self::CodeElsewhere => "code-elsewhere",
            Self::Unreadable => "unreadable",
        }
    }

    /// Whether the file is known to be code for neither AMD's nor Intel's runtimes.
    pub(crate) fn is_for_other_gpus(self) -> bool {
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

impl Facts {
    /// Each file that was not checked, or not all of it, once for each reason.
    pub(crate) fn not_checked(&self) -> Vec<NotChecked> {
        let failed = self.unreadable.iter().filter(|input| !input.has_no_gpu_code).map(|input| {
            let (reason, description) = match input.packed {
                Some(_) => (NotCheckedReason::CodeElsewhere, "code in a missing kpack archive"),
                None => (NotCheckedReason::Unreadable, "unreadable"),
            };
            NotChecked { origin: input.origin.clone(), reason, description: description.into() }
        });
        let mut seen = rustc_hash::FxHashSet::default();
        let files = (self.passed_over.iter().cloned().chain(failed)).map(|part| NotChecked {
            origin: part.origin.within(part.origin.inner.file()),
            ..part
        });
        files.filter(|file| seen.insert((file.origin.clone(), file.reason))).collect()
    }
}
