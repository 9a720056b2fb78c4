//! Caps on what an input may make this crate do. The readers have their own.

/// Bytes taken from a pipe, which unlike a file must be held in memory.
pub(crate) const STREAM_BYTES: u64 = 512 << 20;

/// The largest source file that is read for a snippet.
pub(crate) const SOURCE_BYTES: u64 = 64 << 20;

/// The JSON beside a Triton kernel, which is about 1 KiB.
pub(crate) const TRITON_JSON_BYTES: usize = 1 << 20;

/// The bytes of a log that are held at a time. A longer line is searched in pieces.
pub(crate) const LOG_BLOCK_BYTES: u64 = 1 << 20;

/// The distinct errors of a log that are explained. Further ones are counted.
pub(crate) const LOG_ERRORS: usize = 100;

/// The places in one line of a log at which a message is tried, and the lines that it may span.
pub(crate) const LOG_TRIES: usize = 16;

/// Response files expanded for one command line.
pub(crate) const RESPONSE_FILES: usize = 1_000;

/// Bytes in all the response files of one command line.
pub(crate) const RESPONSE_BYTES: usize = 128 << 20;

/// Arguments of one command line, once expanded.
pub(crate) const ARGUMENTS: usize = 2_000_000;

/// The largest `ldscope.toml`.
pub(crate) const CONFIG_BYTES: usize = 1 << 20;

/// Mistakes reported of one `ldscope.toml`.
pub(crate) const CONFIG_MISTAKES: usize = 20;

/// The most of a launched command's standard error that is kept to be searched. All is passed on.
pub(crate) const TRANSCRIPT_BYTES: usize = 16 << 20;

/// A command line of ours that is longer goes into a response file.
pub(crate) const COMMAND_BYTES: usize = 30_000;

/// Functions kept of one call path: half from each end.
pub(crate) const PATH_FUNCTIONS: usize = 32;

/// Targets without an equal on the other side of a diff that are each tried against each.
pub(crate) const LOOSELY_MATCHED_TARGETS: usize = 256;

/// Variables whose every subset is tried against a kernel's measured size.
pub(crate) const DOUBTFUL_VARIABLES: usize = 10;

/// Undefined symbols of one linked object that are traced back to their kernels.
pub(crate) const TRACED_IMPORTS: usize = 100;

/// Search paths that are followed from one host file to its kpack archives.
pub(crate) const KPACK_SEARCH_PATHS: usize = 256;

/// Calls that are followed in one module to find the SLM that its ESIMD kernels reserve.
pub(crate) const ESIMD_CALLS: usize = 1 << 22;

/// The start of a text file that tells whether it is IR, which leaves room for a long comment.
pub(crate) const TEXT_START_BYTES: usize = 256 << 10;
