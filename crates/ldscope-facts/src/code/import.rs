//! The symbols that a linked code object leaves to the loader.

use code_object::amdgpu::{self, Binding, SymbolKind};

use crate::limits::TRACED_IMPORTS;

/// A symbol that a linked object needs and does not define.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Import {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// The kernels that reach it.
    pub kernels: Vec<Vec<u8>>,
}

/// Reads all of the machine code, so it is for objects that are known to import something.
pub(super) fn read(object: &[u8]) -> Result<Vec<Import>, code_object::ReadError> {
    let symbols = amdgpu::symbols(object)?;
    let mut users = vec![Vec::new(); symbols.len()];
    for (user, symbol) in symbols.iter().enumerate() {
        symbol.references.iter().for_each(|&used| users[used].push(user));
    }
    let kernels_reaching = |start: usize| {
        let (mut pending, mut is_seen) = (vec![start], vec![false; symbols.len()]);
        while let Some(used) = pending.pop() {
            let unseen =
                users[used].iter().filter(|&&at| !std::mem::replace(&mut is_seen[at], true));
            pending.extend(unseen);
        }
        let reached = symbols.iter().zip(is_seen).filter_map(|(user, seen)| seen.then_some(user));
        reached.filter(|user| user.kind == SymbolKind::Kernel).map(|k| k.name.clone()).collect()
    };
    let needed = (symbols.iter().enumerate())
        .filter(|(_, symbol)| !symbol.is_defined && symbol.binding == Binding::Global);
    let imports = needed.enumerate().map(|(count, (index, symbol))| Import {
        symbol: symbol.name.clone(),
        kernels: if count < TRACED_IMPORTS { kernels_reaching(index) } else { Vec::new() },
    });
    Ok(imports.collect())
}
