//! An object's functions and data, and what each refers to.

use object::LittleEndian as LE;
use object::elf::{self, Sym64};
use rustc_hash::FxHashSet;

use super::descriptor::{self, STT_AMDGPU_HSA_KERNEL};
use super::elf::{Elf, SymbolTable};
use super::references;
use crate::ReadError;

/// A function or variable that an object defines or needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The mangled name. Empty for code or data that is referred to but has no symbol.
    pub name: Vec<u8>,
    /// What it names.
    pub kind: SymbolKind,
    /// Who can refer to it.
    pub binding: Binding,
    /// Whether it can be seen, or supplied, from outside the linked object.
    pub visibility: Visibility,
    /// Whether this object defines it.
    pub is_defined: bool,
    /// Whether any code or data of this object refers to it. Debug info does not count.
    pub is_referenced: bool,
    /// Ascending indices of the symbols that it calls, takes the address of, or is an alias of.
    pub references: Vec<usize>,
}

/// What a symbol names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A function that has a kernel descriptor.
    Kernel,
    /// Any other function.
    Function,
    /// A variable, constant or kernel descriptor.
    Data,
    /// The object does not say, as is usual for undefined symbols.
    Unknown,
}

/// A symbol's ELF binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binding {
    /// Private to its object.
    Local,
    /// Shared by all objects of a link.
    Global,
    /// Global, but may be overridden or stay undefined.
    Weak,
}

/// A symbol's ELF visibility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Exported; if undefined, the linker leaves it to the loader.
    Default,
    /// Exported, but must be defined within the link.
    Protected,
    /// Not exported, and must be defined within the link. Stands for `STV_INTERNAL` too.
    Hidden,
}

/// The symbols of a relocatable or linked object, as a graph of references.
///
/// References come from relocations and from addresses that the code forms itself, so this reads
/// all of the machine code. A call through a pointer that arrives at run time leaves no trace.
///
/// An undefined symbol of a linked object is listed only if the loader has to resolve it. That of
/// a relocatable object is always listed, since even an unused one pulls in an archive member.
pub fn symbols(data: &[u8]) -> Result<Vec<Symbol>, ReadError> {
    Ok(graph(&Elf::parse(data)?)?.into_iter().map(|node| node.symbol).collect())
}

pub(super) fn graph(elf: &Elf<'_>) -> Result<Vec<Node>, ReadError> {
    let table = elf.symbols(&[elf::SHT_SYMTAB, elf::SHT_DYNSYM])?;
    let (mut nodes, node_of_entry) = named_nodes(elf, &table)?;
    references::connect(elf, &table, &node_of_entry, &mut nodes)?;
    Ok(nodes)
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) symbol: Symbol,
    pub(super) address: Option<u64>,
    pub(super) size: u64,
    /// Its references leave itself out.
    pub(super) names_itself: bool,
}

impl Node {
    pub(super) fn unnamed(kind: SymbolKind, address: u64) -> Self {
        let symbol = Symbol {
            name: Vec::new(),
            kind,
            binding: Binding::Local,
            visibility: Visibility::Hidden,
            is_defined: true,
            is_referenced: false,
            references: Vec::new(),
        };
        Self { symbol, address: Some(address), size: 0, names_itself: false }
    }

    pub(super) fn from_entry(entry: &Sym64<LE>, name: &[u8], address: Option<u64>) -> Self {
        let symbol = Symbol {
            name: name.to_vec(),
            kind: kind_of(entry),
            binding: match entry.st_bind() {
                elf::STB_LOCAL => Binding::Local,
                elf::STB_WEAK => Binding::Weak,
                _ => Binding::Global,
            },
            visibility: match entry.st_visibility() {
                elf::STV_DEFAULT => Visibility::Default,
                elf::STV_PROTECTED => Visibility::Protected,
                _ => Visibility::Hidden,
            },
            is_defined: !is_undefined(entry),
            is_referenced: false,
            references: Vec::new(),
        };
        Self { symbol, address, size: entry.st_size.get(LE), names_itself: false }
    }
}

pub(super) fn is_undefined(entry: &Sym64<LE>) -> bool {
    entry.st_shndx.get(LE) == elf::SHN_UNDEF
}

pub(super) fn kind_of(entry: &Sym64<LE>) -> SymbolKind {
    match entry.st_type() {
        elf::STT_FUNC => SymbolKind::Function,
        elf::STT_OBJECT | elf::STT_COMMON => SymbolKind::Data,
        kind if kind.0 == STT_AMDGPU_HSA_KERNEL => SymbolKind::Kernel,
        _ => SymbolKind::Unknown,
    }
}

/// The nodes that come straight from the symbol table, and the node of each of its entries.
fn named_nodes<'a>(
    elf: &Elf<'a>,
    table: &SymbolTable<'a, '_>,
) -> Result<(Vec<Node>, Vec<Option<usize>>), ReadError> {
    let kernels: FxHashSet<&[u8]> = descriptor::all(elf, false)?.iter().map(|d| d.name).collect();
    let mut budget = elf.name_budget();
    let mut nodes = Vec::new();
    let mut node_of_entry = vec![None; table.entries.len()];
    for (index, entry) in table.entries.iter().enumerate() {
        let is_label = entry.st_bind() == elf::STB_LOCAL && kind_of(entry) == SymbolKind::Unknown;
        // What a linked object needs is known from its dynamic relocations alone.
        if is_label || (is_undefined(entry) && !elf.is_relocatable) {
            continue;
        }
        let name = table.name(entry, &mut budget)?;
        let mut node = Node::from_entry(entry, name, table.address(index));
        if node.symbol.is_defined && kernels.contains(name) {
            node.symbol.kind = SymbolKind::Kernel;
        }
        node_of_entry[index] = Some(nodes.len());
        nodes.push(node);
    }
    Ok((nodes, node_of_entry))
}
