//! Rules about the shared local memory (SLM) and the optional features of Intel GPUs.

mod advice;

pub(super) mod over_limit;
pub(super) mod sanitizer_overflow;
pub(super) mod unsupported_feature;
