//! One description of a kernel, whichever format it came from.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::spirv::Graph;
use super::{ASAN_PREFIX, Device, place};

/// The kernels of one image.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// What kind of image it was.
    pub format: Format,
    /// What native code was compiled for; `None` for SPIR-V.
    pub device: Option<Device>,
    /// In the order of the file. A library of functions has none.
    pub kernels: Vec<Kernel>,
    /// What could not be worked out, a clause each. Unless empty, the module is not known clean.
    pub gaps: Vec<String>,
    pub(super) graph: Option<Arc<Graph>>,
}

/// The kinds of image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Native code described by `.ze_info`.
    Zebin,
    /// Native code described by patch tokens, the default of older `ocloc` releases.
    Legacy,
    /// SPIR-V for OpenCL, SYCL or Level Zero.
    Spirv,
    /// SPIR-V that HIP compiles for an AMD GPU at load (`amdgcnspirv`). AMD's limits apply.
    AmdSpirv,
    /// SPIR-V for Vulkan or OpenGL. Its entry points are not kernels and are not listed.
    Shader,
}

/// A kernel and what it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// As in the file. Those of SYCL kernels are mangled type names.
    pub name: String,
    /// Static shared local memory per work-group, with padding.
    pub slm_bytes: u64,
    /// How far `slm_bytes` can be trusted.
    pub accuracy: Accuracy,
    /// The pointer arguments whose size is set at launch, by rising index.
    pub local_arguments: Vec<LocalArgument>,
    /// Where those arguments go.
    pub slm_alloc_mode: SlmAllocMode,
    /// Work-items per hardware thread. SPIR-V has one only if it requires a sub-group size.
    pub simd_width: Option<u32>,
    /// General registers per hardware thread; `None` for SPIR-V.
    pub grf_count: Option<u32>,
    /// Private memory per hardware thread; `None` for SPIR-V.
    pub private_bytes: Option<u64>,
    /// Spilled registers per hardware thread. `None` for SPIR-V, and where an older compiler
    /// counts them in `private_bytes`.
    pub spill_bytes: Option<u64>,
    /// The larger of its scratch buffers, per hardware thread; `None` unless a zebin lists one.
    pub scratch_bytes: Option<u64>,
    /// The sub-group size that its SPIR-V requires, which is 1 for ESIMD code.
    pub required_sub_group_size: Option<u32>,
    /// The functions that it reaches in SPIR-V and that compute with `double`.
    pub fp64_uses: Vec<Arc<Fp64Use>>,
    /// The compiler left its native code empty, since it uses `double` and the device has none.
    pub is_stub_for_fp64: bool,
    /// The only work-group size that it may be launched with.
    pub required_work_group_size: Option<[u32; 3]>,
    /// Whether the device AddressSanitizer has already instrumented it.
    pub instrumented: bool,
    /// For ESIMD code, which the sanitizer leaves alone: the part of `slm_bytes` that `slm_init`
    /// and `slm_allocator` reserve.
    pub esimd_bytes: Option<u64>,
    /// The local variables that it reaches in SPIR-V, in declaration order; `None` without SPIR-V.
    /// Native code may have dropped some of them, or added storage of its own.
    pub variables: Option<Vec<Arc<Variable>>>,
    /// Where the kernel is defined, if its SPIR-V says.
    pub location: Option<Location>,
    /// Its function in the module's graph.
    pub(super) node: Option<usize>,
}

/// How a size was arrived at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accuracy {
    /// Read from native code.
    Measured,
    /// The real size is this or more.
    AtLeast,
    /// Added up from declarations, which the compiler will still pad and optimise.
    #[default]
    Estimate,
}

/// A kernel argument that points to local memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LocalArgument {
    /// Its position among all the kernel's arguments, from 0.
    pub index: u32,
    /// In bytes.
    pub alignment: u64,
}

/// The `slm_alloc_mode` of `.ze_info`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlmAllocMode {
    /// Mode 0: the driver lays the arguments out from zero and adds the static size.
    #[default]
    Separate,
    /// Mode 1: the driver lays the arguments out from the end of the static part.
    AfterStatic,
}

/// A SPIR-V variable in the `Workgroup` storage class.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// As in the file (`blur.line`, or mangled), or `%` and its id if names were stripped.
    pub symbol: String,
    /// Its name in the source, if there is debug info.
    pub source_name: Option<String>,
    /// The room it takes.
    pub size: Size,
    /// In bytes.
    pub alignment: u64,
    /// Its type as OpenCL C spells it, such as `float4[16][8]`. SPIR-V does not record signedness.
    pub type_text: String,
    /// Where it is declared, if the module says.
    pub location: Option<Location>,
    pub(super) node: usize,
}

/// A SPIR-V function that computes with `double`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fp64Use {
    /// As in the file, or `%` and its id if names were stripped.
    pub function: String,
    /// Its first such line, if the module says.
    pub location: Option<Location>,
    /// Its first few constants of that type, as C writes them, without their signs.
    pub literals: Vec<String>,
    pub(super) node: usize,
}

/// The room a variable takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// This many bytes. A length that is a specialisation constant counts at its default.
    Fixed(u64),
    /// Set at launch, as for HIP's `extern __shared__`.
    Dynamic,
    /// Its type has no layout that we know.
    Unknown,
}

impl Size {
    /// The bytes it adds to the static size.
    pub fn static_bytes(self) -> u64 {
        match self {
            Self::Fixed(bytes) => bytes,
            Self::Dynamic | Self::Unknown => 0,
        }
    }
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path that the compiler recorded.
    pub file: Arc<str>,
    /// From 1.
    pub line: u32,
    /// From 1, or 0 if unknown.
    pub column: u32,
}

impl Kernel {
    /// An estimate for a kernel that is known only by its declarations, as in LLVM IR.
    pub fn declared(
        name: String,
        variables: impl IntoIterator<Item = Variable>,
        has_local_argument: bool,
    ) -> Self {
        let variables: Vec<_> = variables.into_iter().map(Arc::new).collect();
        let argument = has_local_argument.then_some(LocalArgument { index: 0, alignment: 1 });
        Self {
            name,
            slm_bytes: place(0, variables.iter().map(|v| (v.size.static_bytes(), v.alignment))),
            local_arguments: argument.into_iter().collect(),
            instrumented: variables.iter().any(|v| v.symbol.starts_with(ASAN_PREFIX)),
            variables: Some(variables),
            ..Self::default()
        }
    }
}

impl Variable {
    /// A variable of a fixed size, for [`Kernel::declared`].
    pub fn new(symbol: String, size: u64, alignment: u64) -> Self {
        let (size, type_text) = (Size::Fixed(size), String::new());
        Self { symbol, source_name: None, size, alignment, type_text, location: None, node: 0 }
    }
}

impl Module {
    pub(super) fn native(format: Format, device: Device, mut kernels: Vec<Kernel>) -> Self {
        kernels.retain(|kernel| kernel.name != super::FUNCTION_HOLDER);
        for kernel in &mut kernels {
            kernel.accuracy = Accuracy::Measured;
            // Only the vector compiler gives each work-item a thread of its own.
            kernel.esimd_bytes = (kernel.simd_width == Some(1)).then_some(kernel.slm_bytes);
            kernel.local_arguments.sort_by_key(|argument| argument.index);
            kernel.local_arguments.dedup_by_key(|argument| argument.index);
            kernel.required_work_group_size.take_if(|size| *size == [0; 3]);
        }
        Self { format, device: Some(device), kernels, gaps: Vec::new(), graph: None }
    }

    /// Names the variables of native kernels from the SPIR-V they were compiled from.
    ///
    /// [`read`](super::read) does this with embedded SPIR-V. Call it for SPIR-V that lies beside
    /// the binary, such as a fat archive's `generic_ir`. A module that has SPIR-V keeps its own.
    pub fn adopt_variables(&mut self, spirv: &Module) {
        if self.graph.is_some() {
            return;
        }
        let mut sources: FxHashMap<_, _> = spirv.kernels.iter().map(|k| (&k.name, k)).collect();
        for kernel in &mut self.kernels {
            if let Some(source) = sources.remove(&kernel.name) {
                kernel.variables.clone_from(&source.variables);
                kernel.location.clone_from(&source.location);
                kernel.instrumented |= source.instrumented;
                kernel.required_sub_group_size = source.required_sub_group_size;
                kernel.fp64_uses.clone_from(&source.fp64_uses);
                kernel.node = source.node;
                self.graph.clone_from(&spirv.graph);
            }
        }
    }

    /// A shortest chain of functions from a kernel of this module to one that uses `variable`.
    ///
    /// It starts with the kernel's name, and is empty if the kernel does not reach the variable.
    pub fn call_path(&self, kernel: &Kernel, variable: &Variable) -> Vec<String> {
        self.path(kernel, variable.node)
    }

    /// [`Self::call_path`] to a function that computes with `double`.
    pub fn fp64_path(&self, kernel: &Kernel, used: &Fp64Use) -> Vec<String> {
        self.path(kernel, used.node)
    }

    fn path(&self, kernel: &Kernel, to: usize) -> Vec<String> {
        let graph = self.graph.as_ref().zip(kernel.node);
        let Some(callees) = graph.and_then(|(graph, from)| graph.path(from, to)) else {
            return Vec::new();
        };
        // An entry point may only wrap a function of the same name.
        let callees = callees.into_iter().skip_while(|name| *name == kernel.name);
        [kernel.name.clone()].into_iter().chain(callees).collect()
    }
}
