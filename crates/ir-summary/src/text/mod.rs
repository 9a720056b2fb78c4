//! The text reader.

use bytes::Bytes;

use crate::{Module, Position, ReadError};

pub(crate) fn looks_like_ir(bytes: &[u8]) -> bool {
    bytes.starts_with(b"; ModuleID")
}

pub(crate) fn read(_: Bytes) -> Result<Module, ReadError> {
    let position = Position::Text { line: 1, column: 1 };
    Err(ReadError { cause: "text is not supported".into(), position })
}
