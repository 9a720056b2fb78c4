//! A compiled kernel's stack, from its machine code and debug info.

use code_object::amdgpu::{self, StackFrame};
use rustc_hash::FxHashMap;

use super::call_depth::{Calls, deepest_path};
use crate::limits::{PATH_FUNCTIONS, SCALAR_BYTES, STACK_ARRAYS};
use crate::model::{Accuracy, Origin, Stack, StackArray, source_path};

/// The frames of one code object.
pub(super) struct Stacks {
    frames: Vec<StackFrame>,
    numbers: FxHashMap<Vec<u8>, u32>,
    calls: Calls,
}

impl Stacks {
    /// `None` if the debug info is damaged, which only costs the names.
    pub(super) fn new(object: &[u8]) -> Option<Self> {
        let frames = amdgpu::stack_frames(object).ok()?;
        let numbered = || (0..).zip(&frames);
        let edges = numbered().flat_map(|(at, f)| f.calls.iter().map(move |&to| (at, to as u32)));
        let calls = Calls::new(frames.len(), &edges.collect::<Vec<_>>());
        let numbers = numbered().map(|(at, frame)| (frame.symbol.clone(), at)).collect();
        Some(Self { frames, numbers, calls })
    }

    pub(super) fn of_kernel(&self, origin: &Origin, symbol: &[u8], bytes: u64) -> Option<Stack> {
        let kernel = *self.numbers.get(symbol)?;
        let frame = |function: u32| &self.frames[function as usize];
        let own = |function| {
            frame(function).variables.iter().fold(0, |sum: u64, v| sum.saturating_add(v.size))
        };
        let depths = self.calls.depths([kernel], own, |_, _| true);
        // Code may form a function's address and never call it.
        let path =
            if depths[&kernel].0 <= bytes { deepest_path(&depths, kernel) } else { vec![kernel] };
        let on_path = path.iter().enumerate().filter(|_| own(kernel) <= bytes);
        let mut found: Vec<_> = on_path
            .flat_map(|(depth, &at)| frame(at).variables.iter().map(move |each| (depth, each)))
            .filter(|(_, variable)| variable.size > SCALAR_BYTES)
            .collect();
        found.sort_by_key(|(_, variable)| std::cmp::Reverse(variable.size));
        found.truncate(STACK_ARRAYS);
        found.sort_by_key(|(depth, _)| *depth);
        let arrays = found.into_iter().map(|(depth, variable)| {
            let called = path[..=depth].iter().take(PATH_FUNCTIONS).map(|&at| &frame(at).symbol);
            let location = variable.location.as_ref().map(|at| source_path::in_dwarf(origin, at));
            StackArray {
                name: variable.name.clone(),
                type_name: variable.type_name.clone(),
                size: variable.size,
                location: location.map(|location| location.word(&variable.name)),
                path: called.chain(&variable.inlined).map(|each| (each.clone(), None)).collect(),
            }
        });
        let cycle = self.calls.cycle(kernel).into_iter().map(|at| frame(at).symbol.clone());
        Some(Stack {
            bytes,
            accuracy: Accuracy::Measured,
            arrays: arrays.collect(),
            cycle: cycle.collect(),
        })
    }
}
