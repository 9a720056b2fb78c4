//! Causes that several codes share.

use crate::{Cause, Fault};

pub(super) const SLM: Cause = Cause::new("a kernel needs more shared local memory (SLM) than the device has, its local arguments included").tested_by("ldscope check --device DEVICE --dynamic-lds BYTES BINARY").of_kind(Fault::SharedMemory);
pub(super) const ASAN: Cause =
    Cause::new("the device AddressSanitizer's red zones push a kernel over the SLM limit")
        .tested_by("ldscope check --device DEVICE --device-asan BINARY")
        .of_kind(Fault::SharedMemory);
pub(super) const LDS: Cause = Cause::new(
    "a kernel's static and dynamic shared memory (LDS) together exceed what the device has",
)
.tested_by("ldscope check --device DEVICE --dynamic-lds BYTES BINARY")
.of_kind(Fault::SharedMemory);
pub(super) const NO_CODE: Cause = Cause::new("the binary holds no code for this GPU, or only code that needs another xnack or sramecc setting").tested_by("ldscope check --device DEVICE BINARY").of_kind(Fault::NoCodeForDevice);
pub(super) const OTHER_FAMILY: Cause =
    Cause::new("the binary was compiled ahead of time for another GPU family")
        .tested_by("ldscope check --device DEVICE BINARY")
        .of_kind(Fault::NoCodeForDevice);
pub(super) const TOO_NEW: Cause =
    Cause::new("the code object version is newer than the installed runtime reads")
        .tested_by("ldscope check --max-code-object-version VERSION BINARY")
        .of_kind(Fault::BadCodeObject);
pub(super) const DAMAGED: Cause =
    Cause::new("the binary is cut short or damaged, or is not GPU code")
        .tested_by("ldscope check BINARY")
        .of_kind(Fault::BadCodeObject);
pub(super) const UNDEFINED: Cause =
    Cause::new("device code uses a function or variable that nothing defines")
        .tested_by("ldscope check BINARY")
        .of_kind(Fault::UndefinedSymbol);
pub(super) const SCRATCH: Cause = Cause::new("a kernel's private arrays or spills need more scratch memory than can be set aside for all its threads").tested_by("ldscope report BINARY").of_kind(Fault::ScratchOrRegisters);
pub(super) const REGISTERS: Cause = Cause::REGISTERS;
pub(super) const STACK: Cause =
    Cause::new("a kernel with recursion or indirect calls outgrew its stack")
        .tested_by("ldscope report BINARY")
        .of_kind(Fault::ScratchOrRegisters);
pub(super) const KERNEL_NAME: Cause = Cause::new(
    "the name is misspelt or lacks its C++ mangling, or the kernel is in another binary",
)
.tested_by("ldscope report BINARY");
pub(super) const GROUP_SIZE: Cause = Cause::new(
    "the work-group is larger than the device or the kernel allows, or is not the size the kernel requires",
);
pub(super) const DEVICE_FULL: Cause =
    Cause::new("buffers, of this process or another, have filled the device");
pub(super) const HOST_FULL: Cause = Cause::new(
    "the machine is out of memory, or the process has reached a limit on mapped or pinned memory",
);
pub(super) const BAD_ACCESS: Cause =
    Cause::new("a kernel used an index out of range, freed memory, or a host pointer");
pub(super) const HANG: Cause = Cause::new(
    "a kernel ran past the watchdog, perhaps at a barrier that not every work-item reaches",
);
pub(super) const BUILD_LOG: Cause = Cause::new(
    "the source or SPIR-V uses something the device lacks, such as double precision; the build log says what",
);
pub(super) const IMPORT: Cause =
    Cause::new("a module imports a function or variable that no module in the link exports");
pub(super) const OLD_DRIVER: Cause =
    Cause::new("the driver is older than the headers or libraries that the program was built with");
pub(super) const NO_DRIVER: Cause = Cause::new(
    "the GPU's driver is not loaded, or the user may not open its device files (the render group)",
);
pub(super) const EARLIER: Cause =
    Cause::new("an earlier call failed to create the object, and its result went unchecked");
pub(super) const ARGUMENT_SIZE: Cause = Cause::new(
    "the host and the kernel disagree on an argument's type or on the order of arguments",
);
pub(super) const BAD_VALUE: Cause =
    Cause::new("a pointer is null, a size is zero, or a structure was not initialised");
pub(super) const DRIVER_LOG: Cause = Cause::new(
    "the driver met something it has no code for; its debug output and the kernel's log may say more",
);
pub(super) const CAPTURE: Cause =
    Cause::new("the calls that begin, fork, join and end a graph capture are out of order");
pub(super) const RTAS: Cause =
    Cause::new("the acceleration structure was built by another driver or for another device");
pub(super) const OVERRIDE: Cause = Cause::OVERRIDE;
pub(super) const OTHER_GPU: Cause = Cause::OTHER_GPU;
