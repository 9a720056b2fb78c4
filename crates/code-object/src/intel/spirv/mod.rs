//! Kernels of a SPIR-V module, with the `Workgroup` variables that each reaches.

mod annotations;
mod esimd;
mod fp64;
mod graph;
mod op;
mod scan;
mod types;
mod words;

use std::sync::Arc;

pub(super) use graph::Graph;
use scan::{Declaration, Entry, Function, Scan, missing_function};
use words::Words;
pub(super) use words::is_spirv;

use super::{ASAN_PREFIX, Accuracy, Format, Kernel, Module, Size, Variable, limits, place};
use crate::ReadError;

/// Reads a module that lies `offset` bytes into the image.
pub(super) fn read(bytes: &[u8], offset: usize) -> Result<Module, ReadError> {
    let words = Words::new(bytes, offset)?;
    let mut scan = Scan::new(&words)?;
    let format = match (scan.has_kernel_capability || !scan.entries.is_empty(), scan.types.amd) {
        (false, _) => Format::Shader,
        (true, false) => Format::Spirv,
        (true, true) => Format::AmdSpirv,
    };

    let roots = (scan.entries.iter())
        .map(|entry| Ok(function(&scan, entry)?.node))
        .collect::<Result<Vec<_>, ReadError>>()?;
    trust_interfaces_of_indirect_callers(&mut scan, &roots)?;
    let variables: Vec<_> = scan.variables.iter().map(|v| Arc::new(variable(&scan, v))).collect();
    let targets: Vec<_> = variables.iter().map(|variable| variable.node).collect();

    let mut kernels = Vec::new();
    let mut is_used = vec![false; variables.len()];
    let mut arguments = 0;
    for (entry, reached) in scan.entries.iter().zip(scan.graph.reach(&roots, &targets)?) {
        reached.iter().for_each(|&index| is_used[index] = true);
        let kernel = kernel(&scan, entry, reached.iter().map(|&i| variables[i].clone()).collect())?;
        count_items(&mut arguments, kernel.local_arguments.len())?;
        kernels.push(kernel);
    }
    let mut gaps: Vec<_> = (variables.iter().zip(is_used))
        .filter(|(variable, is_used)| *is_used && variable.size == Size::Unknown)
        .map(|(v, _)| format!("the size of `{}`, of type {}, is unknown", v.symbol, v.type_text))
        .collect();
    gaps.extend(esimd::add_reservations(&scan, &roots, &mut kernels)?);
    fp64::add_uses(&scan, &roots, &mut kernels)?;
    // SPIR-V states no length, and a cut ahead of the entry points leaves a valid empty module.
    if scan.functions.is_empty() && words.promises_more() {
        gaps.push("the SPIR-V module has no functions and seems to be cut short".into());
    }
    Ok(Module { format, device: None, kernels, gaps, graph: Some(Arc::new(scan.graph)) })
}

/// Where a call's target is unknown, the entry point's interface list says what else it may use.
/// Elsewhere the list is ignored, since it may name variables that are never touched.
fn trust_interfaces_of_indirect_callers(scan: &mut Scan, roots: &[usize]) -> Result<(), ReadError> {
    let callers = scan.functions.values().filter(|function| function.calls_indirectly);
    let callers: Vec<_> = callers.map(|function| function.node).collect();
    let reached = scan.graph.reach(roots, &callers)?;
    for ((entry, &root), callers) in scan.entries.iter().zip(roots).zip(reached) {
        if !callers.is_empty() {
            let listed = entry.interface.iter().filter_map(|id| scan.nodes.get(id));
            scan.graph.nodes[root].uses.extend(listed);
        }
    }
    Ok(())
}

fn function<'a>(scan: &'a Scan, entry: &Entry) -> Result<&'a Function, ReadError> {
    let function = scan.functions.get(&entry.function);
    function.ok_or_else(|| missing_function(entry.function, entry.offset))
}

fn kernel(scan: &Scan, entry: &Entry, variables: Vec<Arc<Variable>>) -> Result<Kernel, ReadError> {
    let function = function(scan, entry)?;
    // A wrapper has the signature, but its body has the name and the debug info.
    let body = (function.first_callee)
        .filter(|&callee| scan.annotations.is_named(callee, &entry.name))
        .and_then(|callee| Some((callee, scan.functions.get(&callee)?)));
    let mut parts = body.into_iter().chain([(entry.function, function)]);
    let modes = scan.modes.get(&entry.function).copied().unwrap_or_default();
    Ok(Kernel {
        name: entry.name.clone(),
        slm_bytes: place(0, variables.iter().map(|v| (v.size.static_bytes(), v.alignment))),
        accuracy: Accuracy::Estimate,
        local_arguments: function.local_arguments.clone(),
        esimd_bytes: modes.slm_bytes.map(u64::from),
        simd_width: modes.sub_group_size,
        required_sub_group_size: modes.sub_group_size,
        required_work_group_size: modes.work_group_size,
        instrumented: parts.clone().any(|(_, function)| function.has_asan_argument)
            || variables.iter().any(|variable| variable.symbol.starts_with(ASAN_PREFIX)),
        location: parts.find_map(|(id, function)| scan.annotations.location(id, function.line)),
        variables: Some(variables),
        node: Some(function.node),
        ..Kernel::default()
    })
}

fn variable(scan: &Scan, &Declaration { id, node, type_id, line }: &Declaration) -> Variable {
    // No type has id 0.
    let declared = scan.types.get(type_id.unwrap_or(0));
    Variable {
        symbol: scan.annotations.label(id),
        source_name: scan.annotations.source_name(id),
        size: declared.size,
        alignment: scan.annotations.decorations(id).alignment.map_or(declared.alignment, u64::from),
        type_text: declared.text(),
        location: scan.annotations.location(id, line),
        node,
    }
}

fn count_items(total: &mut usize, more: usize) -> Result<(), ReadError> {
    *total += more;
    if *total > limits::KERNEL_ITEMS {
        let most = limits::KERNEL_ITEMS;
        return Err(ReadError::new(format!("the kernels use over {most} variables or arguments")));
    }
    Ok(())
}
