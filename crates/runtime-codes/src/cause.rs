//! Why a call may have failed.

/// A kind of fault that can be found by reading a binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// A kernel needs more LDS or SLM than the device has.
    SharedMemory,
    /// Nothing was compiled for the device.
    NoCodeForDevice,
    /// A code object is damaged, or too new for the runtime.
    BadCodeObject,
    /// Device code uses a symbol that nothing defines.
    UndefinedSymbol,
    /// A kernel needs too much scratch memory or too many registers.
    ScratchOrRegisters,
}

/// One possible reason for a result code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    text: &'static str,
    fault: Option<Fault>,
    command: Option<&'static str>,
}

impl Cause {
    /// The one cause of the kind [`Fault::ScratchOrRegisters`] that is about registers.
    pub const REGISTERS: Self =
        Self::new("a kernel uses too many registers for a work-group of this size")
            .tested_by("ldscope report --kernel KERNEL BINARY")
            .of_kind(Fault::ScratchOrRegisters);

    /// A cause of the kind [`Fault::NoCodeForDevice`] that code for the device leaves open.
    pub const OVERRIDE: Self = Self::new(
        "HSA_OVERRIDE_GFX_VERSION makes the runtime take the GPU for another processor, whose \
         code is missing or does not suit it",
    )
    .tested_by("ldscope check --device DEVICE BINARY")
    .of_kind(Fault::NoCodeForDevice);

    /// The cause of the kind [`Fault::NoCodeForDevice`] that lies with a GPU not in use.
    pub const OTHER_GPU: Self = Self::new(
        "another visible GPU, such as an integrated one, has no code: hide it with \
         HIP_VISIBLE_DEVICES",
    )
    .tested_by("ldscope check --device native BINARY")
    .of_kind(Fault::NoCodeForDevice);

    /// A launch with more work-items than the kernel was compiled for.
    pub const LAUNCH_BOUNDS: Self =
        Self::new("the block is larger than the kernel's __launch_bounds__")
            .tested_by("ldscope check --block-size N BINARY");

    /// A dispatch packet that asks for more LDS than its kernel needs.
    pub const DISPATCH_PACKET: Self = Self::new(
        "the dispatch packet's group_segment_size is wrong, and may be uninitialised if the \
         failure comes and goes: set it to the kernel's own size plus any dynamic LDS",
    )
    .tested_by("ldscope report BINARY");

    /// A cause that no binary shows.
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, fault: None, command: None }
    }

    pub(crate) const fn tested_by(self, command: &'static str) -> Self {
        Self { command: Some(command), ..self }
    }

    pub(crate) const fn of_kind(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    /// The reason, as a clause with no full stop.
    pub fn text(self) -> &'static str {
        self.text
    }

    /// The kind of fault in a binary that it is, if any.
    pub fn fault(self) -> Option<Fault> {
        self.fault
    }

    /// The ldscope command that tests it, if one does. Words in capitals are for the user to fill in.
    pub fn command(self) -> Option<&'static str> {
        self.command
    }
}
