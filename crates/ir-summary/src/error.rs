//! Why a module could not be read, and where.

use std::fmt;

/// The input is damaged, or is not LLVM IR.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause} {}", match position {
    Position::Offset(_) => format!("(at {position})"),
    Position::Text { .. } => format!("at {position}"),
})]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub cause: String,
    /// Where reading stopped.
    pub position: Position,
}

/// A place in the module's own bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// A byte offset into bitcode.
    Offset(u64),
    /// A place in text.
    Text {
        /// Counts from 1.
        line: u32,
        /// Counts bytes from 1.
        column: u32,
    },
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Offset(offset) => write!(f, "byte {offset}"),
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
        }
    }
}
