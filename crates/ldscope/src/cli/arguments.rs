//! The flags that all commands share.

use std::num::NonZeroUsize;

use clap::{ArgMatches, Args, ColorChoice, FromArgMatches};
use gpu_targets::{Rocm, TargetId};
use lds_lowering_analysis::Strategy;

use crate::check::Format;
use crate::options::{
    ALL_WARNINGS, BlockSize, Budget, DeviceList, DynamicLds, Level, Measure, Options,
    parse_code_object_version, parse_devices, parse_llvm, parse_rocm, parse_strategy,
};
use crate::rule::Rule;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    /// How to print; LDSCOPE_FORMAT sets the default
    #[arg(long, global = true, value_enum, default_value_t = default_format())]
    pub(super) format: Format,
    /// When to use colour; `auto` honours NO_COLOR and pipes
    #[arg(long, global = true, value_name = "WHEN", default_value_t)]
    pub(super) color: ColorChoice,
    /// Print errors and warnings only, so nothing when all is well
    #[arg(long, global = true)]
    pub(super) quiet: bool,
}

/// A value that names no format is passed over, since refusing it would stop a build under `run`.
fn default_format() -> Format {
    let chosen = std::env::var("LDSCOPE_FORMAT").unwrap_or_default();
    clap::ValueEnum::from_str(chosen.trim(), true).unwrap_or_default()
}

#[derive(Args)]
#[command(next_help_heading = "Analysis")]
pub(super) struct AnalysisFlags {
    /// A GPU that the code must run on: `native` for this machine's, gfx942:xnack-, MI300X, "RX 7900 XTX" (repeatable, or a
    /// list)
    #[arg(long = "device", global = true, value_name = "GPU", value_parser = parse_devices)]
    devices: Vec<DeviceList>,
    /// Compile IR for this processor, whatever it names itself
    #[arg(long, global = true, value_name = "TARGET")]
    mcpu: Option<TargetId>,
    /// LLVM's LDS lowering strategy: hybrid, module, table or kernel [default: LLVM's own]
    #[arg(long, global = true, value_parser = parse_strategy)]
    strategy: Option<Strategy>,
    /// The LLVM release to predict [default: the input's producer, else the newest]
    #[arg(long, global = true, value_name = "MAJOR", value_parser = parse_llvm)]
    llvm: Option<u32>,
    /// The dynamic LDS that launches ask for, of all kernels or those that match (repeatable)
    #[arg(long, global = true, value_name = "[PATTERN=]BYTES")]
    dynamic_lds: Vec<DynamicLds>,
    /// The work-items in a block of a launch, as 256 or 16x16 (repeatable) [default: the size with the best occupancy]
    #[arg(long, global = true, value_name = "[PATTERN=]N")]
    block_size: Vec<BlockSize>,
    /// Fail if a kernel needs more LDS than this, static and dynamic (repeatable)
    #[arg(long, global = true, value_name = "[PATTERN=]BYTES")]
    max_lds: Vec<Budget>,
    /// Fail if a kernel needs more scratch than this for each work-item (repeatable)
    #[arg(long, global = true, value_name = "[PATTERN=]BYTES")]
    max_scratch: Vec<Budget>,
    /// Fail if a kernel spills more registers than this (repeatable)
    #[arg(long, global = true, value_name = "[PATTERN=]N")]
    #[arg(value_parser = |text: &str| Budget::parse(Measure::Spills, text))]
    max_spills: Vec<Budget>,
    /// Fail if a kernel has fewer waves for each SIMD than this (repeatable)
    #[arg(long, global = true, value_name = "[PATTERN=]N")]
    #[arg(value_parser = |text: &str| Budget::parse(Measure::Occupancy, text))]
    min_occupancy: Vec<Budget>,
    /// Predict the SLM of Intel kernels under the device AddressSanitizer
    #[arg(long, global = true)]
    device_asan: bool,
    /// The IR that the binaries were compiled from, to name their variables (repeatable)
    #[arg(long, global = true, value_name = "PATH")]
    ir: Vec<std::path::PathBuf>,
    /// Also open the shared libraries that an input loads; `support` and `explain` always do
    #[arg(long, global = true)]
    with_libraries: bool,
    /// The release of ROCm that must load the code, such as 6.2
    #[arg(long, global = true, value_name = "VERSION", value_parser = parse_rocm)]
    #[arg(conflicts_with = "max_code_object_version")]
    rocm: Option<Rocm>,
    /// The newest code object version that the runtime can load
    #[arg(long, global = true, value_name = "N", value_parser = parse_code_object_version)]
    max_code_object_version: Option<u32>,
    #[command(flatten)]
    levels: Levels,
    /// Accept a file that holds no GPU code; a damaged one is still an error
    #[arg(long, global = true)]
    allow_no_gpu_code: bool,
    /// Do not shorten long names, call paths and lists
    #[arg(long, global = true)]
    full_names: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
}

impl AnalysisFlags {
    pub(super) fn into_options(self) -> Options {
        let mut options = Options {
            mcpu: self.mcpu,
            strategy: self.strategy,
            llvm: self.llvm,
            dynamic_lds: self.dynamic_lds,
            block_size: self.block_size,
            max_lds: self.max_lds,
            max_scratch: self.max_scratch,
            max_spills: self.max_spills,
            min_occupancy: self.min_occupancy,
            device_asan: self.device_asan,
            ir: self.ir,
            with_libraries: self.with_libraries,
            max_code_object_version: self.max_code_object_version,
            levels: self.levels.0,
            allow_no_gpu_code: self.allow_no_gpu_code,
            full_names: self.full_names,
            ..Options::default()
        };
        options.add_devices(self.devices);
        options.set_rocm(self.rocm);
        options.read_gfx_override();
        options
    }
}

/// `-A`, `-W` and `-D` in the order given, which the derived parser would lose.
struct Levels(Vec<(String, Level)>);

const LEVEL_FLAGS: [(&str, char, Level, &str); 3] = [
    ("allow", 'A', Level::Allow, "Turn a rule off"),
    ("warn", 'W', Level::Warn, "Make a rule's findings warnings"),
    ("deny", 'D', Level::Deny, "Make a rule's findings, or all `warnings`, errors"),
];

impl Args for Levels {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(LEVEL_FLAGS.map(|(name, letter, _, help)| {
            let flag = clap::Arg::new(name).long(name).short(letter).help(help).global(true);
            flag.value_name("CODE").action(clap::ArgAction::Append)
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Levels {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for (name, _, level, _) in LEVEL_FLAGS {
            let codes = matches.get_many::<String>(name).into_iter().flatten();
            given.extend(
                matches
                    .indices_of(name)
                    .into_iter()
                    .flatten()
                    .zip(codes.map(|code| (code.clone(), level))),
            );
        }
        given.sort_by_key(|(position, _)| *position);
        Ok(Self(given.into_iter().map(|(_, level)| level).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|levels| *self = levels)
    }
}

/// Has the level flags refuse a code that none of these rules has.
pub(super) fn accept_codes(command: clap::Command, rules: &[Rule]) -> clap::Command {
    let rules = rules.to_vec();
    let parse = move |text: &str| match text {
        ALL_WARNINGS => Ok(text.to_owned()),
        _ => Rule::code_in_setting(text, &rules),
    };
    command.mut_args(|flag| match LEVEL_FLAGS.iter().any(|(name, ..)| flag.get_id() == name) {
        true => flag.value_parser(parse.clone()),
        false => flag,
    })
}
