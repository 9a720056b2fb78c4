//! Kernels and their resources from GPU code objects.
//!
//! [`amdgpu`] reads AMD's ELF objects and [`intel`] reads Intel's binaries and SPIR-V. Both take
//! the bytes of one object, already out of any container, and report damage as a [`ReadError`].
//!
//! ```
//! use code_object::{ReadError, amdgpu};
//!
//! fn largest_lds(object: &[u8]) -> Result<Option<u64>, ReadError> {
//!     Ok(amdgpu::read(object)?.kernels.iter().map(|kernel| kernel.lds_bytes).max())
//! }
//!
//! let error = largest_lds(b"\x7fELF\x02\x01").unwrap_err();
//! assert_eq!(error.to_string(), "the ELF header is cut short (at byte 6)");
//! ```

pub mod amdgpu;
mod error;
pub mod intel;
mod limits;
mod yaml;

pub use error::ReadError;
