//! Kernel descriptors: what the loader reads, whatever the metadata says.

use gpu_targets::Processor;
use object::LittleEndian as LE;
use object::elf::{SHT_DYNSYM, SHT_SYMTAB, STT_OBJECT};

use super::Kernel;
use super::elf::{Elf, array_at};
use crate::ReadError;

/// The symbol type of a version 2 kernel, whose descriptor stands ahead of its code.
pub(super) const STT_AMDGPU_HSA_KERNEL: u8 = 10;

const DESCRIPTOR_BYTES: usize = 64;
const V2_DESCRIPTOR_BYTES: usize = 256;

pub(super) struct Descriptor<'a> {
    /// The kernel's name, without `.kd`.
    pub(super) name: &'a [u8],
    bytes: &'a [u8],
}

/// Every descriptor. With `exported_only`, the full symbol table's pages stay untouched.
pub(super) fn all<'a>(
    elf: &Elf<'a>,
    exported_only: bool,
) -> Result<Vec<Descriptor<'a>>, ReadError> {
    let tables = if exported_only { [SHT_DYNSYM, SHT_SYMTAB] } else { [SHT_SYMTAB, SHT_DYNSYM] };
    let symbols = elf.symbols(&tables)?;
    let mut budget = elf.name_budget();
    let mut descriptors = Vec::new();
    for (index, entry) in symbols.entries.iter().enumerate() {
        let size = entry.st_size.get(LE);
        let (suffix, size): (&[u8], _) = match entry.st_type() {
            STT_OBJECT if size == DESCRIPTOR_BYTES as u64 => (b".kd", DESCRIPTOR_BYTES),
            kind if kind.0 == STT_AMDGPU_HSA_KERNEL => (b"", V2_DESCRIPTOR_BYTES),
            _ => continue,
        };
        let name = symbols.name(entry, &mut budget)?.strip_suffix(suffix);
        let (Some(name), Some(address)) = (name, symbols.address(index)) else { continue };
        let bytes = elf.bytes_at(address).and_then(|bytes| bytes.get(..size)).ok_or_else(|| {
            ReadError::at(elf.offset_of(entry), "a kernel's descriptor lies outside the object")
        })?;
        descriptors.push(Descriptor { name, bytes });
    }
    Ok(descriptors)
}

/// The descriptor of each kernel, if the exported ones lie in just that order. Nearly always they
/// do, and then no name need be measured or hashed.
pub(super) fn in_order<'a>(elf: &Elf<'a>, kernels: &[Kernel]) -> Option<Vec<Descriptor<'a>>> {
    let symbols = elf.symbols(&[SHT_DYNSYM, SHT_SYMTAB]).ok()?;
    let mut places = Vec::with_capacity(kernels.len());
    for (index, entry) in symbols.entries.iter().enumerate() {
        match entry.st_type() {
            STT_OBJECT if entry.st_size.get(LE) == DESCRIPTOR_BYTES as u64 => {
                places.push((symbols.address(index)?, index));
            }
            kind if kind.0 == STT_AMDGPU_HSA_KERNEL => return None,
            _ => {}
        }
    }
    places.sort_unstable();
    let descriptor = |(&(address, index), kernel): (_, &Kernel)| {
        let (name, rest) = symbols.name_onwards(index)?.split_at_checked(kernel.name.len())?;
        let bytes = elf.bytes_at(address)?.get(..DESCRIPTOR_BYTES)?;
        (name == kernel.name && rest.starts_with(b".kd\0")).then_some(Descriptor { name, bytes })
    };
    let is_each = !kernels.is_empty() && places.len() == kernels.len();
    is_each.then(|| places.iter().zip(kernels).map(descriptor).collect())?
}

impl Descriptor<'_> {
    /// Whether the metadata entry gives the same memory sizes.
    pub(super) fn agrees_with(&self, kernel: &Kernel) -> bool {
        self.memory() == (kernel.lds_bytes, kernel.scratch_bytes)
    }

    /// Overrides what the loader takes from the descriptor, and fills in what metadata would give.
    pub(super) fn apply(&self, kernel: &mut Kernel, processor: Option<Processor>) {
        (kernel.lds_bytes, kernel.scratch_bytes) = self.memory();
        let (resources, properties) = (self.word(48), self.word(56));
        let dynamic_stack_bit = if self.is_v2() { 20 } else { 11 };
        kernel.uses_dynamic_stack |= properties >> dynamic_stack_bit & 1 != 0;
        kernel.wgp_mode = resources >> 29 & 1 != 0;

        let name = processor.map_or("", Processor::name);
        // gfx125x has wave32 only, so the descriptor's wave32 bit is not always set.
        let is_wave32_only = name.starts_with("gfx125") || name.starts_with("gfx12-5");
        if properties >> 10 & 1 != 0 || is_wave32_only {
            kernel.wave_size = 32;
        } else if processor.is_some() || kernel.wave_size == 0 {
            kernel.wave_size = 64;
        }
        if kernel.has_metadata {
            return;
        }
        if self.is_v2() {
            (kernel.sgprs, kernel.vgprs) = (self.word(84) & 0xffff, self.word(84) >> 16);
            return;
        }
        let has_unified_file =
            ["gfx90a", "gfx94", "gfx95", "gfx9-4"].iter().any(|family| name.starts_with(family));
        let granule = match () {
            () if is_wave32_only => 16,
            () if has_unified_file || kernel.wave_size == 32 => 8,
            () => 4,
        };
        kernel.vgprs = ((resources & 0x3f) + 1) * granule;
        // From gfx10 on every wave gets all scalar registers and the field is unused.
        if processor.is_some_and(|processor| processor.default_wave_size() == 64) {
            kernel.sgprs = ((resources >> 6 & 0xf) + 1) * 8;
        }
    }

    fn is_v2(&self) -> bool {
        self.bytes.len() == V2_DESCRIPTOR_BYTES
    }

    /// LDS and scratch bytes.
    fn memory(&self) -> (u64, u64) {
        let (lds, scratch) = if self.is_v2() { (64, 60) } else { (0, 4) };
        (self.word(lds).into(), self.word(scratch).into())
    }

    fn word(&self, at: usize) -> u32 {
        array_at(self.bytes, at).map_or(0, u32::from_le_bytes)
    }
}
