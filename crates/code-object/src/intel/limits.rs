//! Caps on what an Intel image may ask of the readers, all well above real files.

/// Bytes of a type's text, and of a struct's name within it. The rest is elided.
pub(super) const TYPE_TEXT: usize = 200;

/// Edges followed to find which kernels reach which variables, 64 kernels at a time.
pub(super) const REACH_STEPS: usize = 1 << 29;

/// Pairs of a kernel and one of its variables or arguments, in one SPIR-V module.
pub(super) const KERNEL_ITEMS: usize = 1 << 24;

/// Bytes of a name in debug info, which any number of variables may share. A longer one is dropped.
pub(super) const SOURCE_NAME: usize = 1024;

/// Constants of type `double` that are kept for one function.
pub(super) const FP64_LITERALS: usize = 8;
