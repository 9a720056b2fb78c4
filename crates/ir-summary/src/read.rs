//! The way in: tell the two forms of IR apart, and read either.

use bytes::Bytes;

use crate::{Module, ReadError, bitcode, text};

/// The two forms of LLVM IR.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A `.bc` file, with or without the wrapper header.
    Bitcode,
    /// A `.ll` file.
    Text,
}

/// Tells from their start whether `bytes` are LLVM IR, and in which form.
pub fn detect(bytes: &[u8]) -> Option<Format> {
    if bitcode::has_magic(bytes) {
        Some(Format::Bitcode)
    } else {
        text::looks_like_ir(bytes).then_some(Format::Text)
    }
}

/// Summarises a module. Whatever is not bitcode is read as text.
///
/// The module keeps `bytes`, to look up source lines later.
///
/// # Errors
///
/// If the input is damaged, cut short, or not LLVM IR.
pub fn read(bytes: Bytes) -> Result<Module, ReadError> {
    if bitcode::has_magic(&bytes) { bitcode::read(bytes) } else { text::read(bytes) }
}
