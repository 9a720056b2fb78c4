//! One input of a device link, with its symbols.

use std::sync::Arc;

use code_object::amdgpu::{self, Binding, Symbol};
use gpu_targets::TargetId;
use ir_summary::{Global, Linkage, Module};

use crate::code::{Amdgpu, target_of};
use crate::load::{Content, Image};
use crate::model::Unreadable;

/// An ELF file or an IR module.
pub(super) struct Unit {
    pub(super) image: Image,
    /// It joins the link only if it defines something that is needed.
    pub(super) is_lazy: bool,
    /// Empty for IR.
    pub(super) elf_symbols: Vec<Symbol>,
}

impl Unit {
    pub(super) fn new(image: Image, is_lazy: bool) -> Result<Self, Box<Unreadable>> {
        let elf_symbols = match &image.content {
            Content::Amdgpu(binary, _) => {
                amdgpu::symbols(binary.bytes.as_deref().unwrap_or_default())
                    .map_err(|error| Unreadable::new(image.origin.clone(), error))?
            }
            _ => Vec::new(),
        };
        Ok(Self { image, is_lazy, elf_symbols })
    }

    pub(super) fn module(&self) -> Option<&Arc<Module>> {
        match &self.image.content {
            Content::Ir(module) => Some(module),
            _ => None,
        }
    }

    pub(super) fn amdgpu(&self) -> Option<&Amdgpu> {
        match &self.image.content {
            Content::Amdgpu(binary, _) => Some(binary),
            _ => None,
        }
    }

    /// Whether it is a shared library, which lends symbols to the link but no code.
    pub(super) fn is_shared(&self) -> bool {
        self.amdgpu().is_some_and(|binary| binary.is_linked)
    }

    /// The target whose link an offloading driver would give it to.
    pub(super) fn offload_target(&self) -> Option<TargetId> {
        let own = || match &self.image.content {
            Content::Amdgpu(binary, _) => binary.header.target(),
            Content::Ir(module) => {
                module.globals.iter().find_map(|global| target_of(module, global.as_function()?))
            }
            _ => None,
        };
        self.image.labelled_target().or_else(own)
    }

    /// The names that it offers to other inputs.
    pub(super) fn definitions(&self) -> impl Iterator<Item = &[u8]> {
        let elf = self
            .elf_symbols
            .iter()
            .filter(|symbol| symbol.is_defined && symbol.binding != Binding::Local);
        let ir = self.ir_symbols().filter(|global| !is_reference(global));
        elf.map(|symbol| &symbol.name[..]).chain(ir.map(|global| &global.name[..]))
    }

    /// The names for which it would pull in an archive member.
    pub(super) fn needs(&self) -> impl Iterator<Item = &[u8]> {
        let elf = self
            .elf_symbols
            .iter()
            .filter(|symbol| !symbol.is_defined && symbol.binding == Binding::Global);
        let ir = self
            .ir_symbols()
            .filter(|global| is_reference(global) && global.linkage != Linkage::ExternWeak);
        elf.map(|symbol| &symbol.name[..]).chain(ir.map(|global| &global.name[..]))
    }

    fn ir_symbols(&self) -> impl Iterator<Item = &Global> {
        let globals = self.module().into_iter().flat_map(|module| &module.globals);
        globals.filter(|global| {
            !matches!(global.linkage, Linkage::Internal | Linkage::Private)
                && !global.name.starts_with(b"llvm.")
        })
    }
}

fn is_reference(global: &Global) -> bool {
    global.is_declaration() || global.linkage == Linkage::AvailableExternally
}
