//! Where a kernel's indirect calls can lead, going by their types. LLVM's lowering ignores those.

use ir_summary::UnknownCall;
use lds_lowering_analysis::SymbolId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Ir;

impl Ir {
    /// Of the variables that a kernel is charged for only because of an unknown call, those that no
    /// call of the right type leads to.
    pub fn out_of_reach(&self, kernel: SymbolId) -> Vec<SymbolId> {
        let mut charged = self.lowering.charged_by_unknown_calls(kernel);
        if charged.is_empty() {
            return charged;
        }
        let (program, by_signature) = (self.program(), self.address_taken());
        let (mut pending, mut reached) = (vec![kernel], FxHashSet::default());
        let mut used = FxHashSet::default();
        while let Some(function) = pending.pop() {
            let body = self.function(function).and_then(|function| function.body.as_ref());
            let Some(body) = body.filter(|_| reached.insert(function)) else { continue };
            let (module, id) = program.origin(function);
            let resolve = |&global| program.resolve(module, global);
            used.extend(body.uses.iter().map(resolve));
            pending.extend(body.calls.iter().chain(&body.callbacks).map(resolve));
            for call in &body.unknown_calls {
                match call {
                    UnknownCall::Pointer => {
                        let Some(wanted) = self.module(function).indirect_signatures(id) else {
                            return Vec::new();
                        };
                        pending.extend(wanted.iter().filter_map(|s| by_signature.get(s)).flatten());
                    }
                    UnknownCall::Alias(callee) | UnknownCall::MismatchedType(callee) => {
                        pending.extend(program.paths_from(&[resolve(callee)]).symbols());
                    }
                    _ => {}
                }
            }
        }
        charged.retain(|variable| !used.contains(variable));
        charged
    }

    /// The helpers that something names other than in a direct call, by their signatures.
    fn address_taken(&self) -> &FxHashMap<u64, Vec<SymbolId>> {
        self.address_taken.get_or_init(|| {
            let (program, mut taken) = (self.program(), FxHashSet::default());
            for symbol in program.symbols() {
                let global = program.global(symbol);
                let in_body = global.as_function().and_then(|own| Some(&own.body.as_ref()?.uses));
                let named = in_body.or(global.as_variable().map(|variable| &variable.references));
                let module = program.origin(symbol).0;
                taken.extend(named.into_iter().flatten().map(|&id| program.resolve(module, id)));
            }
            let mut by_signature: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for helper in taken.into_iter().filter(|&symbol| !program.is_kernel(symbol)) {
                if let Some(function) = self.function(helper) {
                    by_signature.entry(function.signature).or_default().push(helper);
                }
            }
            by_signature
        })
    }
}
