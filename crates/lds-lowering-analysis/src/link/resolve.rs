//! Chooses the global that each name stands for, as lld's `Symbol::resolve` does.

use std::cmp::Reverse;

use ir_summary::{Global, Linkage, Visibility};
use rustc_hash::FxHashMap;

use super::{LinkOptions, name_set};
use crate::options::Release;
use crate::program::is_linkable;
use crate::{Program, SymbolId};

/// What all the globals of one name add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// One hidden declaration hides the definition too.
    pub(super) is_hidden: bool,
    /// Some reference is not `extern_weak`.
    pub(super) is_required: bool,
    /// It is copied into the merged module, if only to be removed from it as dead.
    pub(super) is_moved: bool,
}

/// A global's claim to its name: the greatest wins, and the first among equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declaration,
    AvailableExternally,
    Weak,
    Common { size: u64 },
    Strong,
}

/// Points every global at the one that wins its name. The result is indexed by symbol.
pub(super) fn resolve(program: &mut Program, options: &LinkOptions) -> Vec<Traits> {
    let elf_definitions = name_set(&options.elf_definitions);
    let discards_comdats = Release::new(options.llvm_major).discards_repeated_comdats();
    let mut comdat_owners = FxHashMap::default();
    let mut name_numbers = FxHashMap::default();
    let mut winners: Vec<(Claim, Reverse<SymbolId>)> = Vec::new();
    let mut contenders = Vec::new();
    for symbol in program.all_globals() {
        let (global, (module, _)) = (program.global(symbol), program.origin(symbol));
        let lost_comdat = (global.comdat.as_deref().filter(|_| discards_comdats))
            .is_some_and(|comdat| *comdat_owners.entry(comdat).or_insert(module) != module);
        if !is_linkable(global) {
            continue;
        }
        let overridden = lost_comdat || elf_definitions.contains(&*global.name);
        let bid = (claim(global, overridden, options.optimize), Reverse(symbol));
        let number = *name_numbers.entry(&*global.name).or_insert(winners.len());
        match winners.get_mut(number) {
            Some(winner) => *winner = bid.max(*winner),
            None => winners.push(bid),
        }
        contenders.push((symbol, number));
    }

    // Where there are only declarations, the first to be copied gives the type and alignment.
    let definitions = winners.iter().filter(|(claim, _)| *claim != Claim::Declaration);
    let moved = moved_globals(program, definitions.map(|(_, Reverse(symbol))| *symbol));
    for &(symbol, number) in &contenders {
        let (claim, Reverse(winner)) = &mut winners[number];
        if *claim == Claim::Declaration && !moved[winner.index()] && moved[symbol.index()] {
            *winner = symbol;
        }
    }

    let mut traits: Vec<_> =
        moved.into_iter().map(|is_moved| Traits { is_moved, ..Traits::default() }).collect();
    for (symbol, number) in contenders {
        let (claim, Reverse(winner)) = winners[number];
        let global = program.global(symbol);
        traits[winner.index()].is_hidden |= global.visibility == Visibility::Hidden;
        traits[winner.index()].is_required |=
            traits[symbol.index()].is_moved && global.linkage != Linkage::ExternWeak;
        let entry = &mut program.entries[symbol.index()];
        entry.resolved = winner;
        if claim == Claim::AvailableExternally {
            entry.linkage = Linkage::AvailableExternally;
        }
        // Lists such as `llvm.used` are concatenated, so every part counts.
        entry.has_definition &= entry.linkage == Linkage::Appending
            || (winner == symbol && claim != Claim::Declaration);
    }
    traits
}

/// Marks `definitions`, and what they name in their own modules, directly or through internal
/// globals. Nothing is resolved yet, so no reference leaves its module.
fn moved_globals(program: &Program, definitions: impl Iterator<Item = SymbolId>) -> Vec<bool> {
    let lists =
        program.all_globals().filter(|&symbol| program.linkage(symbol) == Linkage::Appending);
    let mut pending: Vec<_> = definitions.chain(lists).collect();
    let mut moved = vec![false; program.len()];
    pending.iter().for_each(|symbol| moved[symbol.index()] = true);
    while let Some(user) = pending.pop() {
        for named in program.named_by(user) {
            if !std::mem::replace(&mut moved[named.index()], true)
                && !is_linkable(program.global(named))
            {
                pending.push(named);
            }
        }
    }
    moved
}

fn claim(global: &Global, is_overridden: bool, optimize: bool) -> Claim {
    let is_equivalent = matches!(global.linkage, Linkage::LinkOnceOdr | Linkage::WeakOdr);
    // The optimiser drops a body that is only there to be inlined, and cannot be.
    let can_inline = global.as_function().is_some_and(|function| !function.no_inline);
    let spare_copy =
        if can_inline || !optimize { Claim::AvailableExternally } else { Claim::Declaration };
    match global.linkage {
        _ if global.is_declaration() => Claim::Declaration,
        Linkage::AvailableExternally => spare_copy,
        _ if is_overridden && is_equivalent => spare_copy,
        _ if is_overridden => Claim::Declaration,
        Linkage::LinkOnceAny | Linkage::LinkOnceOdr | Linkage::WeakAny | Linkage::WeakOdr => {
            Claim::Weak
        }
        Linkage::Common => {
            let layout = global.as_variable().and_then(|variable| variable.layout);
            Claim::Common { size: layout.map_or(0, |layout| layout.size) }
        }
        _ => Claim::Strong,
    }
}
