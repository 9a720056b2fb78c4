//! OpenCL's codes met when loading and launching kernels, with their names in older SYCL runtimes.

use super::causes::*;
use super::{Row, error, status};

#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    status(0, "CL_SUCCESS", "the call worked"),
    error(-1, "CL_DEVICE_NOT_FOUND",
        "the platform has no device of that type",
        &[NO_DRIVER])
        .alias("PI_ERROR_DEVICE_NOT_FOUND"),
    error(-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
        "a buffer or image could not be given memory",
        &[DEVICE_FULL])
        .alias("PI_ERROR_MEM_OBJECT_ALLOCATION_FAILURE"),
    error(-5, "CL_OUT_OF_RESOURCES",
        "the GPU lacks something that the launch needs, often local memory",
        &[SLM, REGISTERS, DEVICE_FULL, BAD_ACCESS])
        .alias("PI_ERROR_OUT_OF_RESOURCES"),
    error(-6, "CL_OUT_OF_HOST_MEMORY",
        "the runtime could not allocate memory on the host",
        &[HOST_FULL])
        .alias("PI_ERROR_OUT_OF_HOST_MEMORY"),
    error(-11, "CL_BUILD_PROGRAM_FAILURE",
        "the device code could not be compiled for this GPU",
        &[BUILD_LOG, SLM, OTHER_FAMILY])
        .alias("PI_ERROR_BUILD_PROGRAM_FAILURE"),
    error(-17, "CL_LINK_PROGRAM_FAILURE",
        "the device programs could not be linked to each other",
        &[IMPORT])
        .alias("PI_ERROR_LINK_PROGRAM_FAILURE"),
    error(-30, "CL_INVALID_VALUE",
        "an argument was rejected",
        &[BAD_VALUE])
        .alias("PI_ERROR_INVALID_VALUE"),
    error(-42, "CL_INVALID_BINARY",
        "the precompiled code does not suit this GPU",
        &[OTHER_FAMILY, DAMAGED])
        .alias("PI_ERROR_INVALID_BINARY"),
    error(-46, "CL_INVALID_KERNEL_NAME",
        "the program has no kernel of that name",
        &[KERNEL_NAME])
        .alias("PI_ERROR_INVALID_KERNEL_NAME"),
    error(-54, "CL_INVALID_WORK_GROUP_SIZE",
        "the kernel cannot run in work-groups of that size",
        &[GROUP_SIZE, REGISTERS])
        .alias("PI_ERROR_INVALID_WORK_GROUP_SIZE"),
];
