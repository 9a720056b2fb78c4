//! Caps on what a module may ask of the readers, each well above real files.

/// Scopes and call sites followed from one instruction.
pub(crate) const MAX_DEBUG_CHAIN: usize = 10_000;

/// Pointers, arrays and qualifiers around a source type, and the dimensions of one array.
pub(crate) const MAX_DEBUG_TYPE_DEPTH: usize = 64;
