//! Caps on what a module may ask of the readers, each well above real files.

/// Scopes and call sites followed from one instruction.
pub(crate) const MAX_DEBUG_CHAIN: usize = 10_000;

/// How much of an IR type's syntax is shown.
pub(crate) const MAX_TYPE_SYNTAX_BYTES: usize = 1024;

/// How far into a text file its first entity is looked for, which leaves room for a long comment.
pub(crate) const MAX_PREAMBLE_BYTES: usize = 256 << 10;

/// How much is read of a text tuple such as a module flag or a `!callback`. Without this cap,
/// many users of one huge tuple would take quadratic time.
pub(crate) const MAX_TUPLE_BYTES: usize = 4096;

/// Pointers, arrays and qualifiers around a source type, and the dimensions of one array.
pub(crate) const MAX_DEBUG_TYPE_DEPTH: usize = 64;

/// Types looked at to find the members of one variable.
pub(crate) const MAX_MEMBER_TYPES: usize = 1024;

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

/// Operands of one bitcode record that are decoded together. One can cost a single bit of the file.
pub(crate) const MAX_RECORD_OPERANDS: u64 = 1 << 26;

/// Bits of a metadata node that is decoded. Those that matter have a few hundred, and one huge node
/// with many users would take quadratic time.
pub(crate) const MAX_NODE_BITS: u64 = 4096;

/// Entries in one `!callback` list.
pub(crate) const MAX_CALLBACKS: usize = 64;

/// How many times over the names of globals may cover the string table. LLVM's cover it once.
pub(crate) const MAX_NAME_OVERLAP: usize = 16;

/// How far a label is looked for where it touches the token before it, as in `i32-1:`.
pub(crate) const MAX_TOUCHING_LABEL_BYTES: usize = 256;
