//! Bounds on the work that one name or source line can cause.

use std::time::Duration;

/// The longest symbol that is demangled, and the longest name that demangling may give. A few
/// hundred bytes of substitutions can stand for gigabytes of text.
pub(crate) const NAME_BYTES: usize = 64 << 10;

/// How deep the C++ demangler may recurse on the caller's thread. Its worst case is about two to
/// the power of this.
pub(crate) const SHALLOW_DEPTH: u32 = 24;

/// How deep it may recurse on a thread of its own, and the stack and time that it gets there. Real
/// symbols take under a millisecond.
pub(crate) const DEEP_DEPTH: u32 = 256;
pub(crate) const DEEP_STACK_BYTES: usize = 16 << 20;
pub(crate) const DEEP_DEADLINE: Duration = Duration::from_secs(1);

/// How many such threads may miss the deadline before deep symbols are left mangled.
pub(crate) const ABANDONED_THREADS: usize = 2;

/// How much of a source line is searched for the word to underline.
pub(crate) const WORD_SEARCH_BYTES: usize = 16 << 10;

/// How many input names with spaces are protected from wrapping, for each diagnostic.
pub(crate) const UNBROKEN_NAMES: usize = 64;
