//! Caps on what a log, a configuration file or a command may make this crate do.

/// The largest source file that is read for a snippet.
pub(crate) const SOURCE_BYTES: u64 = 64 << 20;

/// The bytes of a log that are held at a time. A longer line is searched in pieces.
pub(crate) const LOG_BLOCK_BYTES: u64 = 1 << 20;

/// The distinct errors of a log that are explained. Further ones are counted.
pub(crate) const LOG_ERRORS: usize = 100;

/// The places in one line of a log at which a message is tried.
pub(crate) const LOG_TRIES: usize = 16;

/// The distinct lines of a log that are searched for a product's name.
pub(crate) const LOG_PRODUCT_LINES: usize = 64;

/// The GPUs, and the shipped targets, that are kept of a log.
pub(crate) const LOG_TARGETS: usize = 64;

/// The lines that one wrapped message may span.
pub(crate) const WRAPPED_LINES: usize = 256;

/// What is read of the kernel's description of one GPU, which is a page at most.
pub(crate) const SYSFS_BYTES: u64 = 64 << 10;

/// The largest `ldscope.toml`.
pub(crate) const CONFIG_BYTES: usize = 1 << 20;

/// Mistakes reported of one `ldscope.toml`.
pub(crate) const CONFIG_MISTAKES: usize = 20;

/// The most of a launched command's standard error that is kept to be searched. All is passed on.
pub(crate) const TRANSCRIPT_BYTES: usize = 16 << 20;

/// A command line of ours that is longer goes into a response file.
pub(crate) const COMMAND_BYTES: usize = 30_000;

/// Targets without an equal on the other side of a diff that are each tried against each.
pub(crate) const LOOSELY_MATCHED_TARGETS: usize = 256;

/// The most of a launched command's standard input that is kept, to compile it again.
pub(crate) const INPUT_BYTES: u64 = 512 << 20;

/// A log up to this size is searched line by line, and a longer one is sieved first.
pub(crate) const UNSIEVED_LOG_BYTES: usize = 64 << 10;

/// The memory that each thread may spend on the states of a log's sieve.
pub(crate) const SIEVE_BYTES: usize = 16 << 20;
