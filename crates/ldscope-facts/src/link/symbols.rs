//! What goes wrong between the inputs' symbols: missing definitions, and LDS that no kernel
//! allocates.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use code_object::amdgpu::{Binding, Symbol, SymbolKind, Visibility};
use lds_lowering_analysis::SymbolId;
use rustc_hash::FxHashSet;

use super::device_link::DeviceLink;
use super::graph::{Graph, Node, elf_definitions, elf_symbols};
use super::unit::Unit;
use super::wrap::Redirects;
use crate::code::Ir;
use crate::model::{Reaction, UnallocatedLds, Undefined};

/// What clang's OpenMP link takes from a runtime that is not among the user's inputs.
const OPENMP_RUNTIME: [&[u8]; 6] =
    [b"__kmpc_", b"omp_", b"ompx_", b"__llvm_omp_", b"llvm_omp_", b"__omp_"];

/// A visibility other than the default, the strictest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Restricted {
    Hidden,
    Protected,
}

#[derive(Default)]
struct References {
    nodes: Vec<Node>,
    /// The strictest visibility among them, if it is not the default.
    visibility: Option<Restricted>,
    /// `--wrap` has sent one of them here.
    is_redirected: bool,
    /// One of them was compiled for a hidden or protected symbol of another name.
    is_direct: bool,
}

pub(super) fn check(
    link: &DeviceLink,
    units: &[&Unit],
    ir: Option<&Ir>,
    redirects: &Redirects,
) -> (Vec<Undefined>, Vec<UnallocatedLds>) {
    if !link.is_complete || link.line.relocatable {
        return Default::default();
    }
    let graph = LazyCell::new(|| Graph::new(units, ir, redirects));
    let undefined = unresolved(link, units, ir, redirects)
        .into_iter()
        .filter_map(|(name, references)| explain(link, &graph, name, &references));
    let has_elf_kernel = elf_symbols(units).any(|(_, symbol)| symbol.kind == SymbolKind::Kernel);
    let unallocated = ir.filter(|_| has_elf_kernel).map(|ir| unallocated_lds(&graph, ir));
    (undefined.collect(), unallocated.unwrap_or_default())
}

fn unresolved<'a>(
    link: &DeviceLink,
    units: &[&'a Unit],
    ir: Option<&'a Ir>,
    redirects: &'a Redirects,
) -> BTreeMap<&'a [u8], References> {
    let in_elf = elf_definitions(units);
    let in_libraries: FxHashSet<_> =
        units.iter().filter(|unit| unit.is_shared()).flat_map(|unit| unit.definitions()).collect();
    let in_ir = |name| {
        ir.map(Ir::program).is_some_and(|program| {
            program.lookup(name).is_some_and(|symbol| program.is_defined(symbol))
        })
    };
    let is_found = |name, visibility: Option<Restricted>| {
        in_elf.contains_key(name)
            || in_ir(name)
            || visibility.is_none() && in_libraries.contains(name)
            || link.line.provided.iter().any(|provided| provided == name)
    };
    let mut unresolved: BTreeMap<&[u8], References> = BTreeMap::new();
    let mut add = |name, node, visibility: Option<Restricted>| {
        let target = redirects.get(name);
        let is_direct = target.is_some() && visibility.is_some();
        let visibility = target.map_or(visibility, |target| visibility_of(target, units));
        let name = target.unwrap_or(name);
        if !is_found(name, visibility) {
            let references = unresolved.entry(name).or_default();
            references.nodes.push(node);
            references.visibility = references.visibility.into_iter().chain(visibility).min();
            references.is_redirected |= target.is_some();
            references.is_direct |= is_direct;
        }
    };
    for (node, symbol) in elf_symbols(units) {
        let is_elsewhere = !symbol.is_defined || redirects.get(&symbol.name).is_some();
        if is_elsewhere && symbol.is_referenced && symbol.binding == Binding::Global {
            add(&symbol.name[..], node, elf_visibility(symbol));
        }
    }
    if let Some(program) = ir.map(Ir::program) {
        let redirected = redirects.iter().filter_map(|(name, _)| program.lookup(name));
        let redirected = redirected.filter(|&symbol| program.is_live(symbol));
        for symbol in program.undefined().iter().copied().chain(redirected) {
            add(program.name(symbol), Node::Ir(symbol), ir_visibility(program.global(symbol)));
        }
    }
    if link.offload_target.is_some() {
        unresolved.retain(|name, _| !OPENMP_RUNTIME.iter().any(|prefix| name.starts_with(prefix)));
    }
    unresolved
}

/// The strictest visibility that any input gives the name.
fn visibility_of(name: &[u8], units: &[&Unit]) -> Option<Restricted> {
    let in_elf = elf_symbols(units).map(|(_, symbol)| symbol).filter(|symbol| symbol.name == name);
    let in_ir = units.iter().filter_map(|unit| unit.module()).flat_map(|module| &module.globals);
    let in_ir = in_ir.filter(|global| *global.name == *name);
    in_elf.filter_map(elf_visibility).chain(in_ir.filter_map(ir_visibility)).min()
}

fn elf_visibility(symbol: &Symbol) -> Option<Restricted> {
    match symbol.visibility {
        Visibility::Hidden => Some(Restricted::Hidden),
        Visibility::Protected => Some(Restricted::Protected),
        _ => None,
    }
}

fn ir_visibility(global: &ir_summary::Global) -> Option<Restricted> {
    match global.visibility {
        ir_summary::Visibility::Hidden => Some(Restricted::Hidden),
        ir_summary::Visibility::Protected => Some(Restricted::Protected),
        ir_summary::Visibility::Default => None,
    }
}

fn explain(
    link: &DeviceLink,
    graph: &Graph,
    name: &[u8],
    references: &References,
) -> Option<Undefined> {
    let line = link.line;
    let users = graph.users_of(&references.nodes);
    let needed = graph.needed(&users, |_| true);
    let is_kept_for_kernel = !needed.kernels.is_empty();
    let is_root = |&user: &Node| {
        let name = graph.name(user);
        graph.is_exported(user) || line.required.contains(&name) || line.matches_pattern(&name)
    };
    // Nothing may name a wrapped definition at all.
    let is_dropped = line.gc_sections && !is_kept_for_kernel && !users.found.iter().any(is_root);
    if is_dropped || users.found.is_empty() && references.is_redirected {
        return None;
    }
    let is_strict = line
        .no_undefined
        .unwrap_or(link.offload_target.is_some() || line.is_verbatim && !line.shared);
    // A version script is not read, and may hide the only function that needs the symbol.
    let is_surely_kept = is_kept_for_kernel || !line.version_script;
    let reaction = match references.visibility.map(Some).or(is_strict.then_some(None)) {
        _ if !is_surely_kept => Reaction::LeavesToLoader,
        Some(visibility) if !line.only_warns(visibility.is_none()) => {
            Reaction::Refuses(visibility.map(|restricted| match restricted {
                Restricted::Hidden => "hidden",
                Restricted::Protected => "protected",
            }))
        }
        _ if references.is_direct && references.visibility.is_none() && !line.only_warns(false) => {
            Reaction::RefusesRelocation
        }
        Some(_) => Reaction::Warns,
        None if references.is_direct => Reaction::Warns,
        None => Reaction::LeavesToLoader,
    };
    let direct: Vec<_> = users.direct().collect();
    let mut inputs: Vec<_> = direct.iter().map(|&user| graph.origin(user).clone()).collect();
    inputs.dedup();
    Some(Undefined {
        symbol: name.to_vec(),
        defined_elsewhere: Vec::new(),
        host_objects: Vec::new(),
        inputs,
        user: direct.first().and_then(|&user| graph.path(&users, user).pop()),
        needed,
        reaction,
    })
}

/// A kernel that is already machine code has its LDS fixed, whatever LTO later finds that it needs.
fn unallocated_lds(graph: &Graph, ir: &Ir) -> Vec<UnallocatedLds> {
    let program = ir.program();
    let helpers = program.symbols().filter(|&symbol| {
        program.is_live(symbol) && program.is_defined(symbol) && !program.is_kernel(symbol)
    });
    let found = helpers.filter_map(|helper| {
        let uses = &ir.function(helper)?.body.as_ref()?.uses;
        let uses = uses.iter().map(|&global| program.resolve(program.origin(helper).0, global));
        let variables: Vec<SymbolId> = uses.filter(|&symbol| program.is_lds(symbol)).collect();
        let first = *variables.first()?;
        let start = [Node::Ir(helper)];
        let kernels_among = |users: &_| graph.needed(users, |k| graph.is_calling_elf_kernel(k));
        let callers = graph.callers_of(&start);
        let called = kernels_among(&callers);
        let is_called = !called.kernels.is_empty();
        let needed = if is_called { called } else { kernels_among(&graph.users_of(&start)) };
        // LTO learns nothing about the arguments of an optimised function that machine code calls.
        let is_entry = callers.direct().any(|caller| matches!(caller, Node::Elf(..)))
            && ir.function(helper).is_some_and(|function| function.unnamed_address)
            && variables
                .iter()
                .any(|&v| program.global(v).linkage == ir_summary::Linkage::Internal);
        let describe =
            |&variable: &SymbolId| (graph.place(Node::Ir(variable), None), ir.size(variable));
        (!needed.kernels.is_empty()).then(|| UnallocatedLds {
            function: graph.place(Node::Ir(helper), Some(Node::Ir(first))),
            traps: variables
                .iter()
                .any(|&variable| ir.lowering.kernels_reaching(variable).is_empty()),
            variables: variables.iter().map(describe).collect(),
            is_called,
            is_final: is_entry || ir.lowering.is_final(helper),
            needed,
        })
    });
    found.collect()
}
