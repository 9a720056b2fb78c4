//! What the user may choose about a check.

mod budget;
mod machine;
mod measure;
mod pattern;
mod pattern_set;
mod typed;

use std::str::FromStr;

use diag_render::Location;
use gpu_targets::{Device, Processor, Rocm, TargetId};
use lds_lowering_analysis::Strategy;

pub use self::budget::{Allowance, Budget};
pub(crate) use self::machine::{LocalGpu, NoGpu, OVERRIDE_VARIABLE};
pub(crate) use self::measure::Measure;
pub use self::pattern::Pattern;
pub(crate) use self::pattern::Spellings;
pub(crate) use self::pattern_set::{PatternSet, PatternSets, SpellingCache};
pub(crate) use self::typed::{
    DeviceList, ValueError, parse_block_size, parse_bytes, parse_code_object_version, parse_count,
    parse_devices, parse_llvm, parse_rocm, parse_strategy,
};

/// Stands for every warning in [`Options::levels`].
pub(crate) const ALL_WARNINGS: &str = "warnings";

/// The settings of a [`Checker`](crate::Checker). Each has a command-line flag or a key in
/// `ldscope.toml` of the same name.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The GPUs that the code must run on.
    pub devices: Vec<Device>,
    /// The target that IR is compiled for, in place of the one that it or its link names.
    pub mcpu: Option<TargetId>,
    /// The lowering strategy, in place of the link's or LLVM's default.
    pub strategy: Option<Strategy>,
    /// The LLVM release to predict; by default the input's producer, else the newest known.
    pub llvm: Option<u32>,
    /// What launches ask for. The last entry that names a kernel counts, else the last for all.
    pub dynamic_lds: Vec<DynamicLds>,
    /// The work-items that launches have in a block, picked for a kernel as `dynamic_lds` is.
    pub block_size: Vec<BlockSize>,
    /// Budgets of LDS bytes, dynamic ones included. A kernel's is picked as for `dynamic_lds`.
    pub max_lds: Vec<Budget>,
    /// Budgets of scratch bytes for each work-item.
    pub max_scratch: Vec<Budget>,
    /// Budgets of spilled registers.
    pub max_spills: Vec<Budget>,
    /// Budgets of the fewest waves for each SIMD.
    pub min_occupancy: Vec<Budget>,
    /// The kernels that may break a rule.
    pub allowances: Vec<Allowance>,
    /// Predict the SLM of Intel kernels under the device AddressSanitizer.
    pub device_asan: bool,
    /// The IR that the binaries were compiled from, as files or folders. It names their variables.
    pub ir: Vec<std::path::PathBuf>,
    /// Also check the shared libraries that the inputs load.
    pub with_libraries: bool,
    /// The newest code object version that the runtime can load.
    pub max_code_object_version: Option<u32>,
    /// Rule codes, or `warnings`, with the levels they are given. A later entry wins.
    pub levels: Vec<(String, Level)>,
    /// Pass over a named file that holds no GPU code, as one in a folder is.
    pub allow_no_gpu_code: bool,
    /// Print names whole, however long.
    pub full_names: bool,
    /// The processor that `HSA_OVERRIDE_GFX_VERSION` makes the runtime take each named GPU for.
    pub(crate) gfx_override: Option<Processor>,
    /// The variable's value, if it names no processor.
    pub(crate) bad_gfx_override: Option<String>,
    /// `native` is among the devices.
    pub(crate) wants_local_gpus: bool,
    /// The GPUs that `native` has added to the devices.
    pub(crate) local_gpus: Vec<LocalGpu>,
    /// The release that gave `max_code_object_version`.
    pub(crate) rocm: Option<Rocm>,
    /// Where `ldscope.toml` names each rule.
    pub(crate) rule_locations: Vec<(String, Location)>,
}

impl Options {
    /// The level that was last given to a rule, or to all warnings.
    pub(crate) fn level(&self, code: &str) -> Option<Level> {
        self.levels.iter().rfind(|(name, _)| name == code).map(|(_, level)| *level)
    }

    pub(crate) fn add_devices(&mut self, lists: Vec<DeviceList>) {
        self.wants_local_gpus |= lists.iter().any(|list| list.has_native);
        self.devices.extend(lists.into_iter().flat_map(|list| list.named));
    }

    /// Holds the code to what a release loads, unless a version has been given.
    pub(crate) fn set_rocm(&mut self, rocm: Option<Rocm>) {
        if self.max_code_object_version.is_none() {
            self.rocm = rocm;
            self.max_code_object_version = rocm.map(Rocm::newest_code_object_version);
        }
    }

    /// Adds this machine's GPUs to the devices, if `native` is among them.
    pub(crate) fn find_local_gpus(&mut self) -> Result<(), NoGpu> {
        if self.wants_local_gpus {
            self.local_gpus = machine::visible_gpus()?;
            self.devices.extend(self.local_gpus.iter().map(|gpu| gpu.device));
        }
        Ok(())
    }

    /// Takes `HSA_OVERRIDE_GFX_VERSION` from the environment.
    pub(crate) fn read_gfx_override(&mut self) {
        let value = machine::variable(OVERRIDE_VARIABLE);
        self.gfx_override = value.as_deref().and_then(machine::parse_override);
        self.bad_gfx_override = value.filter(|_| self.gfx_override.is_none());
    }

    /// The GPU of this machine that a device stands for; a card, if an integrated GPU does too.
    pub(crate) fn local_gpu(&self, device: Device) -> Option<&LocalGpu> {
        let gpus = self.local_gpus.iter().filter(|gpu| gpu.device == device);
        gpus.min_by_key(|gpu| gpu.real.is_integrated())
    }

    /// Takes from a configuration file whatever these options leave open.
    pub(crate) fn fall_back_on(&mut self, mut file: Self) {
        if self.devices.is_empty() && !self.wants_local_gpus {
            self.wants_local_gpus = file.wants_local_gpus;
            self.devices.append(&mut file.devices);
        }
        self.mcpu = self.mcpu.or(file.mcpu);
        self.strategy = self.strategy.or(file.strategy);
        self.llvm = self.llvm.or(file.llvm);
        self.device_asan |= file.device_asan;
        self.with_libraries |= file.with_libraries;
        if self.max_code_object_version.is_none() {
            (self.max_code_object_version, self.rocm) = (file.max_code_object_version, file.rocm);
        }
        // An entry for all kernels would otherwise lose to the file's patterns.
        if self.dynamic_lds.iter().all(|launch| launch.kernels.is_some()) {
            self.dynamic_lds.splice(..0, file.dynamic_lds.drain(..));
        }
        if self.block_size.iter().all(|launch| launch.kernels.is_some()) {
            self.block_size.splice(..0, file.block_size.drain(..));
        }
        for measure in Measure::ALL {
            let (own, from_file) = (measure.budgets_mut(self), measure.budgets_mut(&mut file));
            if own.iter().all(|budget| budget.kernels.is_some()) {
                own.splice(..0, from_file.drain(..));
            }
        }
        self.allowances.extend(file.allowances);
        self.levels.splice(..0, file.levels);
        self.rule_locations = file.rule_locations;
    }
}

/// What becomes of a rule's findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// They are dropped.
    Allow,
    /// They are warnings.
    Warn,
    /// They are errors.
    Deny,
}

/// The dynamic LDS that some kernels are launched with, written `[PATTERN=]BYTES`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DynamicLds {
    /// The kernels; `None` for all.
    pub kernels: Option<Pattern>,
    /// The bytes for each work-group.
    pub bytes: u64,
}

impl FromStr for DynamicLds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kernels, bytes) = Pattern::split_off(text);
        Ok(Self { kernels, bytes: parse_bytes(bytes).map_err(|error| error.to_string())? })
    }
}

/// The work-items in a block of some kernels' launches, written `[PATTERN=]N` or `16x16`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BlockSize {
    /// The kernels; `None` for all.
    pub kernels: Option<Pattern>,
    /// The block's dimensions, multiplied.
    pub work_items: u32,
}

impl FromStr for BlockSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kernels, size) = Pattern::split_off(text);
        Ok(Self { kernels, work_items: parse_block_size(size).map_err(|error| error.to_string())? })
    }
}
