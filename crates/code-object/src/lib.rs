//! Kernels and their resources from GPU code objects.

pub mod amdgpu;
mod error;
pub mod intel;
mod limits;

pub use error::ReadError;
