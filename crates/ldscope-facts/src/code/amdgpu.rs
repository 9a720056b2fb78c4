//! An AMDGPU ELF file, with its debug info read only if a finding needs it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bytes::Bytes;
use code_object::amdgpu::{self, SourceLines};
use diag_render::{Location, names};
use elf_flags::Header;

use super::amdgpu_stack::Stacks;
use super::import::{self, Import};
use super::inference::Inference;
use crate::files;
use crate::model::{Kernel, Layout, Origin, Stack, source_path};

/// Gets back the bytes of the code object at an origin, after they were dropped.
pub(crate) type FetchBytes = Arc<dyn Fn(&Origin) -> Option<Bytes> + Send + Sync>;

/// What is kept of an AMDGPU code object.
#[derive(Clone)]
#[non_exhaustive]
pub struct Amdgpu {
    /// The ELF header, with its flags.
    pub header: Header,
    /// It is a shared object, and not a relocatable file.
    pub is_linked: bool,
    /// It has DWARF.
    pub has_debug_info: bool,
    /// The compiler, where the file says.
    pub producer: Option<String>,
    /// What a linked object leaves to the loader.
    pub imports: Vec<Import>,
    /// Dropped where nothing will ask for them, since they may hold a decompressed bundle alive.
    pub(crate) bytes: Option<Bytes>,
    /// Stands in for `bytes` that were dropped although they hold debug info.
    pub(crate) fetch: Option<FetchBytes>,
    decoded: Arc<Mutex<Arc<Decoded>>>,
}

/// What has been made of the debug info so far; `None` where it is damaged.
#[derive(Default)]
struct Decoded {
    lines: OnceLock<Option<SourceLines>>,
    inference: OnceLock<Option<Inference>>,
    stacks: OnceLock<Option<Stacks>>,
}

impl Amdgpu {
    /// `can_fetch` tells whether dropped bytes could be had again.
    pub(crate) fn read(
        bytes: Bytes,
        keep_bytes: bool,
        can_fetch: impl FnOnce() -> bool,
    ) -> Result<(Self, Vec<Kernel>), code_object::ReadError> {
        let object = amdgpu::read(&bytes)?;
        let imports = if object.has_imports { import::read(&bytes)? } else { Vec::new() };
        let is_mapped = files::release(&bytes);
        // The cycle behind a stack of unknown size shows without debug info.
        let may_be_asked =
            object.has_debug_info || object.kernels.iter().any(|kernel| kernel.uses_dynamic_stack);
        let keep_bytes = keep_bytes || may_be_asked && (is_mapped || !can_fetch());
        let elf = Self {
            header: object.header,
            is_linked: object.is_linked,
            has_debug_info: object.has_debug_info,
            producer: object.producers.into_iter().next(),
            imports,
            bytes: keep_bytes.then_some(bytes),
            fetch: None,
            decoded: Arc::default(),
        };
        Ok((elf, object.kernels.into_iter().map(Kernel::measured).collect()))
    }

    /// Frees what was decoded of its debug info, so that going through a large library holds one
    /// object's at a time.
    pub fn forget_debug_info(&self) {
        *self.decoded() = Arc::default();
        if let Some(bytes) = &self.bytes {
            files::release(bytes);
        }
    }

    /// Whether both have debug info, and are known to be the same byte for byte.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let both = self.bytes.as_ref().zip(other.bytes.as_ref());
        both.filter(|(own, other)| self.has_debug_info && own.len() == other.len()).is_some_and(
            |(own, other)| {
                let is_same = own == other;
                [own, other].into_iter().for_each(|bytes| _ = files::release(bytes));
                is_same
            },
        )
    }

    pub(crate) fn names_no_processor(&self) -> bool {
        self.header.flags().is_some_and(|flags| flags.mach() == 0)
    }

    /// Where a function is declared. Damaged debug info only costs the line.
    pub(crate) fn location(&self, origin: &Origin, symbol: &[u8]) -> Option<Location> {
        let bytes = self.debug_bytes(origin)?;
        let decoded = self.decoded().clone();
        let lines = decoded.lines.get_or_init(|| SourceLines::parse(&bytes).ok());
        let location = source_path::in_dwarf(origin, lines.as_ref()?.function(symbol)?);
        Some(location.word(names::identifier(&names::function(symbol))))
    }

    /// The variables of one of the object's `kernels`, if its debug info tells them.
    pub(crate) fn inferred_layout(
        &self,
        origin: &Origin,
        kernels: &[Kernel],
        kernel: &Kernel,
    ) -> Option<Layout> {
        if kernel.lds_bytes == 0 {
            return None;
        }
        let bytes = self.debug_bytes(origin)?;
        let llvm_major = || ir_summary::clang_major(self.producer.as_ref()?);
        let decoded = self.decoded().clone();
        let inference = decoded.inference.get_or_init(|| Inference::new(&bytes, llvm_major()));
        inference.as_ref()?.layout(origin, kernels, kernel)
    }

    /// What the code and debug info tell of a kernel's stack, whose size is `bytes`.
    pub(crate) fn stack(&self, origin: &Origin, symbol: &[u8], bytes: u64) -> Option<Stack> {
        let object = self.bytes.clone().or_else(|| self.debug_bytes(origin))?;
        let decoded = self.decoded().clone();
        decoded
            .stacks
            .get_or_init(|| Stacks::new(&object))
            .as_ref()?
            .of_kernel(origin, symbol, bytes)
    }

    fn decoded(&self) -> MutexGuard<'_, Arc<Decoded>> {
        self.decoded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The whole object, if it has debug info.
    fn debug_bytes(&self, origin: &Origin) -> Option<Bytes> {
        let kept = self.bytes.clone().filter(|_| self.has_debug_info);
        kept.or_else(|| self.fetch.as_ref()?(origin))
    }
}
