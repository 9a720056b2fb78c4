//! Kernels and their resources from GPU code objects.

mod error;
mod limits;

pub use error::ReadError;
