//! What the user may choose about a check.

use std::str::FromStr;

use gpu_targets::{Device, TargetId};
use lds_lowering_analysis::Strategy;

use crate::config::Input;
use crate::typed::parse_bytes;
use crate::{Allowance, Budget, Pattern};

/// The oldest LLVM release whose IR is read.
const OLDEST_LLVM: u32 = 14;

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
    /// The newest code object version that the runtime can load.
    pub max_code_object_version: Option<u32>,
    /// Rule codes, or `warnings`, with the levels they are given. A later entry wins.
    pub levels: Vec<(String, Level)>,
    /// Pass over a named file that holds no GPU code, as one in a folder is.
    pub allow_no_gpu_code: bool,
    /// Print names whole, however long.
    pub full_names: bool,
    /// What `ldscope.toml` lists.
    pub(crate) inputs: Vec<Input>,
    /// The run is given all of the project's kernels, so a pattern that matches none is stale.
    pub(crate) is_whole_project: bool,
    /// The command that wrote the IR left it to link-time optimisation.
    pub(crate) awaits_lto: bool,
    /// The run sees one step of a build, and other steps may make the code for other GPUs.
    pub(crate) is_one_step: bool,
}

impl Options {
    /// For one step of a build, which sees too little of a project to say that a setting is of no
    /// use, or that a vendor's code is missing.
    pub(crate) fn for_one_step(mut self) -> Self {
        let rules = ["unchecked-budget", "unmatched-pattern", "unused-allowance"];
        self.levels.extend(rules.map(|code| (code.to_owned(), Level::Allow)));
        Self { is_one_step: true, ..self }
    }

    /// Takes from a configuration file whatever these options leave open.
    pub(crate) fn fall_back_on(&mut self, file: Self) {
        if self.devices.is_empty() {
            self.devices = file.devices;
        }
        self.mcpu = self.mcpu.or(file.mcpu);
        self.strategy = self.strategy.or(file.strategy);
        self.llvm = self.llvm.or(file.llvm);
        self.device_asan |= file.device_asan;
        self.max_code_object_version =
            self.max_code_object_version.or(file.max_code_object_version);
        // An entry for all kernels would otherwise lose to the file's patterns.
        if self.dynamic_lds.iter().all(|launch| launch.kernels.is_some()) {
            self.dynamic_lds.splice(..0, file.dynamic_lds);
        }
        for (own, from_file) in [
            (&mut self.max_lds, file.max_lds),
            (&mut self.max_scratch, file.max_scratch),
            (&mut self.max_spills, file.max_spills),
            (&mut self.min_occupancy, file.min_occupancy),
        ] {
            if own.iter().all(|budget| budget.kernels.is_some()) {
                own.splice(..0, from_file);
            }
        }
        self.allowances.extend(file.allowances);
        self.levels.splice(..0, file.levels);
        self.inputs = file.inputs;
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
        let (kernels, bytes) = split_pattern(text);
        Ok(Self { kernels, bytes: parse_bytes(bytes)? })
    }
}

/// Splits `[PATTERN=]VALUE`.
pub(crate) fn split_pattern(text: &str) -> (Option<Pattern>, &str) {
    text.rsplit_once('=').map_or((None, text), |(name, value)| (Some(Pattern::new(name)), value))
}

pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not a count such as 0 or 4"))
}

pub(crate) fn parse_llvm(text: &str) -> Result<u32, String> {
    let release = text.parse().ok().filter(|release| *release >= OLDEST_LLVM);
    release.ok_or_else(|| format!("`{text}` is not a major release of LLVM from {OLDEST_LLVM} on"))
}

/// Reads a code object version.
pub(crate) fn parse_code_object_version(text: &str) -> Result<u32, String> {
    let version =
        text.parse().ok().filter(|version| version >= elf_flags::CODE_OBJECT_VERSIONS.start());
    version.ok_or_else(|| format!("`{text}` is not a code object version such as 4, 5 or 6"))
}

/// Reads a value of LLVM's `-amdgpu-lower-module-lds-strategy`.
pub(crate) fn parse_strategy(text: &str) -> Result<Strategy, String> {
    match text {
        "hybrid" => Ok(Strategy::Hybrid),
        "module" => Ok(Strategy::Module),
        "table" => Ok(Strategy::Table),
        "kernel" => Ok(Strategy::Kernel),
        _ => Err("the strategies are hybrid, module, table and kernel".to_owned()),
    }
}
