//! One module, or several merged, seen as a single table of symbols.

use std::sync::{Arc, OnceLock};

use ir_summary::{
    Body, CallingConvention, Function, Global, GlobalId, GlobalKind, Linkage, Module, Name,
    Reference, UnknownCall,
};
use rustc_hash::FxHashMap;

use crate::Paths;
use crate::graph::Graph;
use crate::paths::Direction;

/// A function, variable or alias of a [`Program`]. Orders by module, then by place in the module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub(crate) u32);

impl SymbolId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// How far a global gets through the link.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    /// Another global stands for it, or nothing needs it.
    Dropped,
    /// The lowering sees it, but the output does not hold it.
    Lowered,
    Kept,
}

/// What the link decided about one global of one module.
pub(crate) struct Entry {
    pub(crate) module: u32,
    pub(crate) global: GlobalId,
    /// The global that references to this one end up at.
    pub(crate) resolved: SymbolId,
    pub(crate) fate: Fate,
    /// Its body or initializer is the one in use.
    pub(crate) has_definition: bool,
    pub(crate) linkage: Linkage,
}

/// The IR that reaches the lowering.
pub struct Program {
    modules: Vec<Arc<Module>>,
    /// The id of each module's first global.
    bases: Vec<u32>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) renamed: FxHashMap<SymbolId, Name>,
    pub(crate) undefined: Vec<SymbolId>,
    pub(crate) is_linked: bool,
    pub(crate) will_be_optimized: bool,
    references: OnceLock<Graph>,
    referrers: OnceLock<Graph>,
    by_name: OnceLock<FxHashMap<Name, SymbolId>>,
}

impl Program {
    /// One module, compiled on its own.
    pub fn new(module: Arc<Module>) -> Self {
        let mut program = Self::side_by_side(vec![module]);
        program.drop_uncalled_functions();
        program
    }

    /// The modules with every global standing for itself.
    pub(crate) fn side_by_side(modules: Vec<Arc<Module>>) -> Self {
        let mut bases = Vec::with_capacity(modules.len());
        let mut entries = Vec::with_capacity(modules.iter().map(|m| m.globals.len()).sum());
        for (index, module) in (0..).zip(&modules) {
            let base = entries.len() as u32;
            bases.push(base);
            entries.extend(module.iter().map(|(id, global)| Entry {
                module: index,
                global: id,
                resolved: SymbolId(base + id.index() as u32),
                fate: Fate::Kept,
                has_definition: !global.is_declaration(),
                linkage: global.linkage,
            }));
        }
        Self {
            modules,
            bases,
            entries,
            renamed: FxHashMap::default(),
            undefined: Vec::new(),
            is_linked: false,
            will_be_optimized: false,
            references: OnceLock::new(),
            referrers: OnceLock::new(),
            by_name: OnceLock::new(),
        }
    }

    /// The back end compiles functions in call-graph order, and so never comes to an internal one
    /// that is neither called nor address-taken.
    pub(crate) fn drop_uncalled_functions(&mut self) {
        // `AMDGPUAlwaysInlinePass` replaces an internal alias of a function with the function.
        let is_erased = |symbol| {
            matches!(self.global(symbol).kind, GlobalKind::Alias(_))
                && self.linkage(symbol) == Linkage::Internal
                && self.named_by(symbol).all(|target| self.definition(target).is_some())
        };
        let mut roots = Vec::new();
        for symbol in self.present() {
            let definition = self.definition(symbol);
            if let Some((_, body)) = definition {
                let becomes_call = |id| {
                    body.unknown_calls.binary_search(&UnknownCall::Alias(id)).is_ok()
                        && is_erased(self.resolve_in(symbol, id))
                };
                let taken = body.uses.iter().filter(|&&id| !becomes_call(id));
                roots.extend(taken.map(|&id| self.resolve_in(symbol, id).0));
            }
            // `AMDGPUExportKernelRuntimeHandles` makes a kernel with a handle external.
            let is_exported = |(function, _): (&Function, _)| {
                !is_local(self.linkage(symbol))
                    || function.has_runtime_handle
                        && function.convention == CallingConvention::Kernel
            };
            if self.has_definition(symbol)
                && definition.is_none_or(is_exported)
                && !is_erased(symbol)
            {
                roots.push(symbol.0);
            }
        }
        let reached = self.references().reachable(roots);
        for (entry, _) in self.entries.iter_mut().zip(reached).filter(|(_, reached)| !reached) {
            entry.fate = entry.fate.min(Fate::Lowered);
        }
    }

    /// The modules, in link order.
    pub fn modules(&self) -> &[Arc<Module>] {
        &self.modules
    }

    /// The index in [`Self::modules`] of the module that supplies `symbol`, and its id there.
    pub fn origin(&self, symbol: SymbolId) -> (usize, GlobalId) {
        let entry = &self.entries[symbol.index()];
        (entry.module as usize, entry.global)
    }

    /// The symbol that a module's global resolves to, which another module may supply.
    pub fn resolve(&self, module: usize, global: GlobalId) -> SymbolId {
        self.entries[self.bases[module] as usize + global.index()].resolved
    }

    /// What the supplying module says of `symbol`.
    pub fn global(&self, symbol: SymbolId) -> &Global {
        let (module, global) = self.origin(symbol);
        &self.modules[module][global]
    }

    /// The name in the merged module: an internal name that collides gains a suffix such as `.1`.
    pub fn name(&self, symbol: SymbolId) -> &Name {
        self.renamed.get(&symbol).unwrap_or(&self.global(symbol).name)
    }

    /// The symbol of this name that other inputs can refer to; internal ones are not found.
    pub fn lookup(&self, name: &[u8]) -> Option<SymbolId> {
        let by_name = self.by_name.get_or_init(|| {
            let linkable = self.symbols().filter(|&symbol| is_linkable(self.global(symbol)));
            linkable.map(|symbol| (self.global(symbol).name.clone(), symbol)).collect()
        });
        by_name.get(name).copied()
    }

    /// Every symbol, live or not, once.
    pub fn symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.all_globals().filter(|&symbol| self.entries[symbol.index()].resolved == symbol)
    }

    /// Whether the output holds `symbol`, or refers to it.
    pub fn is_live(&self, symbol: SymbolId) -> bool {
        self.entries[symbol.index()].fate == Fate::Kept
    }

    /// Whether the output's definition of `symbol` comes from the IR, and not from an ELF input.
    pub fn is_defined(&self, symbol: SymbolId) -> bool {
        self.has_definition(symbol) && self.linkage(symbol) != Linkage::AvailableExternally
    }

    /// Whether `symbol` is a defined kernel or graphics entry point.
    pub fn is_kernel(&self, symbol: SymbolId) -> bool {
        self.definition(symbol).is_some_and(|(function, _)| {
            matches!(function.convention, CallingConvention::Kernel | CallingConvention::Shader)
        })
    }

    /// Whether `symbol` is a variable in LDS, or an alias of one.
    pub fn is_lds(&self, symbol: SymbolId) -> bool {
        const LOCAL_ADDRESS: u32 = 3;
        match &self.global(symbol).kind {
            GlobalKind::Variable(variable) => variable.address_space == LOCAL_ADDRESS,
            GlobalKind::Alias(alias) => alias.address_space == LOCAL_ADDRESS,
            GlobalKind::Function(_) => false,
        }
    }

    /// What live code needs and no input of the link defines. Empty if there was no link.
    pub fn undefined(&self) -> &[SymbolId] {
        &self.undefined
    }

    /// Everything that `starts` call or name, at any depth and through initializers.
    pub fn paths_from(&self, starts: &[SymbolId]) -> Paths {
        Paths::search(self.references(), Direction::Forward, starts.iter().map(|start| start.0))
    }

    /// Everything that calls or names one of `targets`, at any depth and through initializers.
    pub fn paths_to(&self, targets: &[SymbolId]) -> Paths {
        Paths::search(self.referrers(), Direction::Backward, targets.iter().map(|target| target.0))
    }

    /// The live kernels that a search found, in symbol order.
    pub(crate) fn kernels_in(&self, paths: &Paths) -> Vec<SymbolId> {
        let mut kernels: Vec<_> =
            paths.symbols().filter(|&found| self.is_kernel(found) && self.is_live(found)).collect();
        kernels.sort_unstable();
        kernels
    }

    /// How `function` names `target`, for [`Module::frames`] of the function's own module.
    pub fn reference(&self, function: SymbolId, target: SymbolId) -> Option<Reference> {
        let (_, body) = self.definition(function)?;
        let find = |ids: &[GlobalId]| {
            ids.iter().copied().find(|&id| self.resolve_in(function, id) == target)
        };
        find(&body.calls).map(Reference::Call).or_else(|| find(&body.uses).map(Reference::Use))
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Every global of every module, those that resolve to another included.
    pub(crate) fn all_globals(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.len() as u32).map(SymbolId)
    }

    /// The symbols that the lowering sees.
    pub(crate) fn present(&self) -> impl Iterator<Item = SymbolId> {
        self.all_globals().filter(|symbol| self.entries[symbol.index()].fate != Fate::Dropped)
    }

    /// Whether the lowering sees a body or initializer, if only an `available_externally` one.
    pub(crate) fn has_definition(&self, symbol: SymbolId) -> bool {
        self.entries[symbol.index()].has_definition
    }

    pub(crate) fn linkage(&self, symbol: SymbolId) -> Linkage {
        self.entries[symbol.index()].linkage
    }

    /// Resolves an id found in the body or initializer of `user`.
    pub(crate) fn resolve_in(&self, user: SymbolId, global: GlobalId) -> SymbolId {
        self.resolve(self.origin(user).0, global)
    }

    pub(crate) fn definition(&self, symbol: SymbolId) -> Option<(&Function, &Body)> {
        let function = self.global(symbol).as_function().filter(|_| self.has_definition(symbol))?;
        Some((function, function.body.as_ref()?))
    }

    /// What an entry of `caller`'s [`Body::calls`] becomes if, once linked, the callee is no
    /// function of the declared type.
    pub(crate) fn broken_call(&self, caller: SymbolId, callee: GlobalId) -> Option<UnknownCall> {
        let module = self.origin(caller).0;
        let declared = self.modules[module][callee].as_function()?;
        match &self.global(self.resolve(module, callee)).kind {
            GlobalKind::Function(actual) if actual.signature == declared.signature => None,
            GlobalKind::Function(_) => Some(UnknownCall::MismatchedType(callee)),
            GlobalKind::Alias(_) => Some(UnknownCall::Alias(callee)),
            GlobalKind::Variable(_) => Some(UnknownCall::Pointer),
        }
    }

    /// Whether a call to this declaration is known not to come back into the program.
    pub(crate) fn is_leaf(&self, declaration: SymbolId) -> bool {
        let global = self.global(declaration);
        // `IRLinker::updateAttributes` withdraws the promise from all but intrinsics.
        global.as_function().is_some_and(|function| function.no_callback)
            && (!self.is_linked || global.name.starts_with(b"llvm."))
    }

    /// The symbols that a global's own body, initializer or aliasee names.
    pub(crate) fn named_by(&self, user: SymbolId) -> impl Iterator<Item = SymbolId> {
        let lists: [&[GlobalId]; 2] = match &self.global(user).kind {
            GlobalKind::Variable(variable) => [&variable.references, &[]],
            GlobalKind::Alias(alias) => [&alias.references, &[]],
            GlobalKind::Function(Function { body: Some(body), .. }) => [&body.calls, &body.uses],
            GlobalKind::Function(_) => [&[], &[]],
        };
        lists.into_iter().flatten().map(move |&id| self.resolve_in(user, id))
    }

    /// From each symbol to those it names. Must not be called before symbols are resolved.
    pub(crate) fn references(&self) -> &Graph {
        self.references.get_or_init(|| {
            let mut edges = Vec::new();
            for user in self.all_globals().filter(|&user| self.has_definition(user)) {
                let from = self.entries[user.index()].resolved;
                edges.extend(self.named_by(user).map(|to| (from.0, to.0)));
            }
            Graph::new(self.len(), &edges)
        })
    }

    pub(crate) fn referrers(&self) -> &Graph {
        self.referrers.get_or_init(|| self.references().reversed())
    }

    /// Whether `symbol` is `llvm.used` or `llvm.compiler.used`, which keep symbols without
    /// using them.
    pub(crate) fn is_used_list(&self, symbol: SymbolId) -> bool {
        matches!(&*self.global(symbol).name, b"llvm.used" | b"llvm.compiler.used")
    }
}

/// Whether a global takes part in symbol resolution.
pub(crate) fn is_linkable(global: &Global) -> bool {
    !is_local(global.linkage) && !global.name.is_empty()
}

/// Whether a definition may be dropped once nothing in its module uses it.
pub(crate) fn is_discardable(linkage: Linkage) -> bool {
    is_local(linkage)
        || matches!(
            linkage,
            Linkage::LinkOnceAny | Linkage::LinkOnceOdr | Linkage::AvailableExternally
        )
}

pub(crate) fn is_local(linkage: Linkage) -> bool {
    matches!(linkage, Linkage::Internal | Linkage::Private)
}
