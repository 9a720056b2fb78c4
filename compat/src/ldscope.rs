//! Every public item of `ldscope` at 101ec00.

use ::ldscope::*;

use crate::checks::*;

const _: () = {
    implements!(Accuracy: Clone + Copy + Debug + Display + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Accuracy) -> Accuracy {
        match it {
            Accuracy::Measured => Accuracy::Measured,
            Accuracy::Exact => Accuracy::Exact,
            Accuracy::AtLeast => Accuracy::AtLeast,
            Accuracy::Estimate => Accuracy::Estimate,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Allowance: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: Allowance) {
        let _: String = it.rule;
        let _: Pattern = it.kernels;
        let _: Option<String> = it.reason;
    }
    fn new(rule: impl Into<String>, kernels: Pattern) -> Allowance { Allowance::new(rule, kernels) }
};

const _: () = {
    implements!(Budget: Clone + Debug + Threads + Unwinds + std::str::FromStr<Err = String>);
    fn public_fields(it: Budget) {
        let _: Option<Pattern> = it.kernels;
        let _: u64 = it.bound;
    }
};

const _: () = {
    implements!(Checker: Threads + Unwinds);
    fn new(options: Options) -> Checker { Checker::new(options) }
    fn with_rule(it: Checker, rule: Rule) -> Checker { Checker::with_rule(it, rule) }
    fn check(it: &Checker, paths: impl IntoIterator<Item = impl AsRef<std::path::Path>>) -> Outcome { Checker::check(it, paths) }
    fn check_project(it: Checker, folder: impl AsRef<std::path::Path>) -> Outcome { Checker::check_project(it, folder) }
    fn link(it: &Checker, arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> Outcome { Checker::link(it, arguments) }
};

const _: () = {
    implements!(Context<'static>: Threads);
    fn public_fields<'a>(it: Context<'a>) {
        let _: &'a Facts = it.facts;
        let _: &'a Options = it.options;
    }
    fn allows<'a>(it: &Context<'a>, symbol: &[u8]) -> bool { Context::allows(it, symbol) }
    fn diagnostic<'a>(it: &Context<'a>, message: impl Into<String>) -> diag_render::Diagnostic { Context::diagnostic(it, message) }
    fn name<'a>(it: &Context<'a>, symbol: &[u8]) -> String { Context::name(it, symbol) }
};

const _: fn(Device) -> gpu_targets::Device = |it| it;

const _: fn(Diagnostic) -> diag_render::Diagnostic = |it| it;

const _: () = {
    implements!(DynamicLds: Clone + Debug + Threads + Unwinds + std::str::FromStr<Err = String>);
    fn public_fields(it: DynamicLds) {
        let _: Option<Pattern> = it.kernels;
        let _: u64 = it.bytes;
    }
};

const _: () = {
    implements!(Facts: Default + Threads);
    fn public_fields(it: Facts) {
        let _: Vec<Object> = it.objects;
    }
};

const _: () = {
    implements!(Format: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds + clap::ValueEnum);
    fn each_variant(it: Format) -> Format {
        match it {
            Format::Human => Format::Human,
            Format::Short => Format::Short,
            Format::Json => Format::Json,
            Format::Sarif => Format::Sarif,
            _ => it,
        }
    }
};

const _: fn(Gpu) -> gpu_targets::Gpu = |it| it;

const _: () = {
    implements!(Kernel: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: Kernel) {
        let _: Vec<u8> = it.symbol;
        let _: u64 = it.lds_bytes;
        let _: Accuracy = it.accuracy;
        let _: u64 = it.dynamic_bytes;
        let _: Option<u64> = it.lowered_bytes;
        let _: Option<Resources> = it.resources;
    }
    fn total_bytes(it: &Kernel) -> u64 { Kernel::total_bytes(it) }
};

const _: () = {
    implements!(Level: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Level) -> Level {
        match it {
            Level::Allow => Level::Allow,
            Level::Warn => Level::Warn,
            Level::Deny => Level::Deny,
        }
    }
};

const _: () = {
    implements!(Limit: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Limit) {
        let _: u64 = it.bytes;
        let _: Option<gpu_targets::Device> = it.device;
    }
};

const _: fn(Location) -> diag_render::Location = |it| it;

const _: () = {
    implements!(Object: Threads);
    fn public_fields(it: Object) {
        let _: Origin = it.origin;
        let _: Option<gpu_targets::Gpu> = it.target;
        let _: Vec<Kernel> = it.kernels;
    }
    fn kind(it: &Object) -> &'static str { Object::kind(it) }
    fn target_name(it: &Object) -> Option<String> { Object::target_name(it) }
    fn limit(it: &Object, kernel: &Kernel) -> Option<Limit> { Object::limit(it, kernel) }
    fn occupancy(it: &Object, kernel: &Kernel) -> Option<gpu_targets::Occupancy> { Object::occupancy(it, kernel) }
    fn kernel_location(it: &Object, kernel: usize) -> Option<diag_render::Location> { Object::kernel_location(it, kernel) }
};

const _: () = {
    implements!(Options: Clone + Debug + Default + Threads + Unwinds);
    fn public_fields(it: Options) {
        let _: Vec<gpu_targets::Device> = it.devices;
        let _: Option<gpu_targets::TargetId> = it.mcpu;
        let _: Option<lds_lowering_analysis::Strategy> = it.strategy;
        let _: Option<u32> = it.llvm;
        let _: Vec<DynamicLds> = it.dynamic_lds;
        let _: Vec<Budget> = it.max_lds;
        let _: Vec<Budget> = it.max_scratch;
        let _: Vec<Budget> = it.max_spills;
        let _: Vec<Budget> = it.min_occupancy;
        let _: Vec<Allowance> = it.allowances;
        let _: bool = it.device_asan;
        let _: Vec<std::path::PathBuf> = it.ir;
        let _: Option<u32> = it.max_code_object_version;
        let _: Vec<(String, Level)> = it.levels;
        let _: bool = it.allow_no_gpu_code;
        let _: bool = it.full_names;
    }
};

const _: () = {
    implements!(Origin: Clone + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn path(it: &Origin) -> &std::path::Path { Origin::path(it) }
    fn file_name(it: &Origin) -> String { Origin::file_name(it) }
};

const _: () = {
    implements!(Outcome: Threads);
    fn public_fields(it: Outcome) {
        let _: Vec<diag_render::Diagnostic> = it.diagnostics;
        let _: Facts = it.facts;
    }
    fn exit_status(it: &Outcome) -> u8 { Outcome::exit_status(it) }
    fn write(it: &Outcome, out: &mut impl std::io::Write, format: Format, terminal: diag_render::Terminal) -> std::io::Result<()> { Outcome::write(it, out, format, terminal) }
};

const _: () = {
    implements!(Pattern: Clone + Debug + Display + Threads + Unwinds + std::str::FromStr<Err = std::convert::Infallible>);
    fn new(text: &str) -> Pattern { Pattern::new(text) }
    fn matches(it: &Pattern, symbol: &[u8]) -> bool { Pattern::matches(it, symbol) }
};

const _: () = {
    implements!(Resources: Clone + Copy + Debug + Threads + Unwinds);
    fn public_fields(it: Resources) {
        let _: u64 = it.scratch_bytes;
        let _: bool = it.has_dynamic_stack;
        let _: u32 = it.vgpr_spills;
        let _: u32 = it.sgpr_spills;
        let _: gpu_targets::KernelResources = it.usage;
    }
    fn spills(it: &Resources) -> u64 { Resources::spills(it) }
};

const _: () = {
    implements!(Rule: Clone + Copy + Debug + Threads + Unwinds);
    const fn new(code: &'static str, severity: diag_render::Severity, explanation: &'static str, check: fn(&Context<'_>) -> Vec<diag_render::Diagnostic>) -> Rule { Rule::new(code, severity, explanation, check) }
    fn built_in() -> &'static [Rule] { Rule::built_in() }
    fn code(it: &Rule) -> &'static str { Rule::code(it) }
    fn severity(it: &Rule) -> diag_render::Severity { Rule::severity(it) }
    fn explanation(it: &Rule) -> &'static str { Rule::explanation(it) }
};

const _: fn(Severity) -> diag_render::Severity = |it| it;

const _: fn(Strategy) -> lds_lowering_analysis::Strategy = |it| it;

const _: fn(TargetId) -> gpu_targets::TargetId = |it| it;

const _: fn(Terminal) -> diag_render::Terminal = |it| it;

const _: () = {
    fn run(arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> std::process::ExitCode { ::ldscope::cli::run(arguments) }
};
