//! The work of the commands other than `check` and `link`, apart from their flags and streams.

pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod extract;
pub(crate) mod launcher;
pub(crate) mod report;
pub(crate) mod support;
mod toolchain_text;
