//! The helpers whose use of LDS is compiled into a trap, and the kernels that can run that trap.

use ir_summary::{CallingConvention, GlobalKind, Linkage, UnknownCall};

use crate::calls::Role;
use crate::frame::Mode;
use crate::graph::Graph;
use crate::paths::Direction;
use crate::set::VariableSet;
use crate::{Class, Lowering, Paths, SymbolId};

/// A function whose body traps wherever a helper holds a copy of it.
pub(crate) struct Trap {
    pub(crate) function: SymbolId,
    /// The numbers of the variables that have no address there.
    pub(crate) variables: Vec<u32>,
    /// A kernel calls such a copy by name, at some depth.
    pub(crate) is_called: bool,
    /// A kernel does, or makes a call through a pointer that may lead there.
    pub(crate) may_be_called: bool,
}

/// The calls that the machine code makes, from callee to caller.
///
/// A symbol's own node is its body as part of a helper. A second node, `symbols` higher, is its
/// body as part of an entry point, where LDS does not trap. The last node stands for any pointer.
pub(crate) struct Callers {
    symbols: u32,
    by_name: Graph,
    /// Those, and the calls through pointers.
    any: Graph,
}

impl Lowering {
    /// A shortest chain of calls from `kernel` to a copy of `function` that traps. Where a
    /// function of the chain does not name the next, it calls through a pointer.
    pub fn chain_to_trap(&self, kernel: SymbolId, function: SymbolId) -> Option<Vec<SymbolId>> {
        let symbols = self.callers().symbols;
        let chain = self.search_from_trap(function).0.path(SymbolId(symbols + kernel.0))?;
        let chain = chain.into_iter().filter(|node| node.0 < 2 * symbols);
        Some(chain.map(|node| SymbolId(node.0 % symbols)).collect())
    }

    /// The kernels that call a trapping copy of `function` by name; failing any, those that may
    /// call one through a pointer.
    pub(crate) fn search_from_trap(&self, function: SymbolId) -> (Paths, Vec<SymbolId>) {
        let callers = self.callers();
        let search = |graph| {
            let paths = Paths::search(graph, Direction::Backward, [function.0]);
            let bodies = paths.symbols().filter_map(|node| node.0.checked_sub(callers.symbols));
            let mut kernels: Vec<_> =
                bodies.map(SymbolId).filter(|&body| self.kernel(body).is_some()).collect();
            kernels.sort_unstable();
            (paths, kernels)
        };
        let by_name = search(&callers.by_name);
        if by_name.1.is_empty() { search(&callers.any) } else { by_name }
    }

    /// `AMDGPUTargetLowering::LowerGlobalAddress`, for a helper that still names a variable.
    pub(crate) fn traps(&self) -> Vec<Trap> {
        let Self { program, calls, .. } = self;
        let moved = match self.mode {
            Mode::Sanitize => self.moved_out_of_helpers(),
            Mode::Lower | Mode::AlreadyLowered => VariableSet::default(),
        };
        let is_left = |&number: &u32| !moved.contains(number) && self.has_no_address(number);
        let users = calls.uses.edges();
        let users = users.filter(|(user, number)| !self.is_entry(*user) && is_left(number));
        let mut users: Vec<u32> = users.map(|(user, _)| user).collect();
        users.dedup();
        if users.is_empty() {
            return Vec::new();
        }
        let emitted = program.present().filter(|&function| {
            matches!(calls.role(function.0), Role::Helper | Role::Inlined)
                && !self.is_entry(function.0)
                && !calls.deleted[function.index()]
                && program.is_live(function)
                && program.is_defined(function)
        });
        let in_helper = calls.inlined.reachable(emitted.map(|function| function.0));
        let callers = self.callers();
        let [called, maybe_called] = [&callers.by_name, &callers.any].map(|graph| {
            let kernels = self.kernels().iter().map(|kernel| callers.symbols + kernel.symbol.0);
            graph.reversed().reachable(kernels)
        });
        let trap = |user: u32| Trap {
            function: SymbolId(user),
            variables: calls.uses.successors(user).iter().copied().filter(is_left).collect(),
            is_called: called[user as usize],
            may_be_called: maybe_called[user as usize],
        };
        users.into_iter().filter(|&user| in_helper[user as usize]).map(trap).collect()
    }

    fn has_no_address(&self, number: u32) -> bool {
        let Self { program, variables, classes, release, .. } = self;
        let variable = &variables[number];
        // The back end takes this to mean the end of the kernel's frame, wherever it is used.
        let is_extern_array = variable.size == 0
            && program.linkage(variable.symbol) == Linkage::External
            && program.global(variable.symbol).as_variable().is_some();
        let is_found = classes.kernel_count(number) > 0
            && (release.records_addresses() || classes.of(number) != Class::Kernel);
        let is_module_struct = **program.name(variable.symbol) == *b"llvm.amdgcn.module.lds";
        !(is_found || is_extern_array || is_module_struct)
            && variable.address.is_none()
            && !variables.relocated.contains(number)
    }

    /// `isModuleEntryFunctionCC`: the back end allocates LDS for such a function itself.
    pub(crate) fn is_entry(&self, node: u32) -> bool {
        match self.program.definition(SymbolId(node)) {
            Some(_) if self.calls.role(node) == Role::Inlined => false,
            Some((function, _)) => function.convention != CallingConvention::Other,
            None => self.calls.role(node) == Role::Kernel,
        }
    }

    fn callers(&self) -> &Callers {
        self.machine_callers.get_or_init(|| self.find_callers())
    }

    fn find_callers(&self) -> Callers {
        let Self { program, calls, .. } = self;
        let symbols = program.len() as u32;
        let pointer = 2 * symbols;
        let own =
            |function: u32| if self.is_entry(function) { symbols + function } else { function };
        let (mut by_name, mut by_pointer) = (Vec::new(), Vec::new());
        for caller in program.present().filter(|&symbol| program.has_definition(symbol)) {
            let (named, has_pointer_call) = self.remaining_calls(caller);
            let passed = program.definition(caller).map_or(&[][..], |(_, body)| &body.callbacks);
            for base in [0, symbols] {
                let from = base + caller.0;
                let inlined = calls.inlined.successors(caller.0).iter();
                by_name.extend(inlined.map(|callee| (base + callee, from)));
                by_name.extend(named.iter().map(|callee| (own(callee.0), from)));
                let passed = passed.iter().map(|&id| own(program.resolve_in(caller, id).0));
                by_pointer.extend(passed.map(|callee| (callee, from)));
                by_pointer.extend(has_pointer_call.then_some((pointer, from)));
            }
            // The generated kernel reads its list of constructors at run time.
            if calls.role(caller.0) == Role::Kernel
                && program.definition(caller).is_none()
                && self.release.calls_constructors_indirectly()
            {
                let listed = program.references().successors(caller.0).iter();
                by_pointer.extend(listed.map(|&callee| (own(callee), symbols + caller.0)));
            }
        }
        by_pointer.extend(calls.address_taken.iter().map(|(helper, _)| (own(helper.0), pointer)));
        by_pointer.extend(&by_name);
        let graph = |edges: &[_]| Graph::new(pointer as usize + 1, edges);
        Callers { symbols, by_name: graph(&by_name), any: graph(&by_pointer) }
    }

    /// What `caller` still calls by name once inlining is done, and whether it calls a pointer.
    /// An alias calls what it stands for.
    fn remaining_calls(&self, caller: SymbolId) -> (Vec<SymbolId>, bool) {
        let Self { program, calls, .. } = self;
        let Some((_, body)) = program.definition(caller) else {
            let named = match program.global(caller).kind {
                GlobalKind::Alias(_) => program.named_by(caller).collect(),
                _ => calls.remaining.successors(caller.0).iter().copied().map(SymbolId).collect(),
            };
            return (named, false);
        };
        let is_inlined = |callee: SymbolId| calls.role(callee.0) == Role::Inlined;
        let mut named = Vec::new();
        for &id in &body.calls {
            let callee = program.resolve_in(caller, id);
            let stays = !is_inlined(callee) || program.broken_call(caller, id).is_some();
            named.extend(stays.then_some(callee));
        }
        for call in &body.unknown_calls {
            let (UnknownCall::Alias(id) | UnknownCall::MismatchedType(id)) = *call else {
                continue;
            };
            let callee = program.resolve_in(caller, id);
            let is_replaced = matches!(call, UnknownCall::Alias(_))
                && program.linkage(callee) == Linkage::Internal
                && program.named_by(callee).any(is_inlined);
            named.extend((!is_replaced).then_some(callee));
        }
        (named, body.unknown_calls.contains(&UnknownCall::Pointer))
    }
}
