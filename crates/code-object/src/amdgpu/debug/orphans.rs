//! Finds the functions of static variables that the debug info leaves without one.
//!
//! Once a function is inlined everywhere, LLVM 16 and 19 put its static variables under a
//! subprogram with no attributes at all, which nothing refers to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Certainty;
use super::dwarf::{Dwarf, Place, Result};
use super::mangling::split_cpp_symbol;
use super::scopes::{Scopes, Storage, Variable};
use crate::limits::MAX_POSSIBLE_OWNERS;

/// Gives each orphan the function it belongs to, or a copy to each that it may belong to.
/// `undefined` holds the object's undefined symbols, in order.
pub(super) fn adopt(dwarf: &Dwarf<'_>, scopes: &mut Scopes, undefined: &[&[u8]]) -> Result<()> {
    let owners = owners_by_symbol(&scopes.variables, undefined);
    let functions = &scopes.functions;
    let mut by_symbol = FxHashMap::default();
    let mut by_place: BTreeMap<Place, Vec<usize>> = BTreeMap::new();
    for (index, function) in functions.iter().enumerate() {
        by_symbol.insert((function.unit, function.symbol.as_slice()), index);
        if let Some(place) = function.place {
            by_place.entry(place).or_default().push(index);
        }
    }

    let mut adopted = Vec::new();
    let mut without_code = Vec::new();
    for (index, mut variable) in std::mem::take(&mut scopes.variables).into_iter().enumerate() {
        if variable.function.is_none_or(|function| !functions[function].symbol.is_empty()) {
            adopted.push(variable);
        } else if let Some(owner) = owners.get(&index) {
            match by_symbol.get(&(variable.unit, owner.as_slice())) {
                Some(&function) => variable.function = Some(function),
                None => without_code.extend(variable.function.map(|stand_in| (stand_in, owner))),
            }
            adopted.push(variable);
        } else if let Some(nearest) = variable.place.and_then(|place| before(&by_place, place)) {
            // The instances of a template share their lines, so any may be the owner.
            let best =
                if nearest.len() == 1 { Certainty::FunctionLocal } else { Certainty::Possible };
            variable.candidate.certainty = variable.candidate.certainty.max(best);
            for &function in nearest {
                dwarf.spend(variable.candidate.heap_bytes())?;
                let mut copy = variable.clone();
                copy.function = Some(function);
                adopted.push(copy);
            }
        } else {
            adopted.push(variable);
        }
    }
    scopes.variables = adopted;
    for (stand_in, owner) in without_code {
        scopes.functions[stand_in].symbol.clone_from(owner);
    }
    Ok(())
}

/// The functions declared last before `place` in its file, unless they are too many to tell apart.
fn before(by_place: &BTreeMap<Place, Vec<usize>>, place: Place) -> Option<&[usize]> {
    let (_, functions) = by_place.range(Place { line: 0, ..place }..=place).next_back()?;
    (functions.len() <= MAX_POSSIBLE_OWNERS).then_some(functions)
}

/// The symbol of each marked local variable's function, by the variable's index.
///
/// The location of a marked variable leaves its mangled name behind as an undefined symbol, and
/// those come in the order in which the addresses were written. The two lists are paired name by
/// name, and only if they are equally long.
fn owners_by_symbol(variables: &[Variable], undefined: &[&[u8]]) -> FxHashMap<usize, Vec<u8>> {
    let mut marked = Vec::new();
    for (index, variable) in variables.iter().enumerate() {
        if let (Storage::Lds { pool_position, .. }, Some(_)) = (variable.storage, variable.function)
        {
            marked.push((pool_position, index));
        }
    }
    marked.sort_unstable();
    let mut by_name: FxHashMap<_, (Vec<_>, Vec<_>)> = FxHashMap::default();
    for (_, index) in marked {
        by_name.entry(variables[index].candidate.name.as_bytes()).or_default().0.push(index);
    }
    for (function, name) in undefined.iter().filter_map(|symbol| split_cpp_symbol(symbol)) {
        by_name.entry(name).or_default().1.push(function);
    }
    let paired = by_name.into_values().filter(|(indices, owners)| indices.len() == owners.len());
    paired.flat_map(|(indices, owners)| indices.into_iter().zip(owners)).collect()
}
