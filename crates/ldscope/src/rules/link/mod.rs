//! Rules about what a device link puts together.

mod conflict_group;
mod unresolved_at_load;

pub(super) mod abi_version_conflict;
pub(super) mod bitcode_too_new;
pub(super) mod e_flags_conflict;
pub(super) mod foreign_object;
pub(super) mod generic_version_conflict;
pub(super) mod mach_conflict;
pub(super) mod missing_device_library;
pub(super) mod sramecc_conflict;
pub(super) mod undefined_device_symbol;
pub(super) mod unknown_abi_version;
pub(super) mod unlinked_device_code;
pub(super) mod xnack_conflict;
