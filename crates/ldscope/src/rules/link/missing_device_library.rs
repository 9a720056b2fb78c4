//! ROCm's device libraries are older than the compiler needs, or are not there.

use diag_render::Severity;

use crate::rule::{Rule, Search, ToolchainMessage};

/// The compile stops before it writes anything, so only the compiler's message shows this.
pub(crate) const RULE: Rule = Rule::new(
    "missing-device-library",
    Severity::Error,
    include_str!("missing_device_library.md"),
    |_| Vec::new(),
)
.explaining(MESSAGES);

#[rustfmt::skip]
const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::of_build("clang", &["cannot find rocm device library for abi version {version}"])
        .meaning("the build is for code object version {version}, which the installed device libraries lack")
        .fixed_by("compile with `-mcode-object-version={earlier_version}`, or {update_rocm}")
        .searching(Search::Nowhere),
    ToolchainMessage::of_build("clang", &["cannot find rocm device library for {name};"])
        .meaning("the installed device libraries are too old for {name}")
        .fixed_by("install the device libraries of a ROCm that supports {name}, and name their \
            folder with `--rocm-device-lib-path=`; no other flag helps")
        .searching(Search::Nowhere),
    ToolchainMessage::of_build("clang", &["cannot find rocm device library;"])
        .meaning("ROCm's device libraries were not found")
        .fixed_by("install `rocm-device-libs`, and name the folder of `ocml.bc` with \
            `--rocm-device-lib-path=`")
        .searching(Search::Nowhere),
    ToolchainMessage::of_build("lld", &["undefined symbol: __kmpc_target_init"])
        .meaning("OpenMP's runtime for the GPU is not in the link")
        .fixed_by("drop `-nogpulib`, and use a compiler whose OpenMP runtime was built for AMD GPUs")
        .searching(Search::Nowhere),
];
