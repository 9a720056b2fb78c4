//! Rules about LDS.

mod launched;
mod lowering_problem;

pub(super) mod address_in_initializer;
pub(super) mod alias;
pub(super) mod ambiguous_kernel;
pub(super) mod anonymous_kernel;
pub(super) mod indirect_call;
pub(super) mod initializer;
pub(super) mod invalid_ir;
mod make_it_fit;
pub(super) mod mixed_absolute;
pub(super) mod outside_kernel;
pub(super) mod over_limit;
