//! One module for each format of code: what is kept of it, and what it tells of a kernel.

mod amdgpu;
mod amdgpu_stack;
mod call_depth;
mod features;
mod import;
mod inference;
mod inferred_frame;
mod intel;
mod ir;
mod ir_source;
mod ir_stack;
mod ir_types;
mod slm;
mod spir;

pub use self::amdgpu::Amdgpu;
pub(crate) use self::amdgpu::FetchBytes;
pub use self::features::{Fp64Use, MissingFeature};
pub use self::import::Import;
pub(crate) use self::intel::{Intel, IntelImage};
pub use self::ir::Ir;
pub(crate) use self::ir::{IrSettings, newest_producer, target_of};
pub use self::slm::Slm;
