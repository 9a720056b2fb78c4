//! Bounds on the work that one name or source line can cause.

/// The longest symbol that is demangled, and the longest name that demangling may give. A few
/// hundred bytes of substitutions can stand for gigabytes of text.
pub(crate) const NAME_BYTES: usize = 64 << 10;

/// How deep the demangler may recurse. Much more could overflow a thread's stack.
pub(crate) const DEMANGLE_DEPTH: u32 = 96;

/// How many templates a symbol may hold that each double the demangler's time.
pub(crate) const AMBIGUOUS_TEMPLATES: usize = 6;

/// How much of a source line is searched for the word to underline.
pub(crate) const WORD_SEARCH_BYTES: usize = 16 << 10;

/// How many input names with spaces are protected from wrapping, for each diagnostic.
pub(crate) const UNBROKEN_NAMES: usize = 64;
