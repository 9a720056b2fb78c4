//! Whether shipped code loads on a GPU.

mod bundle_table;
pub(super) mod code_object_too_new;
pub(super) mod gfx_override;
pub(super) mod kernel_name_mismatch;
pub(super) mod missing_device_code;
pub(super) mod uneven_targets;
