//! AMDGPU ELF code objects.
//!
//! [`read`] is the fast path, and touches little but the metadata notes.

mod descriptor;
mod elf;
mod kernels;
mod metadata;
mod metadata_v2;
mod msgpack;
mod segments;

pub use kernels::{CodeObject, Kernel, read};
