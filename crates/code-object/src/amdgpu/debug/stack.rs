//! What each function calls and keeps on its stack, from machine code and debug info.

use super::dwarf::{Damage, Dwarf};
use super::mangling::OPENCL_BODY_PREFIX;
use super::scopes::{self, Kept, Scopes};
use super::{SourceLocation, sections};
use crate::ReadError;
use crate::amdgpu::elf::Elf;
use crate::amdgpu::{SymbolKind, symbols};
use crate::limits::MAX_INLINED;

/// A function or kernel, and its part of the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackFrame {
    /// The mangled name; empty for data, and for code that has no symbol.
    pub symbol: Vec<u8>,
    /// The indices of the functions whose addresses its code forms, nearly always to call them.
    pub calls: Vec<usize>,
    /// The variables at a fixed place in the frame. Of several that share bytes, only the largest.
    pub variables: Vec<StackVariable>,
}

/// A variable on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackVariable {
    /// The name in the source.
    pub name: String,
    /// The type as C writes it.
    pub type_name: String,
    /// Its bytes.
    pub size: u64,
    /// Where it is declared.
    pub location: Option<SourceLocation>,
    /// The functions inlined on the way to its own, the outermost first.
    pub inlined: Vec<Vec<u8>>,
}

/// A frame for each symbol of an object. Without debug info they have calls and no variables.
pub fn stack_frames(data: &[u8]) -> Result<Vec<StackFrame>, ReadError> {
    let elf = Elf::parse(data)?;
    let (graph, sections) = (symbols::graph(&elf)?, sections::load(&elf)?);
    let scopes = Dwarf::parse(&sections).and_then(|dwarf| scopes::read(&dwarf, Kept::Stack));
    let mut scopes = scopes.map_err(Damage::into_error)?;
    let is_function = |&index: &usize| graph[index].symbol.kind == SymbolKind::Function;
    let frames = graph.iter().enumerate().map(|(index, node)| {
        if !matches!(node.symbol.kind, SymbolKind::Function | SymbolKind::Kernel) {
            return StackFrame::default();
        }
        let named =
            node.symbol.references.iter().copied().chain(node.names_itself.then_some(index));
        StackFrame {
            symbol: node.symbol.name.clone(),
            calls: named.filter(is_function).collect(),
            variables: node.address.map(|start| variables(&mut scopes, start)).unwrap_or_default(),
        }
    });
    Ok(frames.collect())
}

fn variables(scopes: &mut Scopes, start: u64) -> Vec<StackVariable> {
    let mut slots = scopes.slots.remove(&start).unwrap_or_default();
    slots.sort_by_key(|slot| (slot.offset, std::cmp::Reverse(slot.variable.size)));
    let mut end = i64::MIN;
    slots.retain(|slot| {
        let is_apart = slot.offset >= end;
        if is_apart {
            end = slot.offset.saturating_add_unsigned(slot.variable.size);
        }
        is_apart
    });
    let body = scopes.bodies.get(&start).map_or(&[][..], Vec::as_slice);
    let with_inlined = |slot: scopes::Slot| {
        let frames = std::iter::successors(body.get(slot.frame), |frame| body.get(frame.caller?));
        let functions = frames.filter(|frame| frame.caller.is_some()).take(MAX_INLINED);
        let symbols = functions.map(|frame| &scopes.functions[frame.function].symbol);
        let mut inlined: Vec<_> =
            symbols.filter(|symbol| !symbol.starts_with(OPENCL_BODY_PREFIX)).cloned().collect();
        inlined.reverse();
        StackVariable { inlined, ..slot.variable }
    };
    slots.into_iter().map(with_inlined).collect()
}
