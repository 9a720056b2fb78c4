//! A kernel's stack, from the `alloca`s of its IR.

use std::sync::OnceLock;

use diag_render::names;
use ir_summary::{Alloca, StackFrame};
use lds_lowering_analysis::{Program, SymbolId};

use super::Ir;
use super::call_depth::{Calls, Depths, deepest_path};
use crate::limits::{SCALAR_BYTES, STACK_ARRAYS};
use crate::model::{Accuracy, CallPath, CallStep, Detail, Stack, StackArray};

/// The back end may keep an array of up to this size in registers: a wave's most, 1,024.
const REGISTER_BYTES: u64 = 4096;

/// The most LDS of any processor, into which the back end may move a kernel's own arrays.
const LDS_BYTES: u64 = 327_680;

/// The last release whose code generator splits arrays that are indexed by constants alone.
const LAST_TO_SPLIT: u32 = 16;

/// What is worked out once for all the kernels of a program.
pub(super) struct Stacks {
    /// By their numbers in `calls`.
    symbols: Vec<SymbolId>,
    calls: Calls,
    /// With every `alloca` counted, which takes no second look at any body.
    at_most: Depths,
    frames: Vec<OnceLock<Box<StackFrame>>>,
}

/// How sure it must be that an `alloca` stays in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bar {
    /// No code generator can remove, split or move it.
    Sure,
    /// An optimiser would most likely leave it.
    Likely,
}

impl Stacks {
    pub(super) fn new(program: &Program) -> Self {
        let symbols: Vec<_> = program.symbols().collect();
        let body = |symbol| {
            let function = program.global(symbol).as_function();
            function.filter(|_| program.is_defined(symbol))?.body.as_ref()
        };
        let mut edges = Vec::new();
        for (caller, &symbol) in (0..).zip(&symbols) {
            let callees = body(symbol).into_iter().flat_map(|body| &body.calls);
            let callees = callees.map(|&callee| program.resolve(program.origin(symbol).0, callee));
            edges.extend(callees.filter_map(|callee| Some((caller, number(&symbols, callee)?))));
        }
        let calls = Calls::new(symbols.len(), &edges);
        let kernels = (0..).zip(&symbols).filter(|(_, symbol)| program.is_kernel(**symbol));
        let bytes = |at: u32| body(symbols[at as usize]).map_or(0, |body| body.alloca_bytes);
        let at_most = calls.depths(kernels.map(|(at, _)| at), bytes, |_, _| true);
        let frames = symbols.iter().map(|_| OnceLock::new()).collect();
        Self { symbols, calls, at_most, frames }
    }
}

fn number(symbols: &[SymbolId], symbol: SymbolId) -> Option<u32> {
    symbols.binary_search(&symbol).ok().map(|at| at as u32)
}

impl Ir {
    fn stacks(&self) -> &Stacks {
        self.stacks.get_or_init(|| Stacks::new(self.program()))
    }

    /// Whether a kernel's arrays could add up to more than `limit`. This is quick.
    pub(crate) fn may_need_more_stack(&self, kernel: SymbolId, limit: u64) -> bool {
        let at_most = || self.stacks().at_most.get(&number(&self.stacks().symbols, kernel)?);
        self.alloca_bytes > limit && at_most().is_some_and(|(bytes, _)| *bytes > limit)
    }

    /// The stack of a kernel. `measured` is the compiler's figure, which the arrays must fit in.
    pub(crate) fn stack(&self, kernel: SymbolId, measured: Option<u64>) -> Option<Stack> {
        let stacks = self.stacks();
        let start = number(&stacks.symbols, kernel).filter(|at| stacks.at_most.contains_key(at))?;
        let depths = |bar| {
            let bytes = |function| total(&self.kept(function, bar));
            let is_made = |caller: u32, callee: u32| {
                let (caller, callee) = (caller as usize, stacks.symbols[callee as usize]);
                let module = self.program().origin(stacks.symbols[caller]).0;
                let mut calls = self.frame(caller).calls.iter();
                calls.any(|&call| self.program().resolve(module, call) == callee)
            };
            // Only functions with something below them are decoded.
            let is_deep = |callee: u32| stacks.at_most[&callee].0 > 0;
            let depths = stacks.calls.depths([start], bytes, |a, b| is_deep(b) && is_made(a, b));
            (bar, depths)
        };
        let fits = |(_, depths): &(Bar, Depths)| Some(depths[&start].0) <= measured;
        let (accuracy, found) = match measured {
            Some(_) => {
                (Accuracy::Measured, [Bar::Likely, Bar::Sure].into_iter().map(depths).find(fits))
            }
            None if self.lowering.is_final(kernel) => (Accuracy::AtLeast, Some(depths(Bar::Sure))),
            None => (Accuracy::Estimate, Some(depths(Bar::Likely))),
        };
        let cycle = stacks.calls.cycle(start).into_iter();
        Some(Stack {
            bytes: measured.or(found.as_ref().map(|(_, depths)| depths[&start].0))?,
            accuracy,
            arrays: found
                .map(|(bar, d)| self.arrays(&deepest_path(&d, start), bar))
                .unwrap_or_default(),
            cycle: cycle.map(|function| self.name(stacks.symbols[function as usize])).collect(),
        })
    }

    fn frame(&self, function: usize) -> &StackFrame {
        let symbol = self.stacks().symbols[function];
        self.stacks().frames[function].get_or_init(|| {
            let frame = self.module(symbol).stack_frame(self.program().origin(symbol).1);
            Box::new(frame.filter(|_| self.program().is_defined(symbol)).unwrap_or_default())
        })
    }

    /// The `alloca`s of a function that count.
    fn kept(&self, function: u32, bar: Bar) -> Vec<&Alloca> {
        let symbol = self.stacks().symbols[function as usize];
        let has_allocas =
            |f: &&ir_summary::Function| f.body.as_ref().is_some_and(|b| b.allocas > 0);
        let Some(own) = self.function(symbol).filter(has_allocas) else { return Vec::new() };
        let splits = self.lowering.options().llvm_major.is_some_and(|major| major <= LAST_TO_SPLIT);
        let copies = super::ir::max_block_size(own).filter(|_| self.program().is_kernel(symbol));
        let may_move = |alloca: &Alloca| {
            alloca.size <= REGISTER_BYTES
                || copies
                    .is_some_and(|copies| alloca.size.saturating_mul(copies.into()) <= LDS_BYTES)
        };
        let is_final = self.lowering.is_final(symbol);
        let is_inlined = own.always_inline && !self.stacks().calls.calls_itself(function);
        let stays = |alloca: &Alloca| alloca.is_written && (alloca.is_indexed || !splits);
        self.frame(function as usize).peak(|alloca| match bar {
            _ if own.optimize_none => alloca.is_written || bar == Bar::Likely,
            // Once it is inlined, its arrays may share a slot with its caller's.
            Bar::Sure => stays(alloca) && !may_move(alloca) && !is_inlined,
            Bar::Likely if is_final => stays(alloca),
            Bar::Likely => alloca.is_written && alloca.is_read && alloca.is_indexed,
        })
    }

    fn arrays(&self, path: &[u32], bar: Bar) -> Vec<StackArray> {
        let chain: Vec<_> = path.iter().map(|&at| self.stacks().symbols[at as usize]).collect();
        let mut found = Vec::new();
        for (depth, &function) in path.iter().enumerate() {
            let kept = self.kept(function, bar).into_iter();
            found.extend(kept.filter(|alloca| alloca.size > SCALAR_BYTES).map(|a| (depth, a)));
        }
        found.sort_by_key(|(_, alloca)| std::cmp::Reverse(alloca.size));
        found.truncate(STACK_ARRAYS);
        found.sort_by_key(|(depth, _)| *depth);
        found.into_iter().map(|(depth, alloca)| self.array(&chain[..=depth], alloca)).collect()
    }

    fn array(&self, chain: &[SymbolId], alloca: &Alloca) -> StackArray {
        let function = chain[chain.len() - 1];
        let mut steps = self.steps(chain, None, Detail::Sources);
        let inlined = alloca.frames.iter().skip(1);
        steps.extend(inlined.map(|frame| CallStep::new(frame.function.to_vec(), None)));
        let declaration = alloca.declaration.as_ref();
        let name = declaration.map_or(&alloca.name, |declaration| &declaration.name).to_string();
        let place = declaration.and_then(|declaration| declaration.place.as_ref());
        StackArray {
            type_name: (declaration.and_then(|declaration| declaration.type_name.clone()))
                .unwrap_or_else(|| alloca.ir_type.clone()),
            size: alloca.size,
            location: place.map(|place| self.place(function, place).word(names::identifier(&name))),
            name,
            path: CallPath { steps, unknown_call: None },
        }
    }
}

fn total(allocas: &[&Alloca]) -> u64 {
    allocas.iter().fold(0, |sum, alloca| sum.saturating_add(alloca.size))
}
