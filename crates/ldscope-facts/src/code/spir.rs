//! The kernels of LLVM IR for `spir64`, as DPC++ leaves it in an object file.

use code_object::intel::{self, Accuracy};
use diag_render::names;
use ir_summary::{Global, GlobalId, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Ir;
use crate::limits::ESIMD_CALLS;

/// The sanitizer's pointer, which is only declared until the link.
const LAUNCH_INFO: &str = "__AsanLaunchInfo";

/// In the names of all of ESIMD's intrinsics.
const ESIMD: &[u8] = b"__esimd_";
const SLM_INIT: &[u8] = b"_Z16__esimd_slm_init";
const SLM_ALLOC: &[u8] = b"_Z17__esimd_slm_alloc";
const SLM_FREE: &[u8] = b"_Z16__esimd_slm_free";

/// Describes each kernel, and says what could not be worked out.
pub(super) fn kernels(ir: &Ir) -> (Vec<intel::Kernel>, Vec<String>) {
    let module = &ir.program().modules()[0];
    let is_esimd = |global: &Global| global.name.windows(ESIMD.len()).any(|part| part == ESIMD);
    // DPC++ sanitizes no kernel of a source file that has an ESIMD kernel.
    let mut esimd = module.globals.iter().any(is_esimd).then(|| Reservations::new(module));
    let mut gaps = Vec::new();
    let kernels = ir.lowering.kernels().iter().map(|kernel| {
        let (symbol, name) = (kernel.symbol, names::symbol_text(&ir.name(kernel.symbol)));
        let function = ir.function(symbol);
        let slots = ir.lowering.frame(symbol).slots.into_iter();
        let mut variables: Vec<_> = slots
            .map(|slot| (names::symbol_text(&ir.name(slot.variable)), slot))
            .map(|(symbol, slot)| intel::Variable::new(symbol, slot.size, slot.align))
            .collect();
        let mut uses = function.into_iter().flat_map(|f| &f.body).flat_map(|body| &body.uses);
        if uses.any(|&used| *module[used].name == *LAUNCH_INFO.as_bytes())
            && variables.iter().all(|variable| variable.symbol != LAUNCH_INFO)
        {
            variables.push(intel::Variable::new(LAUNCH_INFO.to_owned(), 8, 8));
        }
        let has_argument = function.is_some_and(|function| function.has_lds_parameter);
        let mut kernel = intel::Kernel::declared(name, variables, has_argument);
        if let Some(esimd) = &mut esimd {
            let peak = esimd.peak(ir.program().origin(symbol).1);
            kernel.esimd_bytes = Some(peak.unwrap_or(0));
            kernel.slm_bytes = kernel.slm_bytes.saturating_add(peak.unwrap_or(0));
            if peak.is_none() {
                kernel.accuracy = Accuracy::AtLeast;
                let name = names::function(kernel.name.as_bytes());
                gaps.push(format!("the SLM that `{name}` reserves is not known before the link"));
            }
        }
        kernel
    });
    (kernels.collect(), gaps)
}

/// The calls that lead to `slm_init` or to the start or end of an `slm_allocator`'s life.
struct Reservations<'a> {
    module: &'a Module,
    /// Those of each function, in order, with the first argument where it is a constant.
    calls: FxHashMap<GlobalId, Vec<(GlobalId, Option<u64>)>>,
    calls_left: usize,
}

impl<'a> Reservations<'a> {
    fn new(module: &'a Module) -> Self {
        let mut callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (id, global) in module.iter() {
            let body = global.as_function().and_then(|function| function.body.as_ref());
            for &callee in body.iter().flat_map(|body| &body.calls) {
                callers.entry(callee).or_default().push(id);
            }
        }
        let intrinsics = module.iter().filter(|(_, global)| {
            [SLM_INIT, SLM_ALLOC, SLM_FREE].iter().any(|name| global.name.starts_with(name))
        });
        let mut pending: Vec<_> = intrinsics.map(|(id, _)| id).collect();
        let mut leading = FxHashSet::default();
        while let Some(function) = pending.pop() {
            leading.insert(function);
            pending.extend(callers.remove(&function).unwrap_or_default());
        }
        let calls = leading.iter().map(|&function| {
            let mut calls = module.call_sequence(function);
            calls.retain(|(callee, _)| leading.contains(callee));
            (function, calls)
        });
        Self { module, calls: calls.collect(), calls_left: ESIMD_CALLS }
    }

    /// The most that a kernel holds at once; `None` if a size is no constant, or past the cap.
    fn peak(&mut self, kernel: GlobalId) -> Option<u64> {
        let calls_of = |function| self.calls.get(&function).into_iter().flatten();
        let (mut stack, mut held, mut peak) = (vec![calls_of(kernel)], Vec::new(), 0);
        while let Some(calls) = stack.last_mut() {
            let Some(&(callee, bytes)) = calls.next() else {
                stack.pop();
                continue;
            };
            self.calls_left = self.calls_left.checked_sub(1)?;
            let name = &self.module[callee].name;
            if name.starts_with(SLM_FREE) {
                held.pop();
            } else if name.starts_with(SLM_INIT) || name.starts_with(SLM_ALLOC) {
                // The parameter is a `uint32_t`.
                let total = held.last().unwrap_or(&0) + u64::from(bytes? as u32);
                held.push(total);
                peak = total.max(peak);
            } else {
                stack.push(calls_of(callee));
            }
        }
        Some(peak)
    }
}
