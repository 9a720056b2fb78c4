//! What goes wrong between the inputs' symbols: missing definitions, and LDS that no kernel allocates.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use code_object::amdgpu::{Binding, SymbolKind, Visibility};
use lds_lowering_analysis::SymbolId;
use rustc_hash::FxHashSet;

use super::device_link::DeviceLink;
use super::graph::{Graph, Node, elf_definitions, elf_symbols};
use super::unit::Unit;
use super::{Needed, Place};
use crate::facts::{Ir, Origin};

/// What clang's OpenMP link takes from a runtime that is not among the user's inputs.
const OPENMP_RUNTIME: [&[u8]; 6] =
    [b"__kmpc_", b"omp_", b"ompx_", b"__llvm_omp_", b"llvm_omp_", b"__omp_"];

/// A symbol that the link needs and no input defines.
pub(crate) struct Undefined {
    pub(crate) symbol: Vec<u8>,
    /// The inputs that refer to it.
    pub(crate) inputs: Vec<Origin>,
    pub(crate) needed: Needed,
    /// A function or variable that names it.
    pub(crate) user: Option<Place>,
    /// `hidden`, `protected` or empty, if lld refuses the link over it.
    pub(crate) refused_as: Option<&'static str>,
}

/// A bitcode function that uses LDS, and the kernels that call it from machine code.
pub(crate) struct UnallocatedLds {
    pub(crate) function: Place,
    pub(crate) variables: Vec<(Place, u64)>,
    pub(crate) needed: Needed,
    /// No bitcode kernel reaches it either, so it is compiled into a trap.
    pub(crate) traps: bool,
}

#[derive(Default)]
struct References {
    nodes: Vec<Node>,
    /// The strictest visibility among them, if it is not the default.
    visibility: Option<&'static str>,
}

pub(super) fn check(
    link: &DeviceLink,
    units: &[&Unit],
    ir: Option<&Ir>,
) -> (Vec<Undefined>, Vec<UnallocatedLds>) {
    if !link.is_complete || link.line.relocatable {
        return Default::default();
    }
    let graph = LazyCell::new(|| Graph::new(units, ir));
    let undefined = unresolved(link, units, ir)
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
) -> BTreeMap<&'a [u8], References> {
    let in_elf = elf_definitions(units);
    let in_libraries: FxHashSet<_> =
        units.iter().filter(|unit| unit.is_shared()).flat_map(|unit| unit.definitions()).collect();
    let in_ir = |name| {
        ir.map(Ir::program).is_some_and(|program| {
            program.lookup(name).is_some_and(|symbol| program.is_defined(symbol))
        })
    };
    let mut unresolved: BTreeMap<&[u8], References> = BTreeMap::new();
    let mut add = |name, node, visibility: Option<&'static str>| {
        let references = unresolved.entry(name).or_default();
        references.nodes.push(node);
        references.visibility = references.visibility.into_iter().chain(visibility).min();
    };
    for (node, symbol) in elf_symbols(units) {
        let name = &symbol.name[..];
        let visibility = match symbol.visibility {
            Visibility::Hidden => Some("hidden"),
            Visibility::Protected => Some("protected"),
            _ => None,
        };
        let is_needed =
            !symbol.is_defined && symbol.is_referenced && symbol.binding == Binding::Global;
        let is_found = || {
            in_elf.contains_key(name)
                || in_ir(name)
                || visibility.is_none() && in_libraries.contains(name)
        };
        if is_needed && !is_found() && !link.line.provided.iter().any(|provided| provided == name) {
            add(name, node, visibility);
        }
    }
    if let Some(program) = ir.map(Ir::program) {
        for &symbol in program.undefined() {
            let visibility = match program.global(symbol).visibility {
                ir_summary::Visibility::Hidden => Some("hidden"),
                ir_summary::Visibility::Protected => Some("protected"),
                ir_summary::Visibility::Default => None,
            };
            add(program.name(symbol), Node::Ir(symbol), visibility);
        }
    }
    if link.offload_target.is_some() {
        unresolved.retain(|name, _| !OPENMP_RUNTIME.iter().any(|prefix| name.starts_with(prefix)));
    }
    unresolved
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
    if line.gc_sections
        && !is_kept_for_kernel
        && !users.found.iter().any(|&user| graph.is_exported(user))
    {
        return None;
    }
    let is_strict = line
        .no_undefined
        .unwrap_or(link.offload_target.is_some() || line.is_verbatim && !line.shared);
    // A version script is not read, and may hide the only function that needs the symbol.
    let is_surely_kept = is_kept_for_kernel || !line.version_script;
    let direct: Vec<_> = users.direct().collect();
    let mut inputs: Vec<_> = direct.iter().map(|&user| graph.origin(user).clone()).collect();
    inputs.dedup();
    Some(Undefined {
        symbol: name.to_vec(),
        inputs,
        user: direct.first().and_then(|&user| graph.path(&users, user).pop()),
        needed,
        refused_as: references.visibility.or(is_strict.then_some("")).filter(|_| is_surely_kept),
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
        let users = graph.users_of(&[Node::Ir(helper)]);
        let needed = graph.needed(&users, |kernel| matches!(kernel, Node::Elf(..)));
        let describe =
            |&variable: &SymbolId| (graph.place(Node::Ir(variable), None), ir.size(variable));
        (!needed.kernels.is_empty()).then(|| UnallocatedLds {
            function: graph.place(Node::Ir(helper), Some(Node::Ir(first))),
            traps: variables
                .iter()
                .any(|&variable| ir.lowering.kernels_reaching(variable).is_empty()),
            variables: variables.iter().map(describe).collect(),
            needed,
        })
    });
    found.collect()
}
