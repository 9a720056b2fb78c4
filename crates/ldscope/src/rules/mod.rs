//! The rules: each is a file with its check, beside the text that explains it.

mod budget;
mod device;
mod input;
mod intel;
mod launch;
mod lds;
mod link;
mod overflow;

use crate::rule::Rule;

// The codes that commands treat in a way of their own.
pub(crate) const UNREADABLE_INPUT: &str = input::unreadable_input::RULE.code();
pub(crate) const UNDEFINED_SYMBOL: &str = link::undefined_device_symbol::RULE.code();
pub(crate) const MISSING_CODE: &str = device::missing_device_code::RULE.code();
pub(crate) const GFX_OVERRIDE: &str = device::gfx_override::RULE.code();
pub(crate) const TOO_NEW: &str = device::code_object_too_new::RULE.code();
pub(crate) const UNEVEN_TARGETS: &str = device::uneven_targets::RULE.code();
pub(crate) const OVER_LIMIT: &str = lds::over_limit::RULE.code();
pub(crate) const STACK_OVER_LIMIT: &str = launch::stack_over_limit::RULE.code();
pub(crate) const BLOCK_SIZE_OVER_LIMIT: &str = launch::block_size_over_limit::RULE.code();
pub(crate) const UNLINKED_CODE: &str = link::unlinked_device_code::RULE.code();
pub(crate) const MISSING_LIBRARY: &str = link::missing_device_library::RULE.code();
pub(crate) const AMBIGUOUS_KERNEL: &str = lds::ambiguous_kernel::RULE.code();
pub(crate) const OUTSIDE_KERNEL: &str = lds::outside_kernel::RULE.code();
pub(crate) const SANITIZER_OVERFLOW: &str = intel::sanitizer_overflow::RULE.code();
pub(crate) const UNSUPPORTED_FEATURE: &str = intel::unsupported_feature::RULE.code();
pub(crate) const OVER_BUDGET: &str = budget::over_budget::RULE.code();

/// Findings of equal severity are printed in this order.
const BUILT_IN: &[Rule] = &[
    input::unreadable_input::RULE,
    input::incomplete_analysis::RULE,
    input::unknown_rule::RULE,
    link::bitcode_too_new::RULE,
    link::missing_device_library::RULE,
    link::foreign_object::RULE,
    link::unknown_abi_version::RULE,
    link::abi_version_conflict::RULE,
    link::e_flags_conflict::RULE,
    link::mach_conflict::RULE,
    link::xnack_conflict::RULE,
    link::sramecc_conflict::RULE,
    link::generic_version_conflict::RULE,
    link::unlinked_device_code::RULE,
    link::undefined_device_symbol::RULE,
    device::missing_device_code::RULE,
    device::gfx_override::RULE,
    device::code_object_too_new::RULE,
    device::uneven_targets::RULE,
    device::kernel_name_mismatch::RULE,
    lds::over_limit::RULE,
    lds::ambiguous_kernel::RULE,
    lds::initializer::RULE,
    lds::address_in_initializer::RULE,
    lds::outside_kernel::RULE,
    lds::mixed_absolute::RULE,
    lds::anonymous_kernel::RULE,
    lds::invalid_ir::RULE,
    lds::indirect_call::RULE,
    lds::alias::RULE,
    launch::stack_over_limit::RULE,
    launch::block_size_over_limit::RULE,
    intel::unsupported_feature::RULE,
    intel::over_limit::RULE,
    intel::sanitizer_overflow::RULE,
    budget::over_budget::RULE,
    budget::unchecked_budget::RULE,
    budget::unmatched_pattern::RULE,
    budget::unused_allowance::RULE,
];

impl Rule {
    /// The rules that every [`Checker`](crate::Checker) starts with.
    pub fn built_in() -> &'static [Self] {
        BUILT_IN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_its_own_code_and_a_whole_explanation() {
        for (index, rule) in BUILT_IN.iter().enumerate() {
            assert!(
                BUILT_IN[..index].iter().all(|earlier| earlier.code() != rule.code()),
                "{}",
                rule.code()
            );
            assert!(rule.summary().ends_with('.'), "{}", rule.code());
            for heading in ["### Cause", "### Example", "### Fix"] {
                assert!(rule.explanation().contains(heading), "{} lacks {heading}", rule.code());
            }
        }
    }
}
