//! The bitcode reader.

use bytes::Bytes;

use crate::{Module, Position, ReadError};

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b")
}

pub(crate) fn read(_: Bytes) -> Result<Module, ReadError> {
    Err(ReadError { cause: "bitcode is not supported".into(), position: Position::Offset(0) })
}
