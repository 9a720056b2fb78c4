//! GPU processors and devices, their limits, and which code loads on which.

mod compute_unit;
mod error;
mod processor;
mod processor_table;
mod target_id;
mod triple;

pub use error::ParseError;
pub use processor::{DEFAULT_LDS_LIMIT, Processor};
pub use target_id::{Feature, Setting, TargetId};
pub use triple::{BundleEntryId, is_amdgpu_triple};
