//! What a module says about its globals, whichever form it was read from.

use std::ops::Index;

use crate::source::SourceLookup;
use crate::{Name, Position};

/// The summary of one LLVM module.
#[non_exhaustive]
pub struct Module {
    /// The compiler that made it, where the module says.
    pub producer: Option<Producer>,
    /// The LLVM that wrote it, if it is bitcode and says.
    pub writer: Option<Writer>,
    /// The `source_filename`; empty if there is none.
    pub source_filename: Name,
    /// The target triple; empty if there is none.
    pub triple: Name,
    /// The code object version (4, 5, 6) from either spelling of the module flag.
    pub code_object_version: Option<u32>,
    /// The `nosanitize_address` flag, which the AddressSanitizer pass leaves behind.
    pub address_sanitized: bool,
    /// The `EnableSplitLTOUnit` or `ThinLTO` flag, which `-flto` leaves behind.
    pub prepared_for_lto: bool,
    /// Module-level assembly, which may define symbols; empty if there is none.
    pub assembly: Name,
    /// Variables, functions, aliases and ifuncs.
    pub globals: Vec<Global>,
    /// What was not understood. The summary is complete only if this is empty.
    pub gaps: Vec<Gap>,
    pub(crate) lookup: Box<dyn SourceLookup>,
}

impl Module {
    /// Every global with its id.
    pub fn iter(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        (0..).map(GlobalId).zip(&self.globals)
    }
}

impl Index<GlobalId> for Module {
    type Output = Global;

    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }
}

/// The compiler that made a module.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Producer {
    /// The first `llvm.ident` string, else the bitcode writer's identification.
    pub description: String,
    /// The LLVM release: that of the description where it names one, else the bitcode writer's.
    pub llvm_major: Option<u32>,
}

/// The LLVM that wrote a bitcode file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Writer {
    /// Its release.
    pub llvm_major: u32,
    pub(crate) attribute_kind: u64,
}

/// An index into [`Module::globals`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(pub(crate) u32);

impl GlobalId {
    /// The position in [`Module::globals`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable, function, alias or ifunc.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Global {
    /// The name without `@` or quotes; empty for a numbered global.
    pub name: Name,
    /// `N` for the numbered global `@N`.
    pub number: Option<u32>,
    /// How it links.
    pub linkage: Linkage,
    /// Who may see it once linked.
    pub visibility: Visibility,
    /// The comdat it belongs to.
    pub comdat: Option<Name>,
    /// What it is.
    pub kind: GlobalKind,
}

impl Global {
    /// Whether the definition is in another module.
    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer == Initializer::None,
            GlobalKind::Function(function) => function.body.is_none(),
            GlobalKind::Alias(_) => false,
        }
    }

    /// The variable, if it is one.
    pub fn as_variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The function, if it is one.
    pub fn as_function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }
}

/// The kinds of global.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GlobalKind {
    /// A `global` or `constant`.
    Variable(Variable),
    /// A `define` or `declare`.
    Function(Function),
    /// An `alias` or `ifunc`.
    Alias(Alias),
}

/// LLVM's linkage types, under their own names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the Language Reference defines each")]
pub enum Linkage {
    External,
    AvailableExternally,
    LinkOnceAny,
    LinkOnceOdr,
    WeakAny,
    WeakOdr,
    Appending,
    Internal,
    Private,
    ExternWeak,
    Common,
}

/// LLVM's visibility styles, under their own names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the Language Reference defines each")]
pub enum Visibility {
    Default,
    Hidden,
    Protected,
}

/// A global variable.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// 3 is LDS.
    pub address_space: u32,
    /// Declared `constant` rather than `global`.
    pub is_constant: bool,
    /// What it starts as.
    pub initializer: Initializer,
    /// The globals named at any depth of the initializer, in order of first appearance.
    pub references: Vec<GlobalId>,
    /// The explicit `align`.
    pub align: Option<u64>,
    /// Its type's size and alignments; `None` for a type without a size.
    pub layout: Option<TypeLayout>,
    /// The type is `target("amdgcn.named.barrier", 0)`, alone or in arrays or one-member structs.
    pub is_named_barrier: bool,
    /// It is in the section `.amdgpu.kernel.runtime.handle`.
    pub is_runtime_handle: bool,
    /// The start of its `!absolute_symbol` range.
    pub absolute_address: Option<u64>,
}

/// The section of the variables through which OpenCL's runtime enqueues a kernel.
pub(crate) const RUNTIME_HANDLE_SECTION: &[u8] = b".amdgpu.kernel.runtime.handle";

/// Notes a function's `!associated` global.
pub(crate) fn associate(globals: &mut [Global], function: GlobalId, associated: GlobalId) {
    let variable = globals[associated.index()].as_variable();
    let is_handle = variable.is_some_and(|variable| variable.is_runtime_handle);
    if let GlobalKind::Function(function) = &mut globals[function.index()].kind {
        function.has_runtime_handle = is_handle && function.body.is_some();
    }
}

/// What a variable starts as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Initializer {
    /// It is a declaration.
    None,
    /// `undef` or `poison`.
    Undefined,
    /// Anything else, `zeroinitializer` included.
    Value,
}

/// A type's size and alignments under the module's data layout, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeLayout {
    /// The allocation size, with tail padding.
    pub size: u64,
    /// The ABI alignment.
    pub abi_align: u64,
    /// The preferred alignment.
    pub preferred_align: u64,
}

/// A function.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// How it is called.
    pub convention: CallingConvention,
    /// A hash of its type's structure, comparable across modules. Pointers count as opaque.
    pub signature: u64,
    /// A parameter is a pointer into address space 3.
    pub has_lds_parameter: bool,
    /// `"target-cpu"`.
    pub target_cpu: Option<Name>,
    /// `"target-features"`.
    pub target_features: Option<Name>,
    /// `"amdgpu-lds-size"`, as written.
    pub lds_size: Option<Name>,
    /// `"amdgpu-flat-work-group-size"`, as written.
    pub flat_work_group_size: Option<Name>,
    /// `nocallback`; for an intrinsic, what LLVM itself gives it.
    pub no_callback: bool,
    /// `alwaysinline`.
    pub always_inline: bool,
    /// `noinline`.
    pub no_inline: bool,
    /// `optnone`.
    pub optimize_none: bool,
    /// `sanitize_address`.
    pub sanitize_address: bool,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_address: bool,
    /// It is defined, and its `!associated` names a runtime handle.
    pub has_runtime_handle: bool,
    /// `None` for a declaration.
    pub body: Option<Body>,
}

/// The calling conventions that matter to a GPU.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CallingConvention {
    /// `amdgpu_kernel` or `spir_kernel`.
    Kernel,
    /// A graphics entry point such as `amdgpu_cs`.
    Shader,
    /// Any other.
    Other,
    /// A function that shaders call or jump to: `amdgpu_gfx` or `amdgpu_cs_chain`.
    ShaderCallable,
}

/// What a function's instructions name. Each list is sorted and holds no repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Body {
    /// Functions called directly, with their own type.
    pub calls: Vec<GlobalId>,
    /// Globals that are operands in any other way, at any depth of a constant. Metadata operands
    /// do not count; the callee of an [`UnknownCall`] and a personality function do.
    pub uses: Vec<GlobalId>,
    /// Functions passed where the callee's `!callback` names one. They are in `uses` too.
    pub callbacks: Vec<GlobalId>,
    /// The kinds of call whose target is not a function of the called type.
    pub unknown_calls: Vec<UnknownCall>,
    /// How many `alloca` instructions it has.
    pub allocas: u32,
    /// The bytes of those that have a fixed size. [`Module::stack_frame`] tells which count.
    pub alloca_bytes: u64,
}

/// A call that is no edge of the call graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum UnknownCall {
    /// Through a pointer.
    Pointer,
    /// Inline assembly.
    InlineAssembly,
    /// To an alias or ifunc.
    Alias(GlobalId),
    /// To a function of another type.
    MismatchedType(GlobalId),
}

/// An alias or ifunc.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alias {
    /// The address space it points into.
    pub address_space: u32,
    /// The layout of its own value type, which may differ from its target's.
    pub layout: Option<TypeLayout>,
    /// The globals its aliasee or resolver names, in order of first appearance.
    pub references: Vec<GlobalId>,
}

/// Something well formed that this reader does not know, such as a newer instruction.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The function whose [`Body`] may be missing entries; `None` if the whole module is in doubt.
    pub function: Option<GlobalId>,
    /// What was met, such as "unknown instruction `frob`".
    pub cause: String,
    /// Where.
    pub position: Position,
}
