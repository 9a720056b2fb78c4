//! Rules about the limits of an AMD kernel other than LDS.

pub(super) mod block_size_over_limit;
pub(super) mod stack_over_limit;
