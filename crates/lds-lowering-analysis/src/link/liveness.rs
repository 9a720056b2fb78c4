//! Decides what the link keeps, and what it lacks.

use ir_summary::Linkage;
use rustc_hash::FxHashSet;

use super::resolve::Traits;
use super::{LinkOptions, name_set};
use crate::options::Release;
use crate::program::{Fate, is_linkable};
use crate::{Program, SymbolId};

/// Sets every global's fate, and internalizes those that nothing outside the IR can see.
pub(super) fn decide(program: &mut Program, options: &LinkOptions, traits: &[Traits]) {
    let elf_references = name_set(&options.elf_references);
    let (mut seen_roots, mut kept_roots, mut internalized) = (Vec::new(), Vec::new(), Vec::new());
    // The target's own internalization comes after the lowering.
    let keeps_only_kernels = options.optimize
        && options.internalize_symbols
        && Release::new(options.llvm_major).internalizes_during_lto();
    for symbol in program.symbols().filter(|&symbol| program.is_defined(symbol)) {
        let global = program.global(symbol);
        if !is_linkable(global) {
            continue;
        }
        let is_list = global.linkage == Linkage::Appending;
        let is_visible =
            is_list || !traits[symbol.index()].is_hidden || elf_references.contains(&*global.name);
        if !is_visible {
            internalized.push(symbol);
        }
        if is_visible || !options.optimize {
            seen_roots.push(symbol.0);
            let is_runtime =
                global.name.starts_with(b"__asan_") || global.name.starts_with(b"__sanitizer_");
            if !keeps_only_kernels || is_list || is_runtime || program.is_kernel(symbol) {
                kept_roots.push(symbol.0);
            }
        }
    }
    let seen = program.references().reachable(seen_roots);
    let kept = program.references().reachable(kept_roots);
    for (entry, (seen, kept)) in program.entries.iter_mut().zip(seen.into_iter().zip(kept)) {
        entry.fate = match (seen, kept) {
            (_, true) => Fate::Kept,
            (true, false) => Fate::Lowered,
            (false, false) => Fate::Dropped,
        };
        // LTO makes these weak, so that they are not discarded for want of a use.
        entry.linkage = match entry.linkage {
            Linkage::LinkOnceAny => Linkage::WeakAny,
            Linkage::LinkOnceOdr => Linkage::WeakOdr,
            linkage => linkage,
        };
    }
    for symbol in internalized {
        program.entries[symbol.index()].linkage = Linkage::Internal;
    }
}

/// The live symbols that nothing defines.
pub(super) fn undefined(
    program: &Program,
    options: &LinkOptions,
    traits: &[Traits],
) -> Vec<SymbolId> {
    let mut elsewhere =
        name_set(options.elf_definitions.iter().chain(&options.elf_weak_definitions));
    elsewhere.extend(assembly_words(program));
    let is_missing = |&symbol: &SymbolId| {
        let name = &*program.global(symbol).name;
        program.is_live(symbol)
            && !program.has_definition(symbol)
            && traits[symbol.index()].is_required
            && !program.is_lds(symbol)
            && !is_built_in(name)
            && !elsewhere.contains(name)
            && is_used(program, symbol)
    };
    program.symbols().filter(is_missing).collect()
}

/// A mention in `llvm.used` leaves no relocation.
fn is_used(program: &Program, symbol: SymbolId) -> bool {
    let mut users = program.referrers().successors(symbol.0).iter().copied().map(SymbolId);
    users.any(|user| program.is_live(user) && !program.is_used_list(user))
}

/// Module-level assembly is not parsed, so any word of it may be a name that it defines.
fn assembly_words(program: &Program) -> FxHashSet<&[u8]> {
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_.$".contains(byte);
    program.modules().iter().flat_map(|module| module.assembly.split(is_separator)).collect()
}

/// Intrinsics, and the symbols that the back end or lld makes up.
fn is_built_in(name: &[u8]) -> bool {
    const PREFIXES: &str = "llvm. __start_ __stop_ __init_array_ __fini_array_ __preinit_array_";
    const NAMES: &str = "_DYNAMIC _GLOBAL_OFFSET_TABLE_ __bss_start __dso_handle __ehdr_start \
                         __executable_start _edata _end _etext edata end etext";
    PREFIXES.split(' ').any(|prefix| name.starts_with(prefix.as_bytes()))
        || NAMES.split(' ').any(|built_in| name == built_in.as_bytes())
        || name.ends_with(b".kd")
}
