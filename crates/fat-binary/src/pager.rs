//! How a caller keeps very large contents out of memory.

use std::fmt::Debug;
use std::io::{self, Write};

use bytes::Bytes;

/// Holds decompressed bytes somewhere that is paged in on demand, such as a mapped file.
pub trait Pager: Debug + Sync {
    /// Keeps what `fill` writes. After an error the bytes are decompressed into memory instead.
    fn store(&self, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<Bytes>;

    /// Says that these bytes, stored or not, have been searched and may be paged out.
    fn release(&self, bytes: &[u8]);
}
