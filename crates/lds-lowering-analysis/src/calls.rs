//! The call graph as the lowering sees it, after what the back end does first.

use std::sync::OnceLock;

use ir_summary::{CallingConvention, GlobalKind, Linkage, Name, Reference, UnknownCall};

use crate::graph::Graph;
use crate::options::Release;

use crate::variables::Variables;
use crate::{BlindCall, Program, SymbolId, inline};

/// What a symbol is to the lowering.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Data, a declaration, or a function that is gone.
    None,
    Kernel,
    /// A graphics entry point: a helper to the lowering, a kernel to the back end.
    Shader,
    Helper,
    /// A helper whose body is copied into its callers first.
    Inlined,
}

/// Nodes are symbols.
pub(crate) struct CallGraph {
    pub(crate) roles: Vec<Role>,
    /// From each function to the defined functions that it calls.
    pub(crate) callees: Graph,
    /// The edges of the calls that inlining removes.
    pub(crate) inlined: Graph,
    /// The other calls.
    pub(crate) remaining: Graph,
    /// From each function to the numbers of the variables that it uses.
    pub(crate) uses: Graph,
    /// The functions that make an unknown call, in order, each with the first such call.
    pub(crate) blind_calls: Vec<(SymbolId, BlindCall)>,
    /// The address-taken helpers, in order, each with the first symbol that takes its address.
    pub(crate) address_taken: Vec<(SymbolId, SymbolId)>,
    /// The inlined helpers of which no copy remains.
    pub(crate) deleted: Vec<bool>,
    /// Helpers that must be inlined call each other.
    pub(crate) inlines_a_cycle: bool,
    callers: OnceLock<Graph>,
}

impl CallGraph {
    /// With `prepared`, the back end's passes that precede the lowering have run.
    pub(crate) fn new(
        program: &Program,
        variables: &Variables,
        release: Release,
        prepared: bool,
    ) -> Self {
        let mut scan = Scan {
            program,
            variables,
            release,
            prepared,
            calls: Vec::new(),
            callbacks: Vec::new(),
            uses: Vec::new(),
            blind_calls: Vec::new(),
            takers: Vec::new(),
        };
        let mut roles = vec![Role::None; program.len()];
        for symbol in program.present().filter(|&symbol| program.has_definition(symbol)) {
            roles[symbol.index()] = scan.symbol(symbol);
        }
        let nodes = program.len();
        let mut address_taken = scan.takers;
        address_taken.retain(|(helper, _)| roles[helper.index()] != Role::Kernel);
        let mut deleted = vec![false; nodes];
        let mut inlines_a_cycle = false;
        if prepared {
            inlines_a_cycle = inline::choose(program, variables, release, &scan.calls, &mut roles);
            deleted = inline::deleted(program, &roles, &address_taken);
        }

        let is_inlined = |&(_, callee): &(u32, u32)| roles[callee as usize] == Role::Inlined;
        let (inlined, mut remaining): (Vec<_>, Vec<_>) =
            scan.calls.iter().copied().partition(is_inlined);
        let inlined = Graph::new(nodes, &inlined);
        if deleted.contains(&true) {
            // A helper that is deleted without having been inlined anywhere takes no address.
            let survives = inlined.reachable((0..nodes as u32).filter(|&n| !deleted[n as usize]));
            address_taken.retain(|(_, taker)| survives[taker.index()]);
        }
        address_taken.sort_by_key(|&(helper, taker)| (helper, deleted[taker.index()]));
        address_taken.dedup_by_key(|&mut (helper, _)| helper);
        remaining.extend(&scan.callbacks);
        scan.calls.extend(scan.callbacks);
        Self {
            roles,
            callees: Graph::new(nodes, &scan.calls),
            inlined,
            remaining: Graph::new(nodes, &remaining),
            uses: Graph::new(nodes, &scan.uses),
            blind_calls: scan.blind_calls,
            address_taken,
            deleted,
            inlines_a_cycle,
            callers: OnceLock::new(),
        }
    }

    pub(crate) fn role(&self, node: u32) -> Role {
        self.roles[node as usize]
    }

    pub(crate) fn callers(&self) -> &Graph {
        self.callers.get_or_init(|| self.callees.reversed())
    }

    /// Marks `functions`, and the functions into which one of them is inlined.
    pub(crate) fn with_hosts(&self, functions: impl IntoIterator<Item = u32>) -> Vec<bool> {
        self.inlined.reversed().reachable(functions)
    }
}

/// The name of the kernel that `AMDGPUCtorDtorLowering` makes of `list`, if it makes one.
pub(crate) fn generated_kernel(program: &Program, list: SymbolId) -> Option<Name> {
    let name: &[u8] = match &*program.global(list).name {
        b"llvm.global_ctors" => b"amdgcn.device.init",
        b"llvm.global_dtors" => b"amdgcn.device.fini",
        _ => return None,
    };
    let is_needed =
        !program.references().successors(list.0).is_empty() && program.lookup(name).is_none();
    is_needed.then(|| name.to_vec().into())
}

/// Gathers the edges, one symbol at a time.
struct Scan<'a> {
    program: &'a Program,
    variables: &'a Variables,
    release: Release,
    prepared: bool,
    calls: Vec<(u32, u32)>,
    callbacks: Vec<(u32, u32)>,
    uses: Vec<(u32, u32)>,
    blind_calls: Vec<(SymbolId, BlindCall)>,
    takers: Vec<(SymbolId, SymbolId)>,
}

impl Scan<'_> {
    fn symbol(&mut self, user: SymbolId) -> Role {
        let program = self.program;
        let Some((function, body)) = program.definition(user) else { return self.data(user) };
        let mut replaced_callees = Vec::new();
        for &call in &body.unknown_calls {
            let replaced = match call {
                UnknownCall::Alias(id) => self.replacement(program.resolve_in(user, id)),
                _ => None,
            };
            match replaced {
                Some(callee) => replaced_callees.push(callee),
                None => {
                    self.blind(user, BlindCall::Instruction(call, Reference::UnknownCall(call)))
                }
            }
        }
        for &id in &body.calls {
            let callee = program.resolve_in(user, id);
            match program.broken_call(user, id).filter(|_| program.is_linked) {
                Some(call) => {
                    self.blind(user, BlindCall::Instruction(call, Reference::Call(id)));
                    self.name(user, callee);
                }
                None => self.call(user, callee),
            }
        }
        for callee in body.callbacks.iter().map(|&id| program.resolve_in(user, id)) {
            if self.has_body(user, callee) {
                self.callbacks.push((user.0, callee.0));
            }
        }
        replaced_callees.iter().for_each(|&callee| self.call(user, callee));
        replaced_callees.sort_unstable();
        for used in body.uses.iter().map(|&id| program.resolve_in(user, id)) {
            match self.replacement(used) {
                Some(callee) if replaced_callees.binary_search(&callee).is_ok() => {}
                replaced => self.name(user, replaced.unwrap_or(used)),
            }
        }
        match function.convention {
            CallingConvention::Kernel => Role::Kernel,
            CallingConvention::Shader => Role::Shader,
            _ => Role::Helper,
        }
    }

    /// A variable or an alias.
    fn data(&mut self, user: SymbolId) -> Role {
        let program = self.program;
        if program.is_used_list(user) || self.replacement(user).is_some() {
            return Role::None;
        }
        let is_kernel = self.prepared && generated_kernel(program, user).is_some();
        let calls_by_name = is_kernel && !self.release.calls_constructors_indirectly();
        if is_kernel && !calls_by_name {
            self.blind(user, BlindCall::Constructors);
        }
        let named: Vec<_> = match program.linkage(user) {
            Linkage::Appending => {
                program.references().successors(user.0).iter().copied().map(SymbolId).collect()
            }
            _ => program.named_by(user).collect(),
        };
        for named in named {
            let named = self.replacement(named).unwrap_or(named);
            if program.definition(named).is_some() {
                self.takers.push((named, user));
            }
            if calls_by_name {
                self.call(user, named);
            }
        }
        if is_kernel { Role::Kernel } else { Role::None }
    }

    fn call(&mut self, caller: SymbolId, callee: SymbolId) {
        if self.has_body(caller, callee) {
            self.calls.push((caller.0, callee.0));
        }
    }

    /// Whether a call leads to code that is known; if not, notes where it may lead.
    fn has_body(&mut self, caller: SymbolId, callee: SymbolId) -> bool {
        let has_body = self.program.definition(callee).is_some();
        if !has_body && !self.program.is_leaf(callee) && self.release.follows_unknown_calls() {
            self.blind(caller, BlindCall::Declaration(callee));
        }
        has_body
    }

    /// A function names `used` other than by calling it.
    fn name(&mut self, user: SymbolId, used: SymbolId) {
        if let Some(number) = self.variables.number(used) {
            self.uses.push((user.0, number));
        } else if self.program.definition(used).is_some() {
            self.takers.push((used, user));
        }
    }

    fn blind(&mut self, function: SymbolId, call: BlindCall) {
        if self.blind_calls.last().is_none_or(|&(last, _)| last != function) {
            self.blind_calls.push((function, call));
        }
    }

    /// The function that takes the place of `symbol`, if that is an internal alias of one.
    fn replacement(&self, symbol: SymbolId) -> Option<SymbolId> {
        let GlobalKind::Alias(alias) = &self.program.global(symbol).kind else { return None };
        let &[target] = alias.references.as_slice() else { return None };
        let target = self.program.resolve_in(symbol, target);
        let is_replaced = self.prepared && self.program.linkage(symbol) == Linkage::Internal;
        (is_replaced && self.program.definition(target).is_some()).then_some(target)
    }
}
