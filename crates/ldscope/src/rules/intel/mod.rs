//! Rules about the shared local memory (SLM) of Intel GPUs.

mod advice;

pub(super) mod over_limit;
pub(super) mod sanitizer_overflow;
