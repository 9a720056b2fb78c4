//! The messages whose cause no rule looks for. Each carries its own meaning and fix.

use crate::rule::{Family, Search, ToolchainMessage};

#[rustfmt::skip]
pub(super) const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::new("HIP", &["cannot create globalvar obj for symbol: {name}"])
        .meaning("the host asks for the variable {name}, which the code that was loaded does not hold")
        .fixed_by("define the variable in the device pass for every GPU, outside any `#if` on \
            `__HIP_DEVICE_COMPILE__` or the target, and rebuild")
        .searching(Search::Nowhere),
    ToolchainMessage::new("SYCL", &["no kernel named {name} was found"])
        .meaning("the host asks for {name}, which no device image holds")
        .fixed_by("link with `-fsycl` and the `-fsycl-targets` of the compile, and give the kernel \
            the same name in the host and device passes")
        .searching(Search::NearestName(Family::Intel)),
    ToolchainMessage::new("ggml", &["kernel {name} has no device code compatible with hip arch"])
        .meaning("{name} was compiled as a stub for this GPU, and the host chose it all the same")
        .fixed_by("build a ggml that knows this GPU, with its own target in `GPU_TARGETS` and no \
            HSA_OVERRIDE_GFX_VERSION, or turn off the feature that uses the kernel")
        .searching(Search::Nowhere),
    ToolchainMessage::new("Intel's driver", &[
        "requested work-group size ({work_items}) exceeds maximum value ({limit}) for the kernel \"{name}\"",
        "requested work-group size ({work_items}) exceeds maximum value ({limit})",
    ])
        .meaning("{name} is launched with {work_items} work-items in a group, and allows {limit}")
        .fixed_by("launch smaller work-groups, or compile the kernel for a larger sub-group size \
            or without the large register file")
        .searching(Search::BlockSize(Family::Intel)),
    ToolchainMessage::new("hipRTC", &["hiprtc_error_compilation"])
        .meaning("source that the program compiles as it runs did not build, and is in no file")
        .fixed_by("run it again with `AMD_COMGR_SAVE_TEMPS=1`, which leaves the source and its IR \
            in `comgr-*` under the temporary folder; then `ldscope check` the IR, or compile the \
            source under `ldscope run`")
        .searching(Search::Nowhere),
    ToolchainMessage::new("HIP", &["hostcall not supported"])
        .meaning("a kernel calls `printf` or `assert`, which need PCIe atomics, and this GPU has none")
        .fixed_by("build with `-DNDEBUG` and `-mprintf-kind=buffered`, or give the GPU a slot with \
            PCIe atomics, which a chipset or a virtual machine may not pass on")
        .searching(Search::Nowhere),
    ToolchainMessage::new("clang", &["invalid target id '{name}'"])
        .meaning("the compiler does not know the target {name}")
        .fixed_by("check the spelling and the features; if they are right, the compiler is older \
            than the GPU, so use a later one")
        .searching(Search::Nowhere),
    ToolchainMessage::new("LLVM", &["is only available on code object version {version} or better"])
        .meaning("a generic target needs code object version {version}, and the build asks for an earlier one")
        .fixed_by("compile with `-mcode-object-version=6`, which ROCm loads from 6.3, or name each \
            GPU in place of the generic target")
        .searching(Search::Nowhere),
];
