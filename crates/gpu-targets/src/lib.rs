//! GPU processors and devices, their limits, and which code loads on which.
//!
//! | question | start at |
//! |---|---|
//! | What was this code built for? | [`TargetId`], [`IntelFamily`] |
//! | How much shared memory may a kernel use? | [`Processor::lds_limit`], [`Device::shared_memory_limit`] |
//! | Will it load on this GPU? | [`Code::load_on`], [`select`] |
//! | How many waves run at once? | [`KernelResources::occupancy`] |
//!
//! ```
//! use gpu_targets::{Code, Device, select};
//!
//! let device: Device = "Instinct MI250X".parse()?;
//! assert_eq!(device.to_string(), "MI250X (gfx90a)");
//! assert_eq!(device.shared_memory_limit(), 65_536);
//!
//! let bundle = [Code::new("gfx90a:xnack-".parse()?), Code::new("gfx1030".parse()?)];
//! let selection = select(device.amd().unwrap(), &bundle);
//! assert_eq!(selection.chosen, [0]);
//! assert_eq!(selection.missing[0].to_string(), "gfx90a:xnack+");
//! # Ok::<(), gpu_targets::ParseError>(())
//! ```

mod compute_unit;
mod device;
mod error;
mod gfx_version;
mod intel;
mod intel_chip;
mod loader;
mod occupancy;
mod other_name_table;
mod processor;
mod processor_table;
mod product;
mod product_table;
mod rocm;
mod target_id;
mod triple;

pub use device::{Device, Gpu};
pub use error::ParseError;
pub use intel::{IntelFamily, IpVersion};
pub use loader::{Code, Load, Match, Mismatch, Selection, select};
pub use occupancy::{KernelResources, Limiter, MAX_WORKGROUP_SIZE, NextWave, Occupancy};
pub use processor::{DEFAULT_LDS_LIMIT, Processor};
pub use rocm::Rocm;
pub use target_id::{Feature, Setting, TargetId};
pub use triple::is_amdgpu_triple;
