//! Who names whom across all the inputs of a link, ELF and bitcode alike.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use code_object::amdgpu::{Binding, Symbol, SymbolKind, Visibility};
use ir_summary::{GlobalKind, Linkage, Reference};
use lds_lowering_analysis::SymbolId;
use rustc_hash::FxHashMap;

use super::unit::Unit;
use super::wrap::Redirects;
use crate::code::Ir;
use crate::load::Content;
use crate::model::{LinkSymbol, Needed, Origin};

/// How many kernels' paths are worth showing for one fault.
const PATHS_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Node {
    /// Indices of a unit and of one of its symbols.
    Elf(usize, usize),
    Ir(SymbolId),
}

/// The live symbols of a link, with their references resolved.
pub(super) struct Graph<'a> {
    units: &'a [&'a Unit],
    ir: Option<&'a Ir>,
    users: FxHashMap<Node, Vec<Node>>,
}

/// The result of a search from some symbols up to their users.
pub(super) struct Users {
    /// In order of distance.
    pub(super) found: Vec<Node>,
    towards_start: FxHashMap<Node, Node>,
}

impl Users {
    /// Those that name a start themselves.
    pub(super) fn direct(&self) -> impl Iterator<Item = Node> {
        let is_start = |node: &Node| self.towards_start.get(node) == Some(node);
        self.found.iter().copied().take_while(move |user| is_start(&self.towards_start[user]))
    }
}

/// The definition that each name resolves to among the ELF inputs: the first strong one, else the
/// first weak one.
pub(super) fn elf_definitions<'a>(units: &[&'a Unit]) -> FxHashMap<&'a [u8], Node> {
    let mut definitions = FxHashMap::default();
    for binding in [Binding::Global, Binding::Weak] {
        for (node, symbol) in
            elf_symbols(units).filter(|(_, symbol)| symbol.is_defined && symbol.binding == binding)
        {
            definitions.entry(&symbol.name[..]).or_insert(node);
        }
    }
    definitions
}

/// The symbols of the ELF inputs whose code the link takes.
pub(super) fn elf_symbols<'a>(units: &[&'a Unit]) -> impl Iterator<Item = (Node, &'a Symbol)> {
    let relocatable = units.iter().copied().enumerate().filter(|(_, unit)| !unit.is_shared());
    relocatable.flat_map(|(u, unit)| {
        unit.elf_symbols.iter().enumerate().map(move |(s, symbol)| (Node::Elf(u, s), symbol))
    })
}

impl<'a> Graph<'a> {
    pub(super) fn new(units: &'a [&'a Unit], ir: Option<&'a Ir>, redirects: &Redirects) -> Self {
        let definitions = elf_definitions(units);
        let in_ir = |name: &[u8]| {
            let program = ir?.program();
            program.lookup(name).filter(|&symbol| program.is_defined(symbol)).map(Node::Ir)
        };
        let definition = |name: &[u8]| in_ir(name).or_else(|| definitions.get(name).copied());
        let mut users: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for (user, symbol) in elf_symbols(units) {
            let Node::Elf(unit, _) = user else { continue };
            for &index in &symbol.references {
                let target = &units[unit].elf_symbols[index];
                let elsewhere = || definition(redirects.get(&target.name).unwrap_or(&target.name));
                let resolved = (target.binding != Binding::Local).then(elsewhere).flatten();
                users.entry(resolved.unwrap_or(Node::Elf(unit, index))).or_default().push(user);
            }
        }
        if let Some(program) = ir.map(Ir::program) {
            for user in program
                .symbols()
                .filter(|&symbol| program.is_live(symbol) && program.is_defined(symbol))
            {
                let named: [&[_]; 2] = match &program.global(user).kind {
                    GlobalKind::Function(function) => {
                        function.body.as_ref().map_or([&[], &[]], |body| [&body.calls, &body.uses])
                    }
                    GlobalKind::Variable(variable) => [&variable.references, &[]],
                    GlobalKind::Alias(alias) => [&alias.references, &[]],
                };
                for &global in named.into_iter().flatten() {
                    let target = program.resolve(program.origin(user).0, global);
                    let name = program.name(target);
                    let elsewhere = match redirects.get(name) {
                        Some(name) => definition(name),
                        None if program.is_defined(target) => None,
                        None => definitions.get(&name[..]).copied(),
                    };
                    let target = elsewhere.unwrap_or(Node::Ir(target));
                    users.entry(target).or_default().push(Node::Ir(user));
                }
            }
        }
        Self { units, ir, users }
    }

    /// Everything that names one of `starts`, at any depth. Naming a kernel does not run it, so
    /// the search stops there.
    pub(super) fn users_of(&self, starts: &[Node]) -> Users {
        self.search(starts, |_, _| true)
    }

    /// As [`Self::users_of`], but only by what may be calls. In machine code, a call cannot be
    /// told from taking an address.
    pub(super) fn callers_of(&self, starts: &[Node]) -> Users {
        self.search(starts, |user, target| match user {
            Node::Elf(unit, index) => {
                let kind = self.units[unit].elf_symbols[index].kind;
                matches!(kind, SymbolKind::Kernel | SymbolKind::Function)
            }
            Node::Ir(user) => {
                let program = self.ir().program();
                let target = match target {
                    Node::Ir(target) => Some(target),
                    Node::Elf(..) => program.lookup(&self.name(target)),
                };
                let reference = target.and_then(|target| program.reference(user, target));
                matches!(reference, Some(Reference::Call(_)))
                    || matches!(program.global(user).kind, GlobalKind::Alias(_))
            }
        })
    }

    /// Whether `node` is a kernel in machine code that may call out of its file. Such a call
    /// leaves the size of the stack unknown, and before code object version 5, assumed.
    pub(super) fn is_calling_elf_kernel(&self, node: Node) -> bool {
        let Node::Elf(unit, index) = node else { return false };
        let Content::Amdgpu(_, kernels) = &self.units[unit].image.content else { return false };
        let name = &self.units[unit].elf_symbols[index].name;
        let resources =
            kernels.iter().find(|kernel| kernel.symbol == *name).and_then(|k| k.resources);
        resources.is_none_or(|used| used.has_dynamic_stack || used.scratch_bytes > 0)
    }

    fn search(&self, starts: &[Node], is_edge: impl Fn(Node, Node) -> bool) -> Users {
        let mut users = Users {
            found: Vec::new(),
            towards_start: starts.iter().map(|&start| (start, start)).collect(),
        };
        let mut queue: VecDeque<_> = starts.iter().copied().collect();
        while let Some(node) = queue.pop_front() {
            for &user in self.users.get(&node).into_iter().flatten() {
                if let Entry::Vacant(entry) = users.towards_start.entry(user)
                    && is_edge(user, node)
                {
                    entry.insert(node);
                    users.found.push(user);
                    queue.extend((!self.is_kernel(user)).then_some(user));
                }
            }
        }
        users
    }

    /// The kernels among `users` that `is_wanted` accepts.
    pub(super) fn needed(&self, users: &Users, is_wanted: impl Fn(Node) -> bool) -> Needed {
        let mut kernels: Vec<_> = users
            .found
            .iter()
            .copied()
            .filter(|&node| self.is_kernel(node) && is_wanted(node))
            .collect();
        kernels.sort();
        Needed {
            paths: kernels
                .iter()
                .take(PATHS_SHOWN)
                .map(|&kernel| self.path(users, kernel))
                .collect(),
            kernels: kernels.into_iter().map(|kernel| self.name(kernel)).collect(),
        }
    }

    pub(super) fn path(&self, users: &Users, from: Node) -> Vec<LinkSymbol> {
        let next = |node: &Node| users.towards_start.get(node).copied().filter(|next| next != node);
        let nodes: Vec<_> = std::iter::successors(Some(from), next).collect();
        let places = nodes.windows(2).map(|pair| self.place(pair[0], Some(pair[1])));
        places.filter(|place| !place.symbol.is_empty()).collect()
    }

    pub(super) fn place(&self, node: Node, next: Option<Node>) -> LinkSymbol {
        let symbol = self.name(node);
        let location = match (node, self.ir) {
            (Node::Ir(user), Some(ir)) => {
                let target = next.and_then(|next| match next {
                    Node::Ir(target) => Some(target),
                    Node::Elf(..) => ir.program().lookup(&self.name(next)),
                });
                target
                    .and_then(|target| ir.use_location(user, target))
                    .or_else(|| ir.location(user))
            }
            (Node::Elf(unit, _), _) => self.units[unit]
                .amdgpu()
                .and_then(|binary| binary.location(self.origin(node), &symbol)),
            (Node::Ir(_), None) => None,
        };
        LinkSymbol { symbol, origin: self.origin(node).clone(), location }
    }

    pub(super) fn origin(&self, node: Node) -> &Origin {
        match node {
            Node::Elf(unit, _) => &self.units[unit].image.origin,
            Node::Ir(symbol) => self.ir().origin(symbol),
        }
    }

    /// Whether the output offers it to other code objects, which keeps it from being dropped.
    pub(super) fn is_exported(&self, node: Node) -> bool {
        match node {
            Node::Elf(unit, index) => {
                let symbol = &self.units[unit].elf_symbols[index];
                symbol.binding != Binding::Local && symbol.visibility != Visibility::Hidden
            }
            Node::Ir(symbol) => {
                let global = self.ir().program().global(symbol);
                !matches!(global.linkage, Linkage::Internal | Linkage::Private)
                    && global.visibility != ir_summary::Visibility::Hidden
            }
        }
    }

    fn is_kernel(&self, node: Node) -> bool {
        match node {
            Node::Elf(unit, symbol) => {
                self.units[unit].elf_symbols[symbol].kind == SymbolKind::Kernel
            }
            Node::Ir(symbol) => self.ir().program().is_kernel(symbol),
        }
    }

    pub(super) fn name(&self, node: Node) -> Vec<u8> {
        match node {
            Node::Elf(unit, symbol) => self.units[unit].elf_symbols[symbol].name.clone(),
            Node::Ir(symbol) => self.ir().name(symbol),
        }
    }

    fn ir(&self) -> &Ir {
        self.ir.expect("only a link with IR has IR nodes")
    }
}
