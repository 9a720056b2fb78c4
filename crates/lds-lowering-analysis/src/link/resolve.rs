//! Chooses the global that each name stands for, as lld's `Symbol::resolve` does.

use std::cmp::Reverse;

use ir_summary::{Global, Linkage, Visibility};
use rustc_hash::FxHashMap;

use super::{LinkOptions, name_set};
use crate::program::is_linkable;
use crate::{Program, SymbolId};

/// What all the globals of one name add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// One hidden declaration hides the definition too.
    pub(super) is_hidden: bool,
    /// Some reference is not `extern_weak`.
    pub(super) is_required: bool,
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
    let mut comdat_owners = FxHashMap::default();
    let mut name_numbers = FxHashMap::default();
    let mut winners: Vec<(Claim, Reverse<SymbolId>)> = Vec::new();
    let mut contenders = Vec::new();
    for symbol in program.all_globals() {
        let (global, (module, _)) = (program.global(symbol), program.origin(symbol));
        let lost_comdat = (global.comdat.as_deref())
            .is_some_and(|comdat| *comdat_owners.entry(comdat).or_insert(module) != module);
        if !is_linkable(global) {
            continue;
        }
        let overridden = lost_comdat || elf_definitions.contains(&*global.name);
        let bid = (if overridden { Claim::Declaration } else { claim(global) }, Reverse(symbol));
        let number = *name_numbers.entry(&*global.name).or_insert(winners.len());
        match winners.get_mut(number) {
            Some(winner) => *winner = bid.max(*winner),
            None => winners.push(bid),
        }
        contenders.push((symbol, number));
    }

    let mut traits = vec![Traits::default(); program.len()];
    for (symbol, number) in contenders {
        let (claim, Reverse(winner)) = winners[number];
        let global = program.global(symbol);
        traits[winner.index()].is_hidden |= global.visibility == Visibility::Hidden;
        traits[winner.index()].is_required |= global.linkage != Linkage::ExternWeak;
        let entry = &mut program.entries[symbol.index()];
        entry.resolved = winner;
        // Lists such as `llvm.used` are concatenated, so every part counts.
        entry.is_defined &= entry.linkage == Linkage::Appending
            || (winner == symbol && claim != Claim::Declaration);
    }
    traits
}

fn claim(global: &Global) -> Claim {
    match global.linkage {
        _ if global.is_declaration() => Claim::Declaration,
        Linkage::AvailableExternally => Claim::AvailableExternally,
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
