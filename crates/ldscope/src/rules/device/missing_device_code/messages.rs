//! What runtimes and libraries print when they have no code for a GPU.

use crate::rule::{Family, Search, ToolchainMessage};

const AMD: Search = Search::MissingCode(Family::Amd);

#[rustfmt::skip]
pub(super) const MESSAGES: &[ToolchainMessage] = &[
    ToolchainMessage::new("hipBLASLt", &[
        "blaslt error: cannot read {*}tensilelibrary",
        "blaslt error: could not load {*}tensilelibrary",
    ]).meaning("its folder of kernels has none for this GPU").searching(AMD),
    ToolchainMessage::new("rocBLAS", &[
        "tensilelibrary{*} for gpu arch",
        "rocblas error: cannot read {*}tensilelibrary",
    ]).meaning("its folder of kernels has none for this GPU").searching(AMD),
    ToolchainMessage::new("HIP", &[
        "cannot find co in the bundle {name} for isa",
    ]).meaning("{name} holds no code for this GPU").searching(AMD),
    ToolchainMessage::new("HIP", &[
        "no compatible code objects found for",
        "cannot find co in the bundle",
        "missing co for these isas",
    ]).meaning("a program or library holds no code for this GPU").searching(AMD),
    ToolchainMessage::new("HIP", &[
        "kpack_load_code_object failed",
    ]).meaning("a library's kpack archive for this GPU is not installed, or lacks its code").searching(AMD),
    ToolchainMessage::new("ROCr's loader", &[
        "isa ({name}) is not supported by the agent",
    ]).meaning("code for {name} does not load on this GPU").searching(AMD),
    ToolchainMessage::new("Intel's driver", &[
        "couldn't find matching binary in ar archive",
        "unhandled target device",
    ]).meaning("the binary was compiled ahead of time for other GPUs").searching(Search::MissingCode(Family::Intel)),
];
