//! Renames the internal symbols whose names collide, as LLVM's `IRMover` does.
//!
//! Names break ties in the layout. Which symbol keeps its name, and the order of the suffixes of
//! the others, are LLVM's; the numbers themselves can be lower.

use ir_summary::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::resolve::Traits;
use crate::program::{is_linkable, is_local};
use crate::{Program, SymbolId};

pub(super) fn colliding_locals(program: &Program, traits: &[Traits]) -> FxHashMap<SymbolId, Name> {
    // Renaming precedes dead-code removal.
    let moved = || program.symbols().filter(|symbol| traits[symbol.index()].is_moved);
    let linkable = |symbol: &SymbolId| is_linkable(program.global(*symbol));

    let mut taken: FxHashSet<&[u8]> =
        moved().filter(linkable).map(|symbol| &*program.global(symbol).name).collect();
    let locals = moved().map(|symbol| (symbol, program.global(symbol)));
    let colliding: Vec<_> = locals
        .filter(|(_, global)| is_local(global.linkage) && !global.name.is_empty())
        .filter(|(_, global)| !taken.insert(&global.name))
        .collect();

    let mut renamed = FxHashMap::default();
    let mut suffix = 0_u64;
    for (symbol, global) in colliding {
        let name = loop {
            suffix += 1;
            let name = [&global.name, format!(".{suffix}").as_bytes()].concat();
            if !taken.contains(name.as_slice()) {
                break name;
            }
        };
        renamed.insert(symbol, name.into());
    }
    renamed
}
