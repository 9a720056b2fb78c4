//! Caps on what an input may ask of the readers, all well above real files.

/// Bytes of names read for each byte of an AMDGPU object.
pub(crate) const MAX_NAME_BYTES_PER_INPUT_BYTE: usize = 16;

/// The size of one decompressed debug section.
pub(crate) const MAX_DECOMPRESSED_DEBUG_BYTES: u64 = 1 << 30;

/// How many times larger a debug section may get when decompressed.
pub(crate) const MAX_DEBUG_COMPRESSION_RATIO: u64 = 1024;

/// Attributes and bytes of text read for each byte of debug info.
pub(crate) const MAX_DEBUG_WORK_PER_BYTE: usize = 32;

/// Entries followed from an instance of a function to its declaration. LLVM needs 3.
pub(crate) const MAX_DEBUG_ORIGIN_CHAIN: usize = 8;

/// Nesting of types in debug info. What lies deeper is taken to have no known size.
pub(crate) const MAX_DEBUG_TYPE_DEPTH: usize = 128;

/// Instances of a template that are each offered a variable whose function is not recorded.
pub(crate) const MAX_POSSIBLE_OWNERS: usize = 16;

/// Levels of nesting in YAML metadata. Real files have five.
pub(crate) const MAX_YAML_DEPTH: usize = 64;

/// Inlined functions named on the way to one stack variable.
pub(crate) const MAX_INLINED: usize = 16;

/// Members kept of one struct or union.
pub(crate) const MAX_MEMBERS: usize = 8;

/// Lists of arguments that a kernel's own is compared with before it is decoded.
pub(crate) const RECENT_ARGUMENT_LISTS: usize = 16;

/// Abbreviation codes from this one on have no plan kept for them.
pub(crate) const MAX_DEBUG_PLANS: u64 = 1024;
