//! The LDS variables of a program: their sizes, alignments and parts in the lowering.

use std::cmp::Reverse;

use ir_summary::{GlobalKind, Initializer, Linkage, Module, TypeLayout};

use crate::options::Release;
use crate::set::VariableSet;
use crate::{Program, SymbolId};

/// A variable in LDS, or an alias of one.
pub(crate) struct LdsVariable {
    pub(crate) symbol: SymbolId,
    pub(crate) size: u64,
    /// The alignment that the lowering plans with.
    pub(crate) align: u64,
    /// The alignment that the back end allocates with.
    pub(crate) back_end_align: u64,
    /// The alignment before the lowering raises it.
    pub(crate) declared_align: u64,
    pub(crate) type_align: u64,
    pub(crate) address: Option<u64>,
    pub(crate) is_dynamic: bool,
    /// `isLDSVariableToLower`.
    pub(crate) takes_part: bool,
}

/// The variables, numbered in the order that the layout prefers them: greatest alignment, then
/// greatest size, then least name. Any set of them therefore comes out already sorted.
pub(crate) struct Variables {
    list: Vec<LdsVariable>,
    numbers: Vec<Option<u32>>,
    pub(crate) taking_part: VariableSet,
    pub(crate) dynamic: VariableSet,
    pub(crate) absolute: VariableSet,
    /// Variables that get a relocation and no address, if they are left to the back end.
    pub(crate) relocated: VariableSet,
}

impl Variables {
    /// Named barriers are left out: they occupy no LDS.
    pub(crate) fn collect(program: &Program, release: Release) -> Self {
        let in_lds = program.present().filter(|&symbol| program.is_lds(symbol));
        let mut list: Vec<_> = in_lds.filter_map(|lds| describe(program, lds, release)).collect();
        list.sort_by_key(|v| (Reverse(v.align), Reverse(v.size), program.name(v.symbol)));
        let mut numbers = vec![None; program.len()];
        for (number, variable) in (0..).zip(&list) {
            numbers[variable.symbol.index()] = Some(number);
        }
        let those = |test: fn(&LdsVariable) -> bool| {
            (0..).zip(&list).filter(|(_, variable)| test(variable)).map(|(n, _)| n).collect()
        };
        let is_for_driver = program.modules().first().is_some_and(|m| leaves_lds_to_driver(m));
        let external = (0..).zip(&list).filter(|(_, variable)| {
            is_for_driver && program.linkage(variable.symbol) == Linkage::External
        });
        Self {
            relocated: external.map(|(number, _)| number).collect(),
            taking_part: those(|variable| variable.takes_part),
            dynamic: those(|variable| variable.is_dynamic),
            absolute: those(|variable| variable.address.is_some()),
            list,
            numbers,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn number(&self, symbol: SymbolId) -> Option<u32> {
        self.numbers[symbol.index()]
    }
}

impl std::ops::Index<u32> for Variables {
    type Output = LdsVariable;

    fn index(&self, number: u32) -> &LdsVariable {
        &self.list[number as usize]
    }
}

fn describe(program: &Program, symbol: SymbolId, release: Release) -> Option<LdsVariable> {
    let (layout, variable) = match &program.global(symbol).kind {
        GlobalKind::Variable(variable) => (variable.layout, Some(variable)),
        GlobalKind::Alias(alias) => (alias.layout, None),
        GlobalKind::Function(_) => return None,
    };
    let (size, type_align) = layout.map_or((0, 1), |layout| (layout.size, layout.abi_align.max(1)));
    let mut described = LdsVariable {
        symbol,
        size,
        align: type_align,
        back_end_align: type_align,
        declared_align: type_align,
        type_align,
        address: None,
        is_dynamic: false,
        takes_part: false,
    };
    let Some(variable) = variable else { return Some(described) };
    if variable.is_named_barrier && release.has_barriers_and_sanitizer() {
        return None;
    }

    let is_defined = program.has_definition(symbol);
    let explicit = variable.align.map(|align| align.max(1));
    described.address = variable.absolute_address.filter(|_| release.records_addresses());
    described.back_end_align = explicit.unwrap_or(type_align);
    described.align = explicit.unwrap_or_else(|| match layout {
        Some(layout) if is_defined && is_final(program.linkage(symbol)) => preferred_align(layout),
        _ => type_align,
    });
    described.declared_align = described.align;
    // `superAlignLDSGlobals`, which makes an alignment explicit only where it raises it.
    let raised = size.min(16).next_power_of_two();
    if is_defined && described.address.is_none() && raised > described.align {
        described.align = raised;
        described.back_end_align = raised;
    }

    let can_be_lowered = is_defined || release.lowers_declarations();
    let is_plain = !variable.is_constant && variable.initializer != Initializer::Value;
    described.is_dynamic = size == 0 && (!is_defined || release.lowers_declarations());
    described.takes_part = can_be_lowered && (described.is_dynamic || is_plain);
    Some(described)
}

/// Whether the system is neither HSA nor PAL (`shouldUseLDSConstAddress`). A module without a
/// triple is taken to be for HSA.
pub(crate) fn leaves_lds_to_driver(module: &Module) -> bool {
    let system = module.triple.split(|&byte| byte == b'-').nth(2).unwrap_or_default();
    module.triple.starts_with(b"amdg")
        && !system.starts_with(b"amdhsa")
        && !system.starts_with(b"amdpal")
}

/// Whether no other definition can replace this one.
fn is_final(linkage: Linkage) -> bool {
    matches!(linkage, Linkage::External | Linkage::Internal | Linkage::Private | Linkage::Appending)
}

/// `DataLayout::getPreferredAlign` for a definition without an explicit alignment.
fn preferred_align(layout: TypeLayout) -> u64 {
    layout.preferred_align.max(if layout.size > 16 { 16 } else { 1 })
}
