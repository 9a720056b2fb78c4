//! What to predict: the strategy, the LLVM release and the passes that run.

/// The values of `-amdgpu-lower-module-lds-strategy`: where variables used by helpers go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Whichever of the other three suits each variable.
    Hybrid,
    /// One struct at address 0, shared by the kernels that reach any of it.
    Module,
    /// Each kernel's own struct; helpers look addresses up in a table.
    Table,
    /// The struct of the only kernel that reaches the variable.
    Kernel,
}

impl Strategy {
    /// The strategy that a value of `-amdgpu-lower-module-lds-strategy` names.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "hybrid" => Self::Hybrid,
            "module" => Self::Module,
            "table" => Self::Table,
            "kernel" => Self::Kernel,
            _ => return None,
        })
    }
}

impl Strategy {
    /// What a release uses when given no flag: `module` up to LLVM 16, then `hybrid`.
    pub fn default_for(llvm_major: Option<u32>) -> Self {
        if Release::new(llvm_major).records_addresses() { Self::Hybrid } else { Self::Module }
    }
}

/// The passes that the IR goes through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pipeline {
    /// The passes of `llc`, or of lld for a linked [`Program`](crate::Program).
    #[default]
    CodeGeneration,
    /// The lowering with nothing before it, as under `opt -passes=amdgpu-lower-module-lds`.
    LoweringOnly,
}

/// What to predict. The default is `llc` of the newest known release with no flags.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The lowering strategy; by default the release's own, see [`Strategy::default_for`].
    pub strategy: Option<Strategy>,
    /// The LLVM release; one that is unknown gets the rules of the nearest known.
    pub llvm_major: Option<u32>,
    /// The passes that run.
    pub pipeline: Pipeline,
    /// The module is known to await a link with LTO, as one from an `-fgpu-rdc` host object does.
    /// Without this, the module's own contents decide.
    pub awaits_link: bool,
}

impl Options {
    pub(crate) fn chosen_strategy(self) -> Strategy {
        self.strategy.unwrap_or(Strategy::default_for(self.llvm_major))
    }
}

/// The LLVM release whose behaviour is followed, with each difference between releases by name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Release(u32);

impl Release {
    pub(crate) fn new(major: Option<u32>) -> Self {
        Self(major.unwrap_or(u32::MAX))
    }

    /// Before 16 the pass had no strategies and another layout, which is not modelled.
    pub(crate) fn is_modelled(self) -> bool {
        self.0 >= 16
    }

    /// `amdgpu-lds-size` and `!absolute_symbol` are written and honoured. Without them a helper
    /// cannot find a kernel's struct.
    pub(crate) fn records_addresses(self) -> bool {
        self.0 >= 17
    }

    /// Declarations are lowered. Before, every helper that used one was inlined by force.
    pub(crate) fn lowers_declarations(self) -> bool {
        self.0 >= 17
    }

    /// The constructor kernel walks a table rather than calling each constructor by name.
    pub(crate) fn calls_constructors_indirectly(self) -> bool {
        self.0 >= 17
    }

    /// The pass runs at the end of LTO's optimiser, ahead of the back end's own inlining.
    pub(crate) fn lowers_during_lto(self) -> bool {
        self.0 >= 19
    }

    /// lld ignores the definitions in a comdat that an earlier module has too, even strong ones.
    pub(crate) fn discards_repeated_comdats(self) -> bool {
        self.0 < 20
    }

    /// LTO heeds `-amdgpu-internalize-symbols`.
    pub(crate) fn internalizes_during_lto(self) -> bool {
        self.0 >= 20
    }

    /// Unknown calls are noticed at any depth, include calls to declarations, and bring in all
    /// that address-taken helpers call.
    pub(crate) fn follows_unknown_calls(self) -> bool {
        self.0 >= 20
    }

    /// Named barriers are kept out of LDS, and AddressSanitizer moves LDS to global memory.
    pub(crate) fn has_barriers_and_sanitizer(self) -> bool {
        self.0 >= 20
    }

    /// Hybrid's module class needs exactly the root's kernels, not just some of them.
    pub(crate) fn module_class_needs_equal_kernels(self) -> bool {
        self.0 >= 22
    }

    /// Absolute addresses in the input are an error only when mixed with variables that have none.
    pub(crate) fn accepts_addresses(self) -> bool {
        self.0 >= 19
    }

    /// A fatal error as this release spells it: with a capital letter before 21.
    pub(crate) fn fatal(self, message: &str) -> String {
        let mut message = message.to_owned();
        if self.0 < 21 {
            message[..1].make_ascii_uppercase();
        }
        message
    }
}
