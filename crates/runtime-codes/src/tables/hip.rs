//! `hipError_t`: the codes met when loading and launching kernels.

use super::causes::*;
use super::{Row, error, status};
use crate::{Cause, Fault};

const KPACK: Cause = Cause::new("the kpack archive that holds this GPU's code is not installed")
    .tested_by("ldscope check --device DEVICE BINARY")
    .of_kind(Fault::NoCodeForDevice);

#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    status(0, "hipSuccess", "the call worked"),
    error(1, "hipErrorInvalidValue",
        "an argument was rejected; at a launch, that may be the shared memory size",
        &[LDS, Cause::new("the block is larger than the device's maximum"),
          Cause::new("the grid is not a multiple of the block, for a kernel that needs uniform work-groups"), BAD_VALUE])
        .printed(&["hip error invalid argument"]),
    error(2, "hipErrorOutOfMemory",
        "an allocation failed; up to ROCm 6.2, that may be a launch's shared memory",
        &[DEVICE_FULL, SCRATCH, LDS])
        .alias("hipErrorMemoryAllocation")
        .printed(&["hip error out of memory", "hip out of memory"]),
    error(3, "hipErrorNotInitialized",
        "the runtime could not start",
        &[NO_DRIVER, Cause::new("the process forked after it first used HIP")])
        .alias("hipErrorInitializationError")
        .printed(&["hip error initialization error"]),
    error(9, "hipErrorInvalidConfiguration",
        "the launch has an impossible grid or block",
        &[Cause::new("a dimension is zero"), GROUP_SIZE])
        .printed(&["invalid configuration argument"]),
    error(13, "hipErrorInvalidSymbol",
        "the runtime knows no device variable at that address",
        &[Cause::new("the argument is not a __device__ or __constant__ variable"), NO_CODE])
        .printed(&["invalid device symbol"]),
    error(35, "hipErrorInsufficientDriver",
        "the driver is too old for this runtime",
        &[OLD_DRIVER])
        .printed(&["driver version is insufficient for runtime version"]),
    error(98, "hipErrorInvalidDeviceFunction",
        "the kernel has no code that runs on this GPU",
        &[NO_CODE, OVERRIDE, OTHER_GPU, TOO_NEW, Cause::new("the pointer launched is not that of a kernel")])
        .printed(&["invalid device function"]),
    error(100, "hipErrorNoDevice",
        "the runtime sees no GPU",
        &[NO_DRIVER, Cause::new("HIP_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES hides every GPU")])
        .printed(&["no hip capable device"]),
    error(101, "hipErrorInvalidDevice",
        "there is no GPU with that number",
        &[Cause::new("the number counts GPUs that HIP_VISIBLE_DEVICES hides")])
        .printed(&["invalid device ordinal"]),
    error(200, "hipErrorInvalidImage",
        "the runtime cannot use the code object",
        &[NO_CODE, OVERRIDE, OTHER_GPU, KPACK, TOO_NEW, DAMAGED])
        .printed(&["device kernel image is invalid"]),
    error(209, "hipErrorNoBinaryForGpu",
        "none of the binary's code objects loads on this GPU",
        &[NO_CODE, OVERRIDE, OTHER_GPU, TOO_NEW, UNDEFINED])
        .printed(&["no kernel image is available", "unable to find code object for all current devices"]),
    error(218, "hipErrorInvalidKernelFile",
        "the module does not parse as device code",
        &[DAMAGED, TOO_NEW, NO_CODE])
        .printed(&["invalid kernel file"]),
    error(300, "hipErrorInvalidSource",
        "the device source or IR was rejected; it prints the same words as hipErrorInvalidImage",
        &[Cause::new("it does not compile at run time; the build log says why")]),
    error(301, "hipErrorFileNotFound",
        "the module's file could not be opened",
        &[Cause::new("the path is wrong, or is relative to another folder")])
        .printed(&["hip error file not found"]),
    error(302, "hipErrorSharedObjectSymbolNotFound",
        "a symbol could not be resolved while loading device code",
        &[UNDEFINED, NO_CODE])
        .printed(&["shared object symbol not found"]),
    error(303, "hipErrorSharedObjectInitFailed",
        "the code object could not be loaded on the GPU",
        &[NO_CODE, UNDEFINED, TOO_NEW])
        .printed(&["shared object initialization failed"]),
    error(401, "hipErrorIllegalState",
        "the launch was refused as it was being queued",
        &[Cause::new("the kernel calls printf or assert, whose hostcalls need PCIe atomics, and this slot or virtual machine has none"),
          Cause::new("a kernel's stack is over the device's maximum").tested_by("ldscope report BINARY").of_kind(Fault::ScratchOrRegisters),
          Cause::new("a kernel's static shared memory (LDS) is over the device's limit").tested_by("ldscope check --device DEVICE BINARY").of_kind(Fault::SharedMemory)])
        .printed(&["operation cannot be performed in the present state"]),
    error(500, "hipErrorNotFound",
        "the module has no kernel or variable of that name",
        &[KERNEL_NAME, NO_CODE])
        .printed(&["named symbol not found"]),
    status(600, "hipErrorNotReady", "the stream or event has not finished yet"),
    error(700, "hipErrorIllegalAddress",
        "a kernel touched memory that it does not own",
        &[BAD_ACCESS, STACK])
        .printed(&["illegal memory access was encountered"]),
    error(701, "hipErrorLaunchOutOfResources",
        "the launch was refused; unlike CUDA, HIP does not say this of registers, LDS or scratch",
        &[Cause::new("an argument buffer was given to a kernel that takes no arguments")])
        .printed(&["too many resources requested for launch"]),
    error(702, "hipErrorLaunchTimeOut",
        "a kernel was stopped for taking too long",
        &[HANG])
        .printed(&["launch timed out and was terminated"]),
    error(710, "hipErrorAssert",
        "an assertion failed in a kernel",
        &[Cause::new("the kernel's output has the file, line and condition")])
        .printed(&["device side assert triggered"]),
    error(719, "hipErrorLaunchFailure",
        "a kernel could not start, or died as it ran",
        &[BAD_ACCESS, Cause::LAUNCH_BOUNDS, STACK])
        .printed(&["unspecified launch failure"]),
    error(720, "hipErrorCooperativeLaunchTooLarge",
        "the blocks of a cooperative launch do not all fit on the GPU at once",
        &[Cause::new("the grid is larger than the kernel's occupancy allows"), REGISTERS])
        .printed(&["too many blocks in cooperative launch"]),
    error(801, "hipErrorNotSupported",
        "this GPU or platform cannot do what was asked",
        &[Cause::new("the hardware lacks the feature"), OLD_DRIVER])
        .printed(&["hip error operation not supported"]),
    error(999, "hipErrorUnknown",
        "the call failed and the runtime does not say why",
        &[DRIVER_LOG])
        .printed(&["hip error unknown error"]),
];
