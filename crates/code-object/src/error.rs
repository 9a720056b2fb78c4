//! The error of every reader in this crate.

use std::borrow::Cow;

/// Why a code object could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}{}", offset.map(|at| format!(" (at byte {at})")).unwrap_or_default())]
pub struct ReadError {
    cause: Cow<'static, str>,
    offset: Option<u64>,
}

impl ReadError {
    /// An error that belongs to no single place.
    pub(crate) fn new(cause: impl Into<Cow<'static, str>>) -> Self {
        Self { cause: cause.into(), offset: None }
    }

    /// An error at `offset` bytes from the start of the input.
    #[cold]
    pub(crate) fn at(offset: usize, cause: impl Into<Cow<'static, str>>) -> Self {
        Self { offset: Some(offset as u64), ..Self::new(cause) }
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The place, in bytes from the start of the slice that was being read.
    pub fn offset(&self) -> Option<u64> {
        self.offset
    }
}
