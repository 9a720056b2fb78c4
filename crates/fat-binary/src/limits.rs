//! The caps past which a container is refused, with a [`Damage`](crate::Damage) that says so.

/// Steps in an [`Origin`](crate::Origin). An image in a library in a wheel takes four.
pub(crate) const MAX_DEPTH: usize = 16;

/// Decompressed bytes of one member, bundle or image.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 8 << 30;

/// Decompressed bytes that any input may expand to, however small it is.
pub(crate) const BASE_EXPANSION_BYTES: u64 = 1 << 30;

/// Further decompressed bytes allowed for each byte of input, over all levels of nesting.
pub(crate) const MAX_EXPANSION_RATIO: u64 = 2048;

/// Members, entries, sections or exports of one container.
pub(crate) const MAX_PARTS: usize = 1 << 20;

/// Bytes in the name of a member, entry or export.
pub(crate) const MAX_NAME_BYTES: usize = 4096;

/// Bytes in all the names of one container, whose records can share one long name.
pub(crate) const MAX_TOTAL_NAME_BYTES: usize = 128 << 20;

/// Sections of one host file that hold or describe device code.
pub(crate) const MAX_DEVICE_SECTIONS: usize = 4096;

/// Damaged bundles in one file, after which the search for sound ones ends.
pub(crate) const MAX_DAMAGED_BUNDLES: usize = 16;

/// What each part is charged against the expansion cap, so that it bounds their total count too.
pub(crate) const PART_COST_BYTES: u64 = 2048;

/// Images in one host file's data that start well and are not whole, after which the search ends.
pub(crate) const MAX_FALSE_STARTS: usize = 256;

/// Bytes in the headers of one tar member, long names and extended attributes included.
pub(crate) const MAX_TAR_HEADER_BYTES: u64 = 1 << 20;

/// Bytes of tar members that are gathered before they are opened, in parallel, and freed.
pub(crate) const TAR_BATCH_BYTES: u64 = 64 << 20;

/// The memory that the decoder of a compressed tar may ask for, as a power of two.
pub(crate) const MAX_WINDOW_LOG: u32 = 30;

/// The size from which a zip member goes to the caller's [`Pager`](crate::Pager), if it has one.
pub(crate) const PAGED_BYTES: u64 = 64 << 20;

/// Bytes that are read or searched before a pager is told that it may drop them.
pub(crate) const RELEASED_BYTES: usize = 4 << 20;
