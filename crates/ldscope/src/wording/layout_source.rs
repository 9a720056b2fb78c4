//! Where a binary's variables are known from, and what they leave unexplained.

use diag_render::{Location, words};
use ir_summary::Declaration;
use ldscope_facts::collections::unique;
use ldscope_facts::{Difference, Kernel, KernelRef, Layout, LayoutSource, Object};

use super::{LISTED, agree, bytes, file_and_line};

/// The source of a layout that is not the input's own IR, and the bytes that it does not explain.
pub(super) fn source_notes(kernel: KernelRef, layout: &Layout) -> Vec<String> {
    let source = match layout.source {
        LayoutSource::Inferred => Some(
            "the variables are inferred from debug info: they add up to the measured size, but a \
             binary records no layout"
                .to_owned(),
        ),
        _ => kernel.ir().filter(|_| kernel.object().has_given_ir()).map(|(ir, _)| {
            let files = unique(ir.origins.iter().map(|origin| origin.file_name()));
            format!("the size is measured; the variables come from {}", words::list(files, LISTED))
        }),
    };
    let difference = layout.difference(&kernel);
    let is_promoted = matches!(difference, Some(Difference::Promoted(_)));
    let arrays = is_promoted.then(|| private_arrays(kernel)).flatten();
    let difference = difference.map(|found| explain(found, &kernel, layout));
    let others = layout.remainder.filter(|_| !layout.candidates.is_empty()).map(|(size, _)| {
        let quoted = layout.candidates.iter().map(|name| format!("`{name}`"));
        format!(
            "the other {} are among {}: the debug info does not say which were optimised out",
            bytes(size),
            words::list(quoted, LISTED)
        )
    });
    source.into_iter().chain(others).chain(difference).chain(arrays).collect()
}

/// The arrays that may have been promoted. Nothing records which of them were.
fn private_arrays(kernel: KernelRef) -> Option<String> {
    let (ir, kernel) = kernel.ir()?;
    let (module, function) = ir.program().origin(kernel.symbol);
    let describe = |local: Declaration| {
        let type_name =
            local.type_name.filter(|name| name.ends_with(']') && !name.contains(")["))?;
        let place = local.place.map(|place| Location::new(place.file.to_string(), place.line, 0));
        let place = place.map(|place| format!(", {}", file_and_line(&place))).unwrap_or_default();
        Some(format!("`{}` ({type_name}{place})", local.name))
    };
    let locals = ir.program().modules()[module].locals(function);
    let arrays: Vec<_> = locals.into_iter().filter_map(describe).collect();
    let noun = agree(arrays.len(), "array is", "arrays are");
    (!arrays.is_empty())
        .then(|| format!("the kernel's own private {noun} {}", words::list(arrays, LISTED)))
}

fn explain(difference: Difference, kernel: &Kernel, layout: &Layout) -> String {
    match difference {
        Difference::Promoted(size) => {
            let work_items = kernel.resources.map(|found| found.usage.max_workgroup_size.into());
            let each = match work_items.filter(|&count| size.is_multiple_of(count)) {
                Some(count) => {
                    format!(
                        "{} for each of {}",
                        bytes(size / count),
                        words::count(count, "work-item")
                    )
                }
                None => "a copy for each work-item".to_owned(),
            };
            format!(
                "the back end moved private arrays into LDS, {each}; `-mllvm \
                 -disable-promote-alloca-to-lds` stops that, and `__launch_bounds__` shrinks it"
            )
        }
        Difference::More(size) => format!(
            "the IR accounts for {}, and the compiled kernel has {} more: the IR may be from \
             another build, or lack a file of the link",
            bytes(layout.bytes()),
            words::thousands(size)
        ),
        Difference::Less(size) => format!(
            "the IR accounts for {}, and the compiled kernel has {} fewer: later optimisation may \
             have removed a variable, or the IR is from another build",
            bytes(layout.bytes()),
            words::thousands(size)
        ),
    }
}

/// The flags that would name the variables of a binary's kernel.
pub(super) fn how_to_name_variables(object: &Object) -> Option<&'static str> {
    let has_debug_info = object.amdgpu()?.has_debug_info;
    Some(if object.has_given_ir() {
        "the IR given with `--ir` has no such kernel for this processor: add `-g -c -emit-llvm \
         --offload-device-only` to the command that compiles it"
    } else if has_debug_info {
        "the debug info does not settle which variables make up this size: compile again with `-g \
         -c -emit-llvm --offload-device-only` and pass the result with `--ir`"
    } else {
        "a binary keeps no variable names: build it with `-g`, or compile again with `-g -c \
         -emit-llvm --offload-device-only` and pass the result with `--ir`"
    })
}
