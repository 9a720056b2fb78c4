//! `ze_result_t`, complete for version 1.17 of the specification.

use super::causes::*;
use super::{Row, error, status};
use crate::Cause;

#[rustfmt::skip]
pub(super) static ROWS: &[Row] = &[
    status(0, "ZE_RESULT_SUCCESS", "the call worked"),
    status(1, "ZE_RESULT_NOT_READY", "the event, fence or queue has not finished yet"),
    error(0x7000_0001, "ZE_RESULT_ERROR_DEVICE_LOST",
        "the GPU stopped answering, and its contexts are gone",
        &[BAD_ACCESS, HANG])
        .printed(&["device hung reset"]),
    error(0x7000_0002, "ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY",
        "the driver could not allocate memory on the host",
        &[HOST_FULL])
        .printed(&["insufficient host memory to satisfy", "l0 error insufficient host memory"]),
    error(0x7000_0003, "ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY",
        "some memory on the GPU ran out, which may be a work-group's shared local memory",
        &[SLM, ASAN, DEVICE_FULL, SCRATCH])
        .printed(&["insufficient device memory to satisfy", "l0 error insufficient device memory"]),
    error(0x7000_0004, "ZE_RESULT_ERROR_MODULE_BUILD_FAILURE",
        "the driver could not turn the module into code for this GPU",
        &[BUILD_LOG, SLM, OTHER_FAMILY, DAMAGED])
        .printed(&["error occurred when building module"]),
    error(0x7000_0005, "ZE_RESULT_ERROR_MODULE_LINK_FAILURE",
        "the modules could not be linked to each other",
        &[IMPORT])
        .printed(&["error occurred when linking modules"]),
    error(0x7000_0006, "ZE_RESULT_ERROR_DEVICE_REQUIRES_RESET",
        "the GPU is unusable until it is reset",
        &[Cause::new("an earlier hang or hardware fault left it wedged")])
        .printed(&["device requires a reset"]),
    error(0x7000_0007, "ZE_RESULT_ERROR_DEVICE_IN_LOW_POWER_STATE",
        "the GPU is asleep",
        &[Cause::new("power management suspended it while it was idle")])
        .printed(&["device currently in low power state"]),
    error(0x7001_0000, "ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS",
        "this user may not do that",
        &[Cause::new("management and metrics calls need root or an extra capability")])
        .printed(&["access denied due to permission level"]),
    error(0x7001_0001, "ZE_RESULT_ERROR_NOT_AVAILABLE",
        "the resource is taken or has gone",
        &[Cause::new("another process or tool holds it")])
        .printed(&["simultaneous access not allowed"]),
    error(0x7002_0000, "ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE",
        "the driver could not load something it relies on",
        &[Cause::new("the graphics compiler or the metrics library is not installed")])
        .printed(&["external required dependency is unavailable"]),
    status(0x7002_0001, "ZE_RESULT_WARNING_DROPPED_DATA", "the call worked, but some samples were lost"),
    error(0x7800_0001, "ZE_RESULT_ERROR_UNINITIALIZED",
        "no driver is ready to take the call",
        &[Cause::new("zeInit was not called, or found no GPU"), NO_DRIVER])
        .printed(&["l0 error driver is not initialized", "validation driver is not initialized"]),
    error(0x7800_0002, "ZE_RESULT_ERROR_UNSUPPORTED_VERSION",
        "the driver does not speak the version asked for",
        &[OLD_DRIVER])
        .printed(&["error code for unsupported versions"]),
    error(0x7800_0003, "ZE_RESULT_ERROR_UNSUPPORTED_FEATURE",
        "this driver or GPU cannot do what was asked",
        &[OLD_DRIVER, Cause::new("the hardware lacks the feature")])
        .printed(&["error code for unsupported features"]),
    error(0x7800_0004, "ZE_RESULT_ERROR_INVALID_ARGUMENT",
        "the driver rejected an argument without saying which",
        &[BAD_VALUE, SLM])
        .printed(&["error code for invalid arguments"]),
    error(0x7800_0005, "ZE_RESULT_ERROR_INVALID_NULL_HANDLE",
        "a handle was null",
        &[EARLIER])
        .printed(&["handle argument is not valid"]),
    error(0x7800_0006, "ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE",
        "the GPU is still working with the object",
        &[Cause::new("it was destroyed or reset before its work was waited for")])
        .printed(&["handle still in use by device"]),
    error(0x7800_0007, "ZE_RESULT_ERROR_INVALID_NULL_POINTER",
        "a required pointer was null",
        &[Cause::new("a descriptor, an output or a module's input is missing")])
        .printed(&["pointer argument may not be nullptr"]),
    error(0x7800_0008, "ZE_RESULT_ERROR_INVALID_SIZE",
        "a size makes no sense for the call",
        &[Cause::new("a buffer or module is empty, or a count overflowed")])
        .printed(&["l0 error size argument is invalid", "validation size argument is invalid"]),
    error(0x7800_0009, "ZE_RESULT_ERROR_UNSUPPORTED_SIZE",
        "a size is beyond what the GPU takes",
        &[Cause::new("one allocation is empty, or is above the device's maximum, often 4 GiB")])
        .printed(&["size argument is not supported by the device"]),
    error(0x7800_000a, "ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT",
        "the GPU cannot give that alignment",
        &[Cause::new("it is not a power of two, or is too large")])
        .printed(&["alignment argument is not supported"]),
    error(0x7800_000b, "ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT",
        "an event or fence cannot be used here",
        &[Cause::new("it was destroyed, or belongs to another queue or context")])
        .printed(&["synchronization object in invalid state"]),
    error(0x7800_000c, "ZE_RESULT_ERROR_INVALID_ENUMERATION",
        "a flag or enum has a value that does not exist",
        &[Cause::new("a descriptor was not initialised"), OLD_DRIVER])
        .printed(&["enumerator argument is not valid"]),
    error(0x7800_000d, "ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION",
        "a flag or enum has a value that this GPU does not offer",
        &[Cause::new("the hardware lacks that mode")])
        .printed(&["enumerator argument is not supported"]),
    error(0x7800_000e, "ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT",
        "the GPU cannot hold images of that format",
        &[Cause::new("the hardware lacks that layout, or has no image units")])
        .printed(&["image format is not supported by the device"]),
    error(0x7800_000f, "ZE_RESULT_ERROR_INVALID_NATIVE_BINARY",
        "the precompiled module does not suit this GPU",
        &[OTHER_FAMILY, DAMAGED, OLD_DRIVER])
        .printed(&["native binary is not supported"]),
    error(0x7800_0010, "ZE_RESULT_ERROR_INVALID_GLOBAL_NAME",
        "the module has no variable of that name",
        &[Cause::new("the name lacks its mangling, or the variable was not exported")])
        .printed(&["global variable is not found in the module"]),
    error(0x7800_0011, "ZE_RESULT_ERROR_INVALID_KERNEL_NAME",
        "the module has no kernel of that name",
        &[KERNEL_NAME])
        .printed(&["kernel name is not found in the module"]),
    error(0x7800_0012, "ZE_RESULT_ERROR_INVALID_FUNCTION_NAME",
        "the module has no function of that name",
        &[Cause::new("the name lacks its mangling, or the function was inlined and not exported")])
        .printed(&["function name is not found in the module"]),
    error(0x7800_0013, "ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION",
        "the kernel cannot run in work-groups of that shape",
        &[GROUP_SIZE, REGISTERS])
        .printed(&["group size dimension is not valid"]),
    error(0x7800_0014, "ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION",
        "the launch cannot have that overall size",
        &[Cause::new("a dimension is zero or has too many groups")])
        .printed(&["global width dimension is not valid"]),
    error(0x7800_0015, "ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX",
        "the kernel has no argument at that position",
        &[Cause::new("the host code was written for another version of the kernel")])
        .printed(&["kernel argument index is not valid"]),
    error(0x7800_0016, "ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE",
        "an argument has a different size from the kernel's parameter",
        &[ARGUMENT_SIZE])
        .printed(&["kernel argument size does not match"]),
    error(0x7800_0017, "ZE_RESULT_ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE",
        "the kernel cannot take that setting",
        &[Cause::new("the value is out of range for this kernel or GPU")])
        .printed(&["value of kernel attribute is not valid"]),
    error(0x7800_0018, "ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED",
        "the module still has unresolved imports",
        &[IMPORT, Cause::new("zeModuleDynamicLink was not called")])
        .printed(&["module with imports needs to be linked"]),
    error(0x7800_0019, "ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE",
        "the command list does not suit the queue",
        &[Cause::new("they were made for different engine groups, or the list is immediate")])
        .printed(&["command list type does not match"]),
    error(0x7800_001a, "ZE_RESULT_ERROR_OVERLAPPING_REGIONS",
        "a copy's source and destination share bytes",
        &[Cause::new("data was moved within one buffer without a temporary")])
        .printed(&["do not support overlapping regions"]),
    status(0x7800_001b, "ZE_RESULT_WARNING_ACTION_REQUIRED", "the change takes effect only after a further step, such as a reset"),
    error(0x7800_001c, "ZE_RESULT_ERROR_INVALID_KERNEL_HANDLE",
        "the kernel cannot be used in this call",
        &[Cause::new("it was destroyed, or was not among those declared for a mutable command")]),
    status(0x7800_001d, "ZE_RESULT_EXT_RTAS_BUILD_RETRY", "the ray-tracing structure needs a larger buffer; build it again"),
    status(0x7800_001e, "ZE_RESULT_EXT_RTAS_BUILD_DEFERRED", "the ray-tracing structure will be built when the parallel operation is joined"),
    error(0x7800_001f, "ZE_RESULT_EXT_ERROR_OPERANDS_INCOMPATIBLE",
        "the two ray-tracing formats do not go together",
        &[RTAS]),
    error(0x7800_0020, "ZE_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED",
        "the GPU has started in a recovery mode and runs nothing",
        &[Cause::new("its firmware failed to load and must be flashed again")]),
    error(0x7800_0021, "ZE_RESULT_ERROR_ADDRESS_NOT_FOUND",
        "the address lies in no allocation that the driver knows",
        &[Cause::new("the memory was freed, or belongs to another context")]),
    status(0x7800_0022, "ZE_RESULT_QUERY_TRUE", "the answer to the query is yes"),
    status(0x7800_0023, "ZE_RESULT_QUERY_FALSE", "the answer to the query is no"),
    error(0x7800_0024, "ZE_RESULT_ERROR_INVALID_GRAPH",
        "the graph cannot be used",
        &[Cause::new("its capture failed or was never ended")]),
    error(0x7800_0025, "ZE_RESULT_ERROR_GRAPH_CAPTURE_UNSUPPORTED",
        "that operation cannot be recorded in a graph",
        &[Cause::new("the host waited on or queried a command list during its capture")]),
    error(0x7800_0026, "ZE_RESULT_ERROR_GRAPH_CAPTURE_INVALIDATED",
        "the capture has been abandoned",
        &[Cause::new("an earlier call failed during it")]),
    error(0x7800_0027, "ZE_RESULT_ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT",
        "the call would tie two separate captures together",
        &[Cause::new("one capture waits on an event of another")]),
    error(0x7800_0028, "ZE_RESULT_ERROR_COMMAND_LIST_NOT_CAPTURING",
        "the command list is not recording a graph",
        &[CAPTURE]),
    error(0x7800_0029, "ZE_RESULT_ERROR_GRAPH_UNJOINED_FORKS",
        "the capture ended with a branch still open",
        &[CAPTURE]),
    error(0x7800_002a, "ZE_RESULT_ERROR_GRAPH_INTERNAL_EVENT",
        "the event belongs to a graph and means nothing outside it",
        &[Cause::new("an event recorded during capture was used from the host or another list")]),
    error(0x7ff0_0001, "ZE_RESULT_EXP_ERROR_DEVICE_IS_NOT_VERTEX",
        "the device has no place in the fabric's topology",
        &[Cause::new("it has no fabric links")])
        .printed(&["not represented by a fabric vertex"]),
    error(0x7ff0_0002, "ZE_RESULT_EXP_ERROR_VERTEX_IS_NOT_DEVICE",
        "that point of the fabric is not a GPU",
        &[Cause::new("it is a switch")])
        .printed(&["fabric vertex does not represent a device"]),
    error(0x7ff0_0003, "ZE_RESULT_EXP_ERROR_REMOTE_DEVICE",
        "that point of the fabric is a GPU out of this process's reach",
        &[Cause::new("it is in another machine")])
        .printed(&["fabric vertex represents a remote device"]),
    error(0x7ff0_0004, "ZE_RESULT_EXP_ERROR_OPERANDS_INCOMPATIBLE",
        "the two ray-tracing formats do not go together (experimental interface)",
        &[RTAS]),
    status(0x7ff0_0005, "ZE_RESULT_EXP_RTAS_BUILD_RETRY", "the ray-tracing structure needs a larger buffer; build it again (experimental interface)"),
    status(0x7ff0_0006, "ZE_RESULT_EXP_RTAS_BUILD_DEFERRED", "the ray-tracing structure will be built when the parallel operation is joined (experimental interface)"),
    error(0x7fff_fffe, "ZE_RESULT_ERROR_UNKNOWN",
        "the call failed and the driver does not say why",
        &[DRIVER_LOG])
        .printed(&["l0 error unknown or internal error"]),
    status(0x7fff_ffff, "ZE_RESULT_FORCE_UINT32", "not a result: it only fixes the enum's width, so seeing it suggests a variable that was never set"),
];
