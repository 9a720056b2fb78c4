//! Caps on what a module may ask of the readers, each well above real files.

/// Scopes and call sites followed from one instruction.
pub(crate) const MAX_DEBUG_CHAIN: usize = 10_000;

/// Pointers, arrays and qualifiers around a source type, and the dimensions of one array.
pub(crate) const MAX_DEBUG_TYPE_DEPTH: usize = 64;

/// Fields in one bitcode abbreviation. LLVM's longest has about a dozen.
pub(crate) const MAX_ABBREVIATION_FIELDS: u64 = 128;

/// Steps through shared constants that any module may take. Without a cap, many users of one huge
/// constant would take quadratic time and memory.
pub(crate) const BASE_CONSTANT_STEPS: u64 = 1 << 26;

/// Further steps through constants for each byte of a module.
pub(crate) const CONSTANT_STEPS_PER_BYTE: u64 = 8;

/// The longest `zeroinitializer` that is spelt out as bytes.
pub(crate) const MAX_ZERO_BYTES: u64 = 1 << 24;

/// Different unknown records reported for one function of a bitcode file, or outside functions.
pub(crate) const MAX_GAP_CAUSES: usize = 16;

/// Constant casts around a callee. LLVM folds a cast of a cast, so real files have at most two.
pub(crate) const MAX_CAST_CHAIN: usize = 16;
