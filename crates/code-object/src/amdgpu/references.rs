//! The edges of the symbol graph, from relocations and from addresses formed in code.

use std::cmp::Reverse;

use object::elf::SHT_DYNSYM;
use rustc_hash::FxHashMap;

use super::elf::{Elf, SymbolTable};
use super::getpc;
use super::relocations::{self, R_AMDGPU_REL32_HI, R_AMDGPU_RELATIVE64};
use super::symbols::{Binding, Node, SymbolKind, is_undefined};
use crate::ReadError;

#[derive(Clone, Copy)]
enum Target {
    Node(usize),
    Address(u64),
}

/// What the word at an address refers to.
type Reference = (u64, Target);

/// Fills in the references of `nodes`, adding nodes for targets that have none.
pub(super) fn connect<'a>(
    elf: &Elf<'a>,
    table: &SymbolTable<'a, '_>,
    node_of_entry: &[Option<usize>],
    nodes: &mut Vec<Node>,
) -> Result<(), ReadError> {
    // Keyed by the address of the literal, which is where a relocation would apply.
    let mut sites = FxHashMap::default();
    for section in elf.sections.iter().filter(|section| section.is_loaded() && section.is_code()) {
        let address = |offset| section.address.wrapping_add(offset);
        sites.extend(getpc::sites(section.data).map(|site| {
            (address(site.literal_offset), (address(site.pc), i64::from(site.literal)))
        }));
    }
    let mut references = if elf.is_relocatable {
        static_references(elf, table, node_of_entry, &mut sites)?
    } else {
        dynamic_references(elf, nodes)?
    };
    references.extend(
        sites.into_iter().map(|(place, (pc, literal))| {
            (place, Target::Address(pc.wrapping_add_signed(literal)))
        }),
    );
    references.sort_by_key(|&(place, _)| place);
    see_through_slots(elf, &mut references);

    let mut owners = Owners::new(elf, nodes);
    owners.add_unnamed(elf, &references, nodes);
    for (place, target) in references {
        let (target, address) = match target {
            Target::Node(node) => (Some(node), None),
            Target::Address(address) => (owners.of(address), Some(address)),
        };
        let Some(target) = target else { continue };
        // A long branch forms an address inside its own function.
        let is_start = address.is_none() || address == nodes[target].address;
        nodes[target].symbol.is_referenced = true;
        match owners.of(place) {
            Some(source) if source == target => nodes[source].names_itself |= is_start,
            Some(source) => nodes[source].symbol.references.push(target),
            None => {}
        }
    }
    for node in nodes {
        node.symbol.references.sort_unstable();
        node.symbol.references.dedup();
    }
    Ok(())
}

/// The relocations of a relocatable object. Those that complete a site are taken out of `sites`.
fn static_references<'a>(
    elf: &Elf<'a>,
    table: &SymbolTable<'a, '_>,
    node_of_entry: &[Option<usize>],
    sites: &mut FxHashMap<u64, (u64, i64)>,
) -> Result<Vec<Reference>, ReadError> {
    let mut references = Vec::new();
    for section in relocations::tables(elf) {
        let Some(patched) = elf.sections.get(section.info).filter(|s| s.is_loaded()) else {
            continue;
        };
        for relocation in relocations::read(elf, section, table)? {
            let place = patched.address.wrapping_add(relocation.place);
            // The addend at a site also makes up for the way from the `pc` to the literal.
            let bias = sites.remove(&place).map_or(0, |(pc, _)| place.wrapping_sub(pc));
            let target = match node_of_entry[relocation.symbol_index] {
                Some(node) => Target::Node(node),
                _ if relocation.kind == R_AMDGPU_REL32_HI => continue,
                _ => {
                    let Some(base) = table.address(relocation.symbol_index) else { continue };
                    Target::Address(base.wrapping_add_signed(relocation.addend).wrapping_sub(bias))
                }
            };
            references.push((place, target));
        }
    }
    Ok(references)
}

/// The relocations left to the loader. Each undefined symbol that they use gets a node.
fn dynamic_references(elf: &Elf<'_>, nodes: &mut Vec<Node>) -> Result<Vec<Reference>, ReadError> {
    let table = elf.symbols(&[SHT_DYNSYM])?;
    let mut budget = elf.name_budget();
    let mut undefined = vec![None; table.entries.len()];
    let mut references = Vec::new();
    for section in relocations::tables(elf) {
        if elf.sections.get(section.link).is_none_or(|linked| linked.kind != SHT_DYNSYM) {
            continue;
        }
        for relocation in relocations::read(elf, section, &table)? {
            let index = relocation.symbol_index;
            let target = if relocation.kind == R_AMDGPU_RELATIVE64 {
                Target::Address(relocation.addend.cast_unsigned())
            } else if let Some(address) = table.address(index) {
                Target::Address(address)
            } else if let Some(node) = undefined[index] {
                Target::Node(node)
            } else if index != 0 && is_undefined(relocation.symbol) {
                let name = table.name(relocation.symbol, &mut budget)?;
                nodes.push(Node::from_entry(relocation.symbol, name, None));
                Target::Node(*undefined[index].insert(nodes.len() - 1))
            } else {
                continue;
            };
            references.push((relocation.place, target));
        }
    }
    Ok(references)
}

/// Points references to a slot of the global offset table at what the slot will hold.
fn see_through_slots(elf: &Elf<'_>, references: &mut Vec<Reference>) {
    let Some(table) = elf.named(b".got") else { return };
    let is_slot = |&mut (place, _): &mut Reference| (table.address..table.end()).contains(&place);
    let slots: FxHashMap<u64, Target> = references.extract_if(.., is_slot).collect();
    for (_, target) in references {
        if let Target::Address(address) = *target {
            *target = slots.get(&address).copied().unwrap_or(*target);
        }
    }
}

/// Which node each address belongs to.
struct Owners {
    /// Disjoint, by ascending start.
    spans: Vec<Span>,
}

struct Span {
    start: u64,
    end: u64,
    node: usize,
}

impl Owners {
    /// Where symbols overlap, one owns the bytes and the others become its aliases.
    fn new(elf: &Elf<'_>, nodes: &mut [Node]) -> Self {
        let placed = nodes.iter().enumerate().filter_map(|(index, node)| {
            let symbol = &node.symbol;
            let rank = (symbol.kind != SymbolKind::Kernel, symbol.binding == Binding::Local);
            Some((node.address?, Reverse(node.size), rank, index))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_unstable();
        let mut spans: Vec<Span> = Vec::with_capacity(placed.len());
        for (start, Reverse(size), _, node) in placed {
            match spans.last_mut() {
                Some(last) if start - last.start < nodes[last.node].size.max(1) => {
                    nodes[node].symbol.references.push(last.node);
                }
                last => {
                    if let Some(last) = last {
                        last.end = last.end.min(start);
                    }
                    // Assembly often gives no size; such code runs up to the next symbol.
                    let code = elf.section_at(start).filter(|code| size == 0 && code.is_code());
                    let end = code.map_or(start.saturating_add(size), |code| code.end());
                    spans.push(Span { start, end, node });
                }
            }
        }
        Self { spans }
    }

    fn of(&self, address: u64) -> Option<usize> {
        let span = self.spans[..self.first_after(address)].last()?;
        (address < span.end).then_some(span.node)
    }

    fn first_after(&self, address: u64) -> usize {
        self.spans.partition_point(|span| span.start <= address)
    }

    /// Gives a node to each target outside all symbols that refers to something in turn: a stripped
    /// function, or a private table of pointers. It extends up to the next target or symbol.
    fn add_unnamed(&mut self, elf: &Elf<'_>, references: &[Reference], nodes: &mut Vec<Node>) {
        let unowned = references.iter().filter_map(|&(_, target)| match target {
            Target::Address(address) => self.of(address).is_none().then_some(address),
            Target::Node(_) => None,
        });
        let mut starts: Vec<u64> = unowned.collect();
        starts.sort_unstable();
        starts.dedup();
        let mut unnamed = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let Some(section) = elf.section_at(start) else { continue };
            let end = (section.end())
                .min(starts.get(index + 1).copied().unwrap_or(u64::MAX))
                .min(self.spans.get(self.first_after(start)).map_or(u64::MAX, |span| span.start));
            let first = references.partition_point(|&(place, _)| place < start);
            if references.get(first).is_some_and(|&(place, _)| place < end) {
                let kind = if section.is_code() { SymbolKind::Function } else { SymbolKind::Data };
                unnamed.push(Span { start, end, node: nodes.len() });
                nodes.push(Node::unnamed(kind, start));
            }
        }
        self.spans.extend(unnamed);
        self.spans.sort_by_key(|span| span.start);
    }
}
