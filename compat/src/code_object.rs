//! Every public item of `code-object` at 101ec00.

use ::code_object::*;

use crate::checks::*;

const _: () = {
    implements!(ReadError: Clone + Debug + Display + Eq + PartialEq + Threads + Unwinds + std::error::Error);
    fn cause(it: &ReadError) -> &str { ReadError::cause(it) }
    fn offset(it: &ReadError) -> Option<u64> { ReadError::offset(it) }
};

const _: () = {
    implements!(amdgpu::Binding: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: amdgpu::Binding) -> amdgpu::Binding {
        match it {
            amdgpu::Binding::Local => amdgpu::Binding::Local,
            amdgpu::Binding::Global => amdgpu::Binding::Global,
            amdgpu::Binding::Weak => amdgpu::Binding::Weak,
            _ => it,
        }
    }
};

const _: () = {
    implements!(amdgpu::Certainty: Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: amdgpu::Certainty) -> amdgpu::Certainty {
        match it {
            amdgpu::Certainty::Marked => amdgpu::Certainty::Marked,
            amdgpu::Certainty::FunctionLocal => amdgpu::Certainty::FunctionLocal,
            amdgpu::Certainty::Possible => amdgpu::Certainty::Possible,
            _ => it,
        }
    }
};

const _: () = {
    implements!(amdgpu::CodeObject: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: amdgpu::CodeObject) {
        let _: elf_flags::Header = it.header;
        let _: bool = it.is_linked;
        let _: bool = it.has_debug_info;
        let _: bool = it.has_imports;
        let _: Vec<String> = it.producers;
        let _: Vec<amdgpu::Kernel> = it.kernels;
    }
};

const _: () = {
    implements!(amdgpu::Kernel: Clone + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: amdgpu::Kernel) {
        let _: Vec<u8> = it.name;
        let _: u64 = it.lds_bytes;
        let _: u64 = it.scratch_bytes;
        let _: bool = it.uses_dynamic_stack;
        let _: u32 = it.vgprs;
        let _: u32 = it.agprs;
        let _: u32 = it.sgprs;
        let _: u32 = it.vgpr_spills;
        let _: u32 = it.sgpr_spills;
        let _: u32 = it.wave_size;
        let _: bool = it.wgp_mode;
        let _: Option<u32> = it.max_workgroup_size;
        let _: Option<[u32; 3]> = it.required_workgroup_size;
        let _: u32 = it.lds_pointer_arguments;
        let _: bool = it.reads_dynamic_lds_size;
        let _: bool = it.has_metadata;
    }
};

const _: () = {
    implements!(amdgpu::LdsCandidate: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: amdgpu::LdsCandidate) {
        let _: String = it.name;
        let _: Vec<u8> = it.symbol;
        let _: String = it.type_name;
        let _: u64 = it.size;
        let _: u64 = it.abi_alignment;
        let _: u64 = it.alignment;
        let _: Option<amdgpu::SourceLocation> = it.location;
        let _: amdgpu::Certainty = it.certainty;
        let _: Vec<Vec<u8>> = it.path;
        let _: bool = it.is_used_by_kernel_body;
        let _: bool = it.is_used_by_callee;
    }
};

const _: () = {
    implements!(amdgpu::LdsCandidates: Debug + Default + Threads + Unwinds);
    fn parse(data: &[u8]) -> Result<amdgpu::LdsCandidates, ReadError> { amdgpu::LdsCandidates::parse(data) }
    fn of_kernel(it: &amdgpu::LdsCandidates, symbol: &[u8]) -> Vec<amdgpu::LdsCandidate> { amdgpu::LdsCandidates::of_kernel(it, symbol) }
};

const _: () = {
    implements!(amdgpu::SourceLines: Clone + Debug + Default + Threads + Unwinds);
    fn parse(data: &[u8]) -> Result<amdgpu::SourceLines, ReadError> { amdgpu::SourceLines::parse(data) }
    fn function<'s>(it: &'s amdgpu::SourceLines, symbol: &[u8]) -> Option<&'s amdgpu::SourceLocation> { amdgpu::SourceLines::function(it, symbol) }
};

const _: () = {
    implements!(amdgpu::SourceLocation: Clone + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: amdgpu::SourceLocation) {
        let _: String = it.file;
        let _: String = it.directory;
        let _: u32 = it.line;
    }
};

const _: () = {
    implements!(amdgpu::Symbol: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: amdgpu::Symbol) {
        let _: Vec<u8> = it.name;
        let _: amdgpu::SymbolKind = it.kind;
        let _: amdgpu::Binding = it.binding;
        let _: amdgpu::Visibility = it.visibility;
        let _: bool = it.is_defined;
        let _: bool = it.is_referenced;
        let _: Vec<usize> = it.references;
    }
};

const _: () = {
    implements!(amdgpu::SymbolKind: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: amdgpu::SymbolKind) -> amdgpu::SymbolKind {
        match it {
            amdgpu::SymbolKind::Kernel => amdgpu::SymbolKind::Kernel,
            amdgpu::SymbolKind::Function => amdgpu::SymbolKind::Function,
            amdgpu::SymbolKind::Data => amdgpu::SymbolKind::Data,
            amdgpu::SymbolKind::Unknown => amdgpu::SymbolKind::Unknown,
            _ => it,
        }
    }
};

const _: () = {
    implements!(amdgpu::Visibility: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: amdgpu::Visibility) -> amdgpu::Visibility {
        match it {
            amdgpu::Visibility::Default => amdgpu::Visibility::Default,
            amdgpu::Visibility::Protected => amdgpu::Visibility::Protected,
            amdgpu::Visibility::Hidden => amdgpu::Visibility::Hidden,
        }
    }
};

const _: () = {
    fn read(data: &[u8]) -> Result<amdgpu::CodeObject, ReadError> { ::code_object::amdgpu::read(data) }
};

const _: () = {
    fn symbols(data: &[u8]) -> Result<Vec<amdgpu::Symbol>, ReadError> { ::code_object::amdgpu::symbols(data) }
};

const _: () = {
    implements!(intel::Accuracy: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: intel::Accuracy) -> intel::Accuracy {
        match it {
            intel::Accuracy::Measured => intel::Accuracy::Measured,
            intel::Accuracy::AtLeast => intel::Accuracy::AtLeast,
            intel::Accuracy::Estimate => intel::Accuracy::Estimate,
            _ => it,
        }
    }
};

const _: () = {
    implements!(intel::Demand: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::Demand) {
        let _: u64 = it.static_bytes;
        let _: u64 = it.argument_bytes;
        let _: intel::Accuracy = it.accuracy;
    }
    fn total(it: intel::Demand) -> u64 { intel::Demand::total(it) }
};

const _: () = {
    implements!(intel::Device: Clone + Copy + Debug + Default + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::Device) {
        let _: Option<gpu_targets::IpVersion> = it.ip_version;
        let _: Option<u32> = it.product_family;
        let _: Option<u32> = it.core_family;
    }
    fn family(it: intel::Device) -> Option<gpu_targets::IntelFamily> { intel::Device::family(it) }
};

const _: () = {
    implements!(intel::Format: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: intel::Format) -> intel::Format {
        match it {
            intel::Format::Zebin => intel::Format::Zebin,
            intel::Format::Legacy => intel::Format::Legacy,
            intel::Format::Spirv => intel::Format::Spirv,
            intel::Format::AmdSpirv => intel::Format::AmdSpirv,
            intel::Format::Shader => intel::Format::Shader,
            _ => it,
        }
    }
};

const _: () = {
    implements!(intel::Kernel: Clone + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::Kernel) {
        let _: String = it.name;
        let _: u64 = it.slm_bytes;
        let _: intel::Accuracy = it.accuracy;
        let _: Vec<intel::LocalArgument> = it.local_arguments;
        let _: intel::SlmAllocMode = it.slm_alloc_mode;
        let _: Option<u32> = it.simd_width;
        let _: Option<u32> = it.grf_count;
        let _: Option<u64> = it.private_bytes;
        let _: Option<u64> = it.spill_bytes;
        let _: Option<[u32; 3]> = it.required_work_group_size;
        let _: bool = it.instrumented;
        let _: Option<Vec<std::sync::Arc<intel::Variable>>> = it.variables;
        let _: Option<intel::Location> = it.location;
    }
    fn demand(it: &intel::Kernel, argument_sizes: &[u64]) -> intel::Demand { intel::Kernel::demand(it, argument_sizes) }
    fn sanitized_demand(it: &intel::Kernel, argument_sizes: &[u64]) -> intel::Demand { intel::Kernel::sanitized_demand(it, argument_sizes) }
    fn declared(name: String, variables: impl IntoIterator<Item = intel::Variable>, has_local_argument: bool) -> intel::Kernel { intel::Kernel::declared(name, variables, has_local_argument) }
};

const _: () = {
    implements!(intel::LocalArgument: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::LocalArgument) {
        let _: u32 = it.index;
        let _: u64 = it.alignment;
    }
};

const _: () = {
    implements!(intel::Location: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::Location) {
        let _: std::sync::Arc<str> = it.file;
        let _: u32 = it.line;
        let _: u32 = it.column;
    }
};

const _: () = {
    implements!(intel::Module: Clone + Debug + Threads + Unwinds);
    fn public_fields(it: intel::Module) {
        let _: intel::Format = it.format;
        let _: Option<intel::Device> = it.device;
        let _: Vec<intel::Kernel> = it.kernels;
        let _: Vec<String> = it.gaps;
    }
    fn adopt_variables(it: &mut intel::Module, spirv: &intel::Module) { intel::Module::adopt_variables(it, spirv) }
    fn call_path(it: &intel::Module, kernel: &intel::Kernel, variable: &intel::Variable) -> Vec<String> { intel::Module::call_path(it, kernel, variable) }
};

const _: () = {
    implements!(intel::Size: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: intel::Size) -> intel::Size {
        match it {
            intel::Size::Fixed(_) => intel::Size::Fixed(any::<u64>()),
            intel::Size::Dynamic => intel::Size::Dynamic,
            intel::Size::Unknown => intel::Size::Unknown,
            _ => it,
        }
    }
    fn static_bytes(it: intel::Size) -> u64 { intel::Size::static_bytes(it) }
};

const _: () = {
    implements!(intel::SlmAllocMode: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: intel::SlmAllocMode) -> intel::SlmAllocMode {
        match it {
            intel::SlmAllocMode::Separate => intel::SlmAllocMode::Separate,
            intel::SlmAllocMode::AfterStatic => intel::SlmAllocMode::AfterStatic,
            _ => it,
        }
    }
};

const _: () = {
    implements!(intel::Variable: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: intel::Variable) {
        let _: String = it.symbol;
        let _: Option<String> = it.source_name;
        let _: intel::Size = it.size;
        let _: u64 = it.alignment;
        let _: String = it.type_text;
        let _: Option<intel::Location> = it.location;
    }
    fn new(symbol: String, size: u64, alignment: u64) -> intel::Variable { intel::Variable::new(symbol, size, alignment) }
};

const _: () = {
    fn read(bytes: &[u8]) -> Result<intel::Module, ReadError> { ::code_object::intel::read(bytes) }
};
