//! Finds the functions of static variables that the debug info leaves without one.
//!
//! Once a function is inlined everywhere, LLVM 16 and 19 put its static variables under a
//! subprogram with no attributes at all, which nothing refers to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Certainty;
use super::dwarf::{Dwarf, Place, Result};
use super::scopes::{Scopes, Variable};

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
    for (index, mut variable) in std::mem::take(&mut scopes.variables).into_iter().enumerate() {
        if variable.function.is_none_or(|function| !functions[function].symbol.is_empty()) {
            adopted.push(variable);
        } else if let Some(owner) = owners.get(&index) {
            let owner = by_symbol.get(&(variable.unit, owner.as_slice()));
            variable.function = owner.copied().or(variable.function);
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
    Ok(())
}

/// The functions declared last before `place` in its file.
fn before(by_place: &BTreeMap<Place, Vec<usize>>, place: Place) -> Option<&[usize]> {
    Some(by_place.range(Place { line: 0, ..place }..=place).next_back()?.1)
}

/// The symbol of each marked local variable's function, by the variable's index.
///
/// The location of a marked variable leaves its mangled name behind as an undefined symbol, and
/// those come in the order of the variables. The two lists are paired name by name, and only if
/// they are equally long.
fn owners_by_symbol(variables: &[Variable], undefined: &[&[u8]]) -> FxHashMap<usize, Vec<u8>> {
    let mut by_name: FxHashMap<&[u8], (Vec<usize>, Vec<Vec<u8>>)> = FxHashMap::default();
    for (index, variable) in variables.iter().enumerate() {
        if variable.function.is_some() && variable.candidate.certainty == Certainty::Marked {
            by_name.entry(variable.candidate.name.as_bytes()).or_default().0.push(index);
        }
    }
    for (function, name) in undefined.iter().filter_map(|symbol| split_local_symbol(symbol)) {
        by_name.entry(name).or_default().1.push(function);
    }
    let paired = by_name.into_values().filter(|(indices, owners)| indices.len() == owners.len());
    paired.flat_map(|(indices, owners)| indices.into_iter().zip(owners)).collect()
}

/// The Itanium mangling of a function's `occurrence`th static variable called `name`.
pub(super) fn local_symbol(function: &[u8], name: &str, occurrence: usize) -> Vec<u8> {
    let encoding = match function.strip_prefix(b"_Z") {
        Some(encoding) => encoding.to_vec(),
        None => [function.len().to_string().as_bytes(), function].concat(),
    };
    let discriminator = match occurrence {
        0 => String::new(),
        1..=10 => format!("_{}", occurrence - 1),
        _ => format!("__{}_", occurrence - 1),
    };
    [b"_ZZ", &encoding[..], format!("E{}{name}{discriminator}", name.len()).as_bytes()].concat()
}

/// The reverse of [`local_symbol`]: the function's symbol and the variable's name.
fn split_local_symbol(symbol: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let rest = symbol.strip_prefix(b"_ZZ")?;
    memchr::memrchr_iter(b'E', rest).find_map(|at| {
        let (name, _) = length_prefixed(&rest[at + 1..])
            .filter(|(_, after)| matches!(after, [] | [b'_', b'0'..=b'9']))?;
        let function = match length_prefixed(&rest[..at]) {
            Some((unmangled, [])) => unmangled.to_vec(),
            _ => [b"_Z", &rest[..at]].concat(),
        };
        Some((function, name))
    })
}

fn length_prefixed(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take(8).position(|byte| !byte.is_ascii_digit())?);
    rest.split_at_checked(str::from_utf8(digits).ok()?.parse().ok()?)
}
