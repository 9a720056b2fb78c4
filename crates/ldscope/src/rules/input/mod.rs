//! Rules about the inputs themselves.

pub(super) mod incomplete_analysis;
pub(super) mod unknown_rule;
pub(super) mod unreadable_input;
