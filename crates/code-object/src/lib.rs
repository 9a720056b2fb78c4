//! Kernels and their resources from GPU code objects.

pub mod amdgpu;
mod error;
mod limits;

pub use error::ReadError;
