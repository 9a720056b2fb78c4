//! An AMDGPU ELF file, with its debug info read only if a finding needs it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bytes::Bytes;
use code_object::amdgpu::{self, SourceLines};
use diag_render::Location;
use elf_flags::Header;
use gpu_targets::Gpu;
use rustc_hash::FxHashMap;

use super::given_ir::GivenIr;
use super::inference::Inference;
use super::{
    Detail, Evidence, Import, Ir, Kernel, Layout, Limit, Object, Origin, import, source_path,
};
use crate::load::{self, Reread};

/// What is kept of a code object.
#[derive(Clone)]
pub(crate) struct Binary {
    pub(crate) header: Header,
    pub(crate) is_linked: bool,
    pub(crate) has_debug_info: bool,
    /// The compiler, where the file says.
    pub(crate) producer: Option<String>,
    /// What a linked object leaves to the loader.
    pub(crate) imports: Vec<Import>,
    /// Dropped where nothing will ask for it, since it may hold a decompressed bundle alive.
    pub(crate) bytes: Option<Bytes>,
    /// Stands in for `bytes` that were dropped although they hold debug info.
    reread: Option<Arc<Reread>>,
    decoded: Arc<Mutex<Arc<Decoded>>>,
    /// What `--ir` names.
    pub(super) given_ir: Option<Arc<GivenIr>>,
}

/// What has been made of the debug info so far; `None` where it is damaged.
#[derive(Default)]
struct Decoded {
    lines: OnceLock<Option<SourceLines>>,
    inference: OnceLock<Option<Inference>>,
}

impl Binary {
    pub(crate) fn read(
        bytes: Bytes,
        origin: &Origin,
        keep_bytes: bool,
    ) -> Result<(Self, Vec<Kernel>), code_object::ReadError> {
        let object = amdgpu::read(&bytes)?;
        let imports = if object.has_imports { import::read(&bytes)? } else { Vec::new() };
        let is_mapped = load::release(&bytes);
        let keep_bytes =
            keep_bytes || object.has_debug_info && (is_mapped || !Reread::suits(origin));
        let binary = Self {
            imports,
            header: object.header,
            is_linked: object.is_linked,
            has_debug_info: object.has_debug_info,
            producer: object.producers.into_iter().next(),
            bytes: keep_bytes.then_some(bytes),
            reread: None,
            decoded: Arc::default(),
            given_ir: None,
        };
        Ok((binary, object.kernels.into_iter().map(Kernel::measured).collect()))
    }

    pub(crate) fn into_object(self, origin: Origin, kernels: Vec<Kernel>) -> Object {
        let target = self.header.target().map(Gpu::Amd);
        Object::new(origin, target, kernels, Evidence::Amdgpu(Box::new(self)))
    }

    /// Where a function is declared. Damaged debug info only costs the line.
    pub(crate) fn location(&self, origin: &Origin, symbol: &[u8]) -> Option<Location> {
        let bytes = self.debug_bytes(origin)?;
        let decoded = self.decoded().clone();
        let lines = decoded.lines.get_or_init(|| SourceLines::parse(bytes).ok());
        let place = lines.as_ref()?.function(symbol)?;
        let location = source_path::in_dwarf(origin, place);
        let name = diag_render::names::function(symbol);
        Some(location.word(name.split('<').next().unwrap_or_default()))
    }

    /// Where the object's kernel at this index is declared, by its own debug info or by `--ir`.
    pub(super) fn kernel_location(&self, object: &Object, kernel: usize) -> Option<Location> {
        self.location(&object.origin, &object.kernels[kernel].symbol).or_else(|| {
            let (ir, index) = object.given_ir(kernel)?;
            ir.location(ir.kernel(index).symbol)
        })
    }

    /// The variables of the object's kernel at this index: from `--ir`, else from debug info.
    pub(super) fn layout(&self, object: &Object, kernel: usize, detail: Detail) -> Option<Layout> {
        let Some((ir, index)) = object.given_ir(kernel) else {
            return self.inferred_layout(object, &object.kernels[kernel]);
        };
        let mut layout = Layout::from_ir(ir, ir.kernel(index), detail);
        for variable in &mut layout.variables {
            variable.origin = object.origin.clone();
        }
        Some(layout)
    }

    fn inferred_layout(&self, object: &Object, kernel: &Kernel) -> Option<Layout> {
        if kernel.lds_bytes == 0 {
            return None;
        }
        let bytes = self.debug_bytes(&object.origin)?;
        let decoded = self.decoded().clone();
        let inference = decoded.inference.get_or_init(|| Inference::new(bytes, self.llvm_major()));
        inference.as_ref()?.layout(&object.origin, &object.kernels, kernel)
    }

    /// Frees what was decoded, so that going through a large library holds one object at a time.
    pub(crate) fn forget_debug_info(&self) {
        *self.decoded() = Arc::default();
        if let Some(bytes) = &self.bytes {
            load::release(bytes);
        }
    }

    fn decoded(&self) -> MutexGuard<'_, Arc<Decoded>> {
        self.decoded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether `--ir` was given, even if it lacks this object's kernels.
    pub(crate) fn has_given_ir(&self) -> bool {
        self.given_ir.is_some()
    }

    /// The whole object, if it has debug info.
    fn debug_bytes(&self, origin: &Origin) -> Option<&Bytes> {
        let kept = self.bytes.as_ref().filter(|_| self.has_debug_info);
        kept.or_else(|| self.reread.as_ref()?.get(origin))
    }

    fn llvm_major(&self) -> Option<u32> {
        let (_, version) = self.producer.as_ref()?.split_once("clang version ")?;
        version.split('.').next()?.parse().ok()
    }

    /// The limit if the file names no processor; one that names an unknown processor has none.
    pub(super) fn default_limit(&self) -> Option<Limit> {
        self.header.flags().is_some_and(|flags| flags.mach() == 0).then_some(Limit::USUAL)
    }
}

/// Lets the objects of each file that dropped their debug info get it back in one reading.
pub(super) fn share_rereads(objects: &mut [Object]) {
    let mut by_file: FxHashMap<_, Arc<Reread>> = FxHashMap::default();
    for Object { origin, evidence, .. } in objects {
        if let Evidence::Amdgpu(binary) = evidence
            && binary.has_debug_info
            && binary.bytes.is_none()
        {
            binary.reread = Some(by_file.entry(origin.path.clone()).or_default().clone());
        }
    }
}

impl Object {
    pub(crate) fn binary(&self) -> Option<&Binary> {
        if let Evidence::Amdgpu(binary) = &self.evidence { Some(binary) } else { None }
    }

    /// The IR that `--ir` offers for the kernel at this index, and the kernel's index there.
    pub(crate) fn given_ir(&self, kernel: usize) -> Option<(&Ir, usize)> {
        self.binary()?.given_ir.as_ref()?.find(self, &self.kernels[kernel])
    }

    /// The same for an object that may be IR itself.
    pub(crate) fn kernel_ir(&self, kernel: usize) -> Option<(&Ir, usize)> {
        self.ir().map(|ir| (ir, kernel)).or_else(|| self.given_ir(kernel))
    }
}
