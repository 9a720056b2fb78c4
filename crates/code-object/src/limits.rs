//! Caps on what an input may ask of the readers, all well above real files.

/// Bytes of names read for each byte of an AMDGPU object. Real objects stay below 2.
pub(crate) const MAX_NAME_BYTES_PER_INPUT_BYTE: usize = 16;
