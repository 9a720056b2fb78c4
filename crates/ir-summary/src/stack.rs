//! What a function keeps on its stack, from a listing of its instructions that either reader makes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Declaration, Frame, GlobalId, Module, Name};

/// The largest variables of a function are followed through its blocks, one bit each.
const FOLLOWED: usize = u64::BITS as usize;

/// The part of the stack that one function takes.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct StackFrame {
    /// Its `alloca`s of a fixed size, largest first.
    pub allocas: Vec<Alloca>,
    /// The direct calls in blocks that are sure to be compiled, sorted.
    pub calls: Vec<GlobalId>,
    /// The `alloca`s that have lifetime markers. Others take their space throughout.
    scoped: Vec<bool>,
    /// Each set of scoped `alloca`s that is live at some point.
    live_sets: Vec<u64>,
}

/// A variable on the stack.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alloca {
    /// Its bytes.
    pub size: u64,
    /// Its name in the IR; empty if it is numbered.
    pub name: Name,
    /// Its type in IR syntax.
    pub ir_type: String,
    /// Its source name, type and line, if it has debug info.
    pub declaration: Option<Declaration>,
    /// The function, then those inlined on the way to its own. Empty without debug info.
    pub frames: Vec<Frame>,
    /// It is written, or its address escapes, so a code generator cannot drop it.
    pub is_written: bool,
    /// It is read, or its address escapes.
    pub is_read: bool,
    /// It is indexed by a variable, or its address escapes, so it cannot be split into scalars.
    pub is_indexed: bool,
}

impl StackFrame {
    /// Of the `alloca`s that `counts`, those that take the most space at one time. The back end
    /// lets variables whose lifetimes do not meet share a slot.
    pub fn peak(&self, counts: impl Fn(&Alloca) -> bool) -> Vec<&Alloca> {
        let counted = || self.allocas.iter().enumerate().filter(|(_, alloca)| counts(alloca));
        let is_in = |set: u64, index: usize| index < FOLLOWED && set >> index & 1 != 0;
        let bytes = |set: &u64| {
            let live = counted().take(FOLLOWED).filter(|&(index, _)| is_in(*set, index));
            live.fold(0, |sum: u64, (_, alloca)| sum.saturating_add(alloca.size))
        };
        let best = self.live_sets.iter().copied().max_by_key(bytes).unwrap_or(0);
        let live = counted().filter(|&(index, _)| !self.scoped[index] || is_in(best, index));
        live.map(|(_, alloca)| alloca).collect()
    }
}

/// A function's instructions, as far as they bear on its stack. Values go by numbers of the
/// reader's choice, and `None` is a constant.
#[derive(Default)]
pub(crate) struct Listing {
    /// The entry block's, by value.
    pub(crate) allocas: Vec<(u32, Alloca)>,
    /// The entry block first.
    pub(crate) blocks: Vec<Block>,
    /// The [signature](crate::Function::signature) of each call that is not direct.
    pub(crate) indirect_signatures: Vec<u64>,
}

#[derive(Default)]
pub(crate) struct Block {
    pub(crate) operations: Vec<Operation>,
    /// None where the condition is constant, as the back end then drops one side.
    pub(crate) successors: Vec<usize>,
}

pub(crate) enum Operation {
    /// A cast, `getelementptr`, `phi` or `select`.
    Derive {
        result: u32,
        from: Vec<u32>,
        is_indexed: bool,
    },
    Load {
        pointer: u32,
        is_volatile: bool,
    },
    /// A store or an atomic update.
    Store {
        pointer: Option<u32>,
        value: Option<u32>,
    },
    Call {
        callee: Option<GlobalId>,
        arguments: Vec<Option<u32>>,
    },
}

/// A value that points into an `alloca`.
#[derive(Clone, Copy)]
struct Pointer {
    alloca: usize,
    is_indexed: bool,
}

/// What happens to an `alloca`'s lifetime. LLVM starts one at its first use, not at its marker.
#[derive(Clone, Copy)]
enum Event {
    Use(usize),
    End(usize),
}

struct Walk<'a> {
    module: &'a Module,
    frame: StackFrame,
    pointers: FxHashMap<u32, Pointer>,
    /// Of the current block.
    events: Vec<Event>,
}

impl Listing {
    pub(crate) fn into_frame(mut self, module: &Module) -> StackFrame {
        self.allocas.sort_by_key(|(_, alloca)| std::cmp::Reverse(alloca.size));
        let (values, allocas): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.allocas).into_iter().unzip();
        let whole = (0..).map(|alloca| Pointer { alloca, is_indexed: false });
        let frame = StackFrame { scoped: vec![false; values.len()], allocas, ..Default::default() };
        let pointers = values.into_iter().zip(whole).collect();
        let mut walk = Walk { module, frame, pointers, events: Vec::new() };
        let mut events = vec![Vec::new(); self.blocks.len()];
        let order = self.reachable_blocks();
        for &block in &order {
            self.blocks[block].operations.iter().for_each(|operation| walk.visit(operation));
            events[block] = std::mem::take(&mut walk.events);
        }
        let mut frame = walk.frame;
        frame.calls.sort_unstable();
        frame.calls.dedup();
        frame.live_sets = self.live_sets(order, &events);
        frame
    }

    /// Breadth first, so that a value is defined before it is used.
    fn reachable_blocks(&self) -> Vec<usize> {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut order = Vec::new();
        let mut reach = |order: &mut Vec<usize>, block: usize| {
            let is_new = is_seen.get_mut(block).is_some_and(|seen| !std::mem::replace(seen, true));
            order.extend(is_new.then_some(block));
        };
        reach(&mut order, 0);
        let mut next = 0;
        while let Some(&block) = order.get(next) {
            self.blocks[block].successors.iter().for_each(|&to| reach(&mut order, to));
            next += 1;
        }
        order
    }

    fn live_sets(&self, order: Vec<usize>, events: &[Vec<Event>]) -> Vec<u64> {
        let step = |live: u64, event: &Event| match *event {
            Event::Use(alloca) => live | 1 << alloca,
            Event::End(alloca) => live & !(1 << alloca),
        };
        let mut at_start = vec![0; self.blocks.len()];
        let mut pending: Vec<_> = order.iter().rev().copied().collect();
        while let Some(block) = pending.pop() {
            let live = events[block].iter().fold(at_start[block], step);
            for &next in &self.blocks[block].successors {
                if let Some(known) = at_start.get_mut(next).filter(|known| live & !**known != 0) {
                    *known |= live;
                    pending.push(next);
                }
            }
        }
        let mut sets = FxHashSet::default();
        for block in order {
            let mut live = at_start[block];
            sets.extend(events[block].iter().map(|event| {
                live = step(live, event);
                live
            }));
        }
        let mut sets: Vec<_> = sets.into_iter().collect();
        sets.sort_unstable();
        sets
    }
}

impl Walk<'_> {
    fn visit(&mut self, operation: &Operation) {
        match *operation {
            Operation::Derive { result, ref from, is_indexed } => {
                if let Some(&base) = from.iter().find_map(|value| self.pointers.get(value)) {
                    let is_indexed = is_indexed || base.is_indexed;
                    self.pointers.entry(result).or_insert(Pointer { is_indexed, ..base });
                }
            }
            Operation::Load { pointer, is_volatile } => {
                self.access(Some(pointer), is_volatile, true);
            }
            Operation::Store { pointer, value } => {
                self.access(pointer, true, false);
                self.escape(value);
            }
            Operation::Call { callee, ref arguments } => self.call(callee, arguments),
        }
    }

    fn call(&mut self, callee: Option<GlobalId>, arguments: &[Option<u32>]) {
        self.frame.calls.extend(callee);
        let callee = callee.map(|callee| &self.module[callee]);
        let Some(intrinsic) = callee.and_then(|callee| callee.name.strip_prefix(b"llvm.")) else {
            if !callee.and_then(|callee| callee.as_function()).is_some_and(|f| f.always_inline) {
                arguments.iter().for_each(|&argument| self.escape(argument));
            }
            return;
        };
        let argument = |index: usize| arguments.get(index).copied().flatten();
        if intrinsic.starts_with(b"mem") {
            self.access(argument(0), true, false);
            self.access(argument(1), false, true);
        } else if let Some(marker) = intrinsic.strip_prefix(b"lifetime.")
            && let Some(Pointer { alloca, .. }) = self.pointer(arguments.last().copied().flatten())
        {
            self.frame.scoped[alloca] = true;
            let ends = marker.starts_with(b"end") && alloca < FOLLOWED;
            self.events.extend(ends.then_some(Event::End(alloca)));
        }
    }

    fn pointer(&self, value: Option<u32>) -> Option<Pointer> {
        self.pointers.get(&value?).copied()
    }

    fn access(&mut self, value: Option<u32>, writes: bool, reads: bool) {
        let Some(Pointer { alloca: index, is_indexed }) = self.pointer(value) else { return };
        let alloca = &mut self.frame.allocas[index];
        alloca.is_written |= writes;
        alloca.is_read |= reads;
        alloca.is_indexed |= is_indexed;
        self.events.extend((index < FOLLOWED).then_some(Event::Use(index)));
    }

    fn escape(&mut self, value: Option<u32>) {
        self.access(value, true, true);
        if let Some(pointer) = self.pointer(value) {
            self.frame.allocas[pointer.alloca].is_indexed = true;
        }
    }
}
