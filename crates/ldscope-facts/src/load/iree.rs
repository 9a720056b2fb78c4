//! Joins the exports of an IREE executable with the kernels of its code objects.

use fat_binary::{Export, Runtime, Step};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Content, Found, Image};
use crate::model::{Kernel, Launch, Unreadable};

/// An export whose kernel is not in its code object.
#[derive(Debug, thiserror::Error)]
#[error("exports[{}] is `{}`, which its code object lacks", .0.ordinal, .0.kernel)]
pub(super) struct MissingKernel(Export);

/// Marks the exported kernels of a code object, which must have them all.
pub(super) fn add_exports(kernels: &mut [Kernel], exports: &[Export]) -> Result<(), MissingKernel> {
    check_exports(kernels.iter().map(|kernel| &kernel.symbol[..]), exports)?;
    mark_exports(kernels, exports);
    Ok(())
}

/// Keeps the exports with SPIR-V, whose kernels are made only when it is analysed.
pub(super) fn with_exports(found: Found, exports: &[Export]) -> Found {
    let Found::Image(image) = found else { return found };
    let Content::Intel(spirv) = &image.content else { return Found::Image(image) };
    match check_exports(spirv.module.kernels.iter().map(|kernel| kernel.name.as_bytes()), exports) {
        Ok(()) => Found::Image(Image { exports: exports.to_vec(), ..image }),
        Err(cause) => Found::Unreadable(Unreadable::new(image.origin, cause)),
    }
}

fn check_exports<'a>(
    kernels: impl Iterator<Item = &'a [u8]>,
    exports: &[Export],
) -> Result<(), MissingKernel> {
    if exports.is_empty() {
        return Ok(());
    }
    let kernels: FxHashSet<_> = kernels.collect();
    let missing = exports.iter().find(|export| !kernels.contains(export.kernel.as_bytes()));
    missing.map_or(Ok(()), |export| Err(MissingKernel(export.clone())))
}

/// Gives each exported kernel its ordinal and dynamic size. Of several exports of one kernel, the
/// one that asks for most counts.
pub(super) fn mark_exports(kernels: &mut [Kernel], exports: &[Export]) {
    if exports.is_empty() {
        return;
    }
    let mut by_symbol: FxHashMap<_, _> =
        kernels.iter_mut().map(|kernel| (kernel.symbol.clone(), kernel)).collect();
    for Export { ordinal, kernel: name, dynamic_shared_bytes, block_size, .. } in exports {
        let Some(kernel) = by_symbol.get_mut(name.as_bytes()) else { continue };
        let bytes = u64::from(*dynamic_shared_bytes);
        if kernel.launch.is_none() || bytes > kernel.dynamic_bytes {
            kernel.dynamic_bytes = bytes;
            let size = block_size.map(|sides| sides.into_iter().fold(1, u32::saturating_mul));
            kernel.block_size = size.filter(|&size| size > 0).or(kernel.block_size);
            kernel.launch = Some(Box::new(Launch::Iree { ordinal: *ordinal }));
        }
    }
}

/// A module loads all of its code objects for a GPU, where a bundle offers a choice of one. So
/// the second code object for each target goes to a second bundle, and so on.
pub(super) fn split_into_bundles(found: &mut [Found]) {
    let module_of = |item: &Found| match item {
        Found::Image(image) if image.origin.inner.runtime() == Some(Runtime::Iree) => {
            image.bundle.clone()
        }
        _ => None,
    };
    for module in found.chunk_by_mut(|a, b| module_of(a).is_some() && module_of(a) == module_of(b))
    {
        if module.len() == 1 {
            continue;
        }
        let mut counts: FxHashMap<_, usize> = FxHashMap::default();
        for item in &mut *module {
            if let Found::Image(image) = item
                && let (Content::Amdgpu(binary, _), Some(bundle)) = (&image.content, &image.bundle)
            {
                let count = counts.entry(binary.header.target()).or_default();
                *count += 1;
                if *count > 1 {
                    image.bundle = Some(bundle.join(Step::Bundle { number: *count }));
                }
            }
        }
        module.sort_by_key(|item| match module_of(item).as_ref().and_then(|o| o.steps().last()) {
            Some(Step::Bundle { number }) => *number,
            _ => 1,
        });
    }
}
