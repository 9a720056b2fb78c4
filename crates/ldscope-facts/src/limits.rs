//! Caps on what an input may make this crate do. The readers have their own.

/// Bytes taken from a pipe, which unlike a file must be held in memory.
pub(crate) const STREAM_BYTES: u64 = 512 << 20;

/// The JSON beside a Triton kernel, which is about 1 KiB.
pub(crate) const TRITON_JSON_BYTES: usize = 1 << 20;

/// Response files expanded for one command line.
pub(crate) const RESPONSE_FILES: usize = 1_000;

/// Bytes in all the response files of one command line.
pub(crate) const RESPONSE_BYTES: usize = 128 << 20;

/// Arguments of one command line, once expanded.
pub(crate) const ARGUMENTS: usize = 2_000_000;

/// Functions kept of one call path: half from each end.
pub(crate) const PATH_FUNCTIONS: usize = 32;

/// Variables whose every subset is tried against a kernel's measured size.
pub(crate) const DOUBTFUL_VARIABLES: usize = 10;

/// Variables that are each left out in turn, where they are too many for that.
pub(crate) const SINGLY_TRIED_VARIABLES: usize = 100;

/// Undefined symbols of one linked object that are traced back to their kernels.
pub(crate) const TRACED_IMPORTS: usize = 100;

/// Search paths that are followed from one host file to its kpack archives.
pub(crate) const KPACK_SEARCH_PATHS: usize = 256;

/// Calls that are followed in one module to find the SLM that its ESIMD kernels reserve.
pub(crate) const ESIMD_CALLS: usize = 1 << 22;

/// The start of a text file that tells whether it is IR, which leaves room for a long comment.
pub(crate) const TEXT_START_BYTES: usize = 256 << 10;

/// Functions that compute with `double` whose call paths are worked out for one kernel.
pub(crate) const FP64_USES: usize = 64;

/// The names of libraries and the search paths in one file's dynamic segment.
pub(crate) const DYNAMIC_STRING_BYTES: usize = 256 << 10;

/// Paths that are tried for all the libraries of one input.
pub(crate) const LIBRARY_PATHS_TRIED: usize = 100_000;

/// A library's path once its tokens are replaced: Linux's `PATH_MAX`.
pub(crate) const LIBRARY_PATH_BYTES: usize = 4096;

/// The launch stubs of one host file that match no kernel and are looked into.
pub(crate) const UNMATCHED_STUBS: usize = 64;

/// The largest arrays that are named of one kernel's stack.
pub(crate) const STACK_ARRAYS: usize = 64;

/// A stack variable of up to this size is not named.
pub(crate) const SCALAR_BYTES: u64 = 8;

/// The objects without `-fgpu-rdc` that are kept for each undefined symbol.
pub(crate) const HOST_OBJECTS: usize = 16;

/// Inferred layouts that are remembered for the next kernel with the same candidates.
pub(crate) const REMEMBERED_FRAMES: usize = 4096;
