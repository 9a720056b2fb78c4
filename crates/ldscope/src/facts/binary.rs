//! An AMDGPU ELF file, with its debug info read only if a finding needs it.

use std::sync::OnceLock;

use bytes::Bytes;
use code_object::amdgpu::{self, SourceLines};
use diag_render::Location;
use elf_flags::Header;
use gpu_targets::Gpu;

use super::{Evidence, Kernel, Limit, Object, Origin, source_path};

/// What is kept of a code object.
#[derive(Clone)]
pub(crate) struct Binary {
    pub(crate) header: Header,
    pub(crate) is_linked: bool,
    pub(crate) has_debug_info: bool,
    /// The compiler, where the file says.
    pub(crate) producer: Option<String>,
    /// Dropped where nothing will ask for it, since it may hold a decompressed bundle alive.
    pub(crate) bytes: Option<Bytes>,
    lines: OnceLock<Option<std::sync::Arc<SourceLines>>>,
}

impl Binary {
    pub(crate) fn read(
        bytes: Bytes,
        keep_bytes: bool,
    ) -> Result<(Self, Vec<Kernel>), code_object::ReadError> {
        let object = amdgpu::read(&bytes)?;
        let binary = Self {
            header: object.header,
            is_linked: object.is_linked,
            has_debug_info: object.has_debug_info,
            producer: object.producers.into_iter().next(),
            bytes: (keep_bytes || object.has_debug_info).then_some(bytes),
            lines: OnceLock::new(),
        };
        Ok((binary, object.kernels.into_iter().map(Kernel::measured).collect()))
    }

    pub(crate) fn into_object(self, origin: Origin, kernels: Vec<Kernel>) -> Object {
        let target = self.header.target().map(Gpu::Amd);
        Object::new(origin, target, kernels, Evidence::Amdgpu(Box::new(self)))
    }

    /// Where a function is declared. Damaged debug info only costs the line.
    pub(crate) fn location(&self, origin: &Origin, symbol: &[u8]) -> Option<Location> {
        let bytes = self.bytes.as_ref().filter(|_| self.has_debug_info)?;
        let lines = self.lines.get_or_init(|| SourceLines::parse(bytes).ok().map(Into::into));
        let place = lines.as_ref()?.function(symbol)?;
        let location = source_path::locate(
            origin,
            place.directory.as_bytes(),
            place.file.as_bytes(),
            place.line,
            0,
        );
        let name = diag_render::names::function(symbol);
        Some(location.word(name.split('<').next().unwrap_or_default()))
    }

    /// The limit if the file names no processor; one that names an unknown processor has none.
    pub(super) fn default_limit(&self) -> Option<Limit> {
        self.header.flags().is_some_and(|flags| flags.mach() == 0).then_some(Limit::USUAL)
    }
}
