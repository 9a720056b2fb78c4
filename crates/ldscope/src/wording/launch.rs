//! What to say of a kernel that IREE or Triton launches.

use ldscope_facts::{Kernel, Launch, Variant};

/// What tells the kernel from its namesakes: `exports[3]`, or `variant FB3M…, num_stages=3, …`.
pub(crate) fn launch_text(kernel: &Kernel) -> Option<String> {
    match kernel.launch()? {
        Launch::Iree { ordinal } => Some(format!("exports[{ordinal}]")),
        Launch::Triton(variant) => {
            let Variant { folder, num_stages, num_warps, .. } = variant.as_ref()?;
            let settings = [("num_stages", num_stages), ("num_warps", num_warps)];
            let settings =
                settings.iter().filter_map(|(name, n)| Some(format!(", {name}={}", (**n)?)));
            Some(format!("variant {folder}{}", settings.collect::<String>()))
        }
    }
}

/// A kernel's name as given, followed by its [`launch_text`] if it has one.
pub(crate) fn with_launch(name: String, kernel: &Kernel) -> String {
    match launch_text(kernel) {
        Some(launch) => format!("{name} ({launch})"),
        None => name,
    }
}
