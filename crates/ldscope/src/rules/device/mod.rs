//! Whether shipped code loads on a GPU.

mod bundle_table;
pub(super) mod code_object_too_new;
pub(super) mod missing_device_code;
mod other_vendor;
mod shadowed_archive;
pub(super) mod uneven_targets;
pub(super) mod unresolved_at_load;
