//! An object's kernels: metadata entries and descriptors, joined by name.

use std::collections::hash_map::Entry;

use elf_flags::Header;
use object::elf::SHT_DYNSYM;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::elf::Elf;
use super::symbols::is_undefined;
use super::{descriptor, metadata, relocations};
use crate::ReadError;

/// What an AMDGPU ELF file says about itself and its kernels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeObject {
    /// The target and code object version.
    pub header: Header,
    /// Whether the file has been linked, as opposed to being relocatable.
    pub is_linked: bool,
    /// Whether the file has DWARF, if only line tables.
    pub has_debug_info: bool,
    /// Whether a linked file may need symbols from the loader; [`symbols()`](super::symbols()) tells.
    pub has_imports: bool,
    /// The strings of `.comment`, compilers before the linker.
    pub producers: Vec<String>,
    /// Each kernel once, in the order of the metadata.
    pub kernels: Vec<Kernel>,
}

/// A kernel and the resources it asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// The symbol, mangled and without `.kd`.
    pub name: Vec<u8>,
    /// Static LDS for each work-group.
    pub lds_bytes: u64,
    /// Scratch for each work-item; a lower bound if `uses_dynamic_stack`.
    pub scratch_bytes: u64,
    /// Whether recursion, an indirect call or `alloca` leaves the stack size unknown.
    pub uses_dynamic_stack: bool,
    /// Vector registers. Where they share a file with AGPRs (gfx90a and up), this counts both.
    pub vgprs: u32,
    /// Accumulation registers.
    pub agprs: u32,
    /// Scalar registers.
    pub sgprs: u32,
    /// Spilled vector registers.
    pub vgpr_spills: u32,
    /// Spilled scalar registers.
    pub sgpr_spills: u32,
    /// 32 or 64.
    pub wave_size: u32,
    /// Whether a work-group spreads over both compute units of a work-group processor.
    pub wgp_mode: bool,
    /// The most work-items that a work-group may have.
    pub max_workgroup_size: Option<u32>,
    /// The only work-group shape that the kernel may be launched with.
    pub required_workgroup_size: Option<[u32; 3]>,
    /// The number of `local` pointer arguments, each of which takes dynamic LDS.
    pub lds_pointer_arguments: u32,
    /// Whether the kernel is passed the size of its dynamic LDS. Many that use it are not.
    pub reads_dynamic_lds_size: bool,
    /// False for a kernel that has only a descriptor, as assembly may. Its register counts are
    /// then those allocated, not those used, and its spills and work-group sizes unknown.
    pub has_metadata: bool,
}

/// Reads a relocatable or linked object of code object version 2 or later.
///
/// Where metadata and descriptor disagree, the descriptor wins, as it does in the loader.
/// Objects for PAL and Mesa describe their kernels in other ways and give none; `header` tells.
pub fn read(data: &[u8]) -> Result<CodeObject, ReadError> {
    let elf = Elf::parse(data)?;
    let header = Header::parse(data).map_err(|error| ReadError::new(error.to_string()))?;
    Ok(CodeObject {
        header,
        is_linked: !elf.is_relocatable,
        has_debug_info: elf.named(b".debug_info").is_some(),
        has_imports: has_imports(&elf)?,
        producers: producers(&elf),
        kernels: kernels(&elf, header)?,
    })
}

/// Without relocations nothing can be bound, whatever is left in the symbol table.
fn has_imports(elf: &Elf<'_>) -> Result<bool, ReadError> {
    if elf.is_relocatable || relocations::tables(elf).next().is_none() {
        return Ok(false);
    }
    Ok(elf.symbols(&[SHT_DYNSYM])?.entries.iter().skip(1).any(is_undefined))
}

fn producers(elf: &Elf<'_>) -> Vec<String> {
    let comment = elf.named(b".comment").map_or(&[][..], |section| section.data);
    let strings = comment.split(|&byte| byte == 0).filter(|text| !text.is_empty());
    let mut producers: Vec<String> =
        strings.map(|text| String::from_utf8_lossy(text).into_owned()).collect();
    producers.sort_by_key(|text| text.starts_with("Linker:"));
    producers.dedup();
    producers
}

fn kernels(elf: &Elf<'_>, header: Header) -> Result<Vec<Kernel>, ReadError> {
    let mut kernels = metadata::kernels(elf)?;
    let processor = header.target().map(|target| target.processor());
    if let Some(descriptors) = descriptor::in_order(elf, &kernels) {
        descriptors.iter().zip(&mut kernels).for_each(|(own, kernel)| own.apply(kernel, processor));
        return Ok(kernels);
    }
    let descriptors = descriptor::all(elf, !kernels.is_empty())?;

    // The first definition of a weak kernel is the one that the linker keeps, unless a later one
    // is strong. The descriptor tells which.
    let mut index_of = FxHashMap::with_capacity_and_hasher(kernels.len(), FxBuildHasher);
    let mut next_copy = vec![None; kernels.len()];
    for (index, kernel) in kernels.iter().enumerate().rev() {
        next_copy[index] = index_of.insert(kernel.name.as_slice(), index);
    }
    let mut is_kept = vec![true; kernels.len()];
    next_copy.iter().flatten().for_each(|&copy| is_kept[copy] = false);

    let mut described = Vec::with_capacity(descriptors.len());
    let mut is_described = vec![false; kernels.len()];
    for descriptor in &descriptors {
        let index = match index_of.entry(descriptor.name) {
            Entry::Vacant(unlisted) => {
                is_kept.push(true);
                is_described.push(true);
                *unlisted.insert(is_kept.len() - 1)
            }
            Entry::Occupied(entry) if is_described[*entry.get()] => continue,
            Entry::Occupied(entry) => {
                let first = *entry.get();
                let mut copies = std::iter::successors(Some(first), |&copy| next_copy[copy]);
                let linked = copies.find(|&copy| descriptor.agrees_with(&kernels[copy]));
                let linked = linked.unwrap_or(first);
                is_described[first] = true;
                is_kept.swap(first, linked);
                linked
            }
        };
        described.push((index, descriptor));
    }

    for (index, descriptor) in described {
        if index == kernels.len() {
            kernels.push(Kernel { name: descriptor.name.to_vec(), ..Kernel::default() });
        }
        descriptor.apply(&mut kernels[index], processor);
    }
    let mut is_kept = is_kept.into_iter();
    kernels.retain(|_| is_kept.next() == Some(true));
    Ok(kernels)
}
