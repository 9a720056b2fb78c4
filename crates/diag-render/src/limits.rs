//! Bounds on the work that one name or source line can cause.

/// The longest symbol that is demangled, and the longest name that demangling may give. A few
/// hundred bytes of substitutions can stand for gigabytes of text.
pub(crate) const NAME_BYTES: usize = 64 << 10;

/// How deep the C++ demangler may recurse on the caller's thread.
pub(crate) const SHALLOW_DEPTH: u32 = 24;

/// How deep it may recurse on a thread of its own, and the stack that it gets there.
pub(crate) const DEEP_DEPTH: u32 = 256;
pub(crate) const DEEP_STACK_BYTES: usize = 16 << 20;

/// How much of a source line is searched for the word to underline.
pub(crate) const WORD_SEARCH_BYTES: usize = 16 << 10;

/// How many source lines miette draws in one call. Its time grows with their square.
pub(crate) const DRAWN_ROWS: usize = 16;

/// How many input names with spaces are protected from wrapping, for each diagnostic.
pub(crate) const UNBROKEN_NAMES: usize = 64;

/// Results in one SARIF log. GitHub refuses a log that has more.
pub(crate) const SARIF_RESULTS: usize = 25_000;

/// The columns of a kernel's name at the end of a note for an editor.
pub(crate) const KERNEL_IN_NOTE: usize = 60;
