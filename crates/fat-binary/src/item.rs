//! What the visitor is shown.

use std::path::PathBuf;

use bytes::Bytes;

use crate::Origin;
use crate::packed::Packed;

/// One thing found in an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// Where it is.
    pub origin: Origin,
    /// What it is.
    pub content: Content,
    /// For [`Content::Foreign`], why it may be GPU code or hold some; `None` if it cannot.
    pub unopened: Option<Unopened>,
}

/// Why something that was recognised, and that may matter on a GPU, is not opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unopened {
    /// It is code for NVIDIA's GPUs.
    Cuda,
    /// It is code for another interface, such as Vulkan or Metal.
    OtherGpu,
    /// It is packed or encrypted in a way that is not read here.
    Packed,
    /// It is a program, or code, in a format that is not read here.
    Format,
}

/// The kinds of [`Item`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// GPU code, or bitcode of any triple.
    Image(Image),
    /// An ELF, PE or COFF file for a CPU. Whatever it holds follows as further items.
    Host(Host),
    /// Something recognised that is not AMD or Intel GPU code, as a noun phrase: `CUDA code`.
    Foreign(String),
    /// Code kept in another file, which the caller must open.
    Reference(Reference),
    /// A file of no format known here, such as text.
    Other(Other),
    /// A part that could not be read. Its siblings are still visited.
    Damage(Damage),
}

/// The formats of an [`Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageKind {
    /// An AMDGPU code object, linked or not.
    AmdgpuElf,
    /// LLVM bitcode. It may be for the host, and then may embed a bundle.
    Bitcode,
    /// Intel's ELF format.
    Zebin,
    /// Intel's older format of patch tokens.
    IntelLegacy,
    /// A SPIR-V module.
    SpirV,
}

/// Code for one target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Image {
    /// Its format.
    pub kind: ImageKind,
    /// Its bytes, at any alignment. Keeping them keeps the whole buffer they were decompressed in.
    pub bytes: Bytes,
    /// The set of alternatives from which a runtime picks one, equal for all images of the set;
    /// `None` for an image that is a file by itself. [`Origin::file`] gives the enclosing file.
    pub bundle: Option<Origin>,
    /// The target that the container claims: `gfx90a:xnack+`, `amdgcnspirv`, Intel's `12.60.7`.
    pub target: Option<String>,
    /// Whether it is bundled bitcode or relocatable ELF awaiting a device link (`-fgpu-rdc`).
    pub relocatable: bool,
    /// The entry points that an IREE executable takes from this image.
    pub exports: Vec<Export>,
}

/// An entry point of an IREE executable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The `N` of `exports[N]` in the runtime's errors.
    pub ordinal: usize,
    /// The kernel's symbol, without `.kd`.
    pub kernel: String,
    /// Shared memory requested at launch, on top of the kernel's static size.
    pub dynamic_shared_bytes: u32,
    /// The workgroup size, if recorded.
    pub block_size: Option<[u32; 3]>,
}

/// A file for a CPU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Host {
    /// The whole file.
    pub bytes: Bytes,
    /// A noun phrase: `an x86-64 ELF shared library with no GPU code`.
    pub description: String,
    /// The description without its remark on GPU code: `an x86-64 ELF shared library`.
    pub format: String,
    /// Whether it is an object file rather than a linked program or library.
    pub is_object: bool,
    /// Whether any items follow for what it holds.
    pub holds_code: bool,
}

/// A pointer to another file. Paths are relative to the folder of the file that holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reference {
    /// A member of a thin archive. Unwrap it with this item's origin.
    ThinMember {
        /// The member's file.
        path: PathBuf,
    },
    /// The host file's device code was moved to ROCm kpack archives.
    Kpack {
        /// The name of this file in those archives: see [`Step::PackedBinary`](crate::Step).
        binary: String,
        /// Where the runtime looks. `@GFXARCH@` stands for a processor name.
        search_paths: Vec<String>,
    },
}

/// A file of unknown format, not kept in memory until it is asked for.
#[derive(Clone, Debug)]
pub struct Other {
    pub(crate) head: Bytes,
    pub(crate) rest: Option<Packed>,
}

impl Other {
    /// The start of the file: at least 512 bytes, or all of it.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The first `len` bytes, or all of a shorter file.
    pub fn prefix(&self, len: usize) -> Bytes {
        let start = self.rest.as_ref().and_then(|rest| rest.head(len));
        let start = start.unwrap_or_else(|| self.head.clone());
        start.slice(..len.min(start.len()))
    }

    /// The whole file.
    pub fn read(&self) -> Result<Bytes, Damage> {
        self.rest.as_ref().map_or_else(|| Ok(self.head.clone()), Packed::unpack)
    }
}

/// Why a part of the input could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (at byte {offset})")]
#[non_exhaustive]
pub struct Damage {
    /// The place, counted from the start of the innermost file or decompressed buffer around it.
    pub offset: u64,
    /// What is wrong there.
    pub cause: String,
}

impl Damage {
    pub(crate) fn new(offset: u64, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }
}
