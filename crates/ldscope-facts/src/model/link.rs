//! What comes of a device link.

use diag_render::Location;
use elf_flags::Flags;
use gpu_targets::TargetId;

use super::{Conflict, Origin};

/// What one link, for one target, comes to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Link {
    /// The target, where the inputs were grouped by it or agree on it.
    pub target: Option<TargetId>,
    /// The output's flags; `None` on a conflict.
    pub merged: Option<Flags>,
    /// The inputs that LTO compiles.
    pub bitcode: Vec<Origin>,
    /// The inputs that do not go together.
    pub conflicts: Vec<Conflict>,
    /// The symbols that no input defines.
    pub undefined: Vec<Undefined>,
    /// The LDS that no kernel allocates.
    pub unallocated_lds: Vec<UnallocatedLds>,
}

/// A function or variable of one of a link's inputs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LinkSymbol {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// The input that has it.
    pub origin: Origin,
    /// Where it names the next on its path, or else where it is declared.
    pub location: Option<Location>,
}

/// The kernels that need something.
#[derive(Debug)]
#[non_exhaustive]
pub struct Needed {
    /// Their symbols.
    pub kernels: Vec<Vec<u8>>,
    pub(crate) paths: Vec<Vec<LinkSymbol>>,
}

/// A symbol that the link needs and no input defines.
#[derive(Debug)]
#[non_exhaustive]
pub struct Undefined {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// The inputs that refer to it.
    pub inputs: Vec<Origin>,
    /// The kernels that reach it.
    pub needed: Needed,
    /// A function or variable that names it.
    pub user: Option<LinkSymbol>,
    /// What lld does about it.
    pub reaction: Reaction,
    /// The inputs that define it for other targets only.
    pub defined_elsewhere: Vec<(Origin, TargetId)>,
    /// The host objects of the link that may have been meant to define it.
    pub host_objects: Vec<HostObject>,
}

/// A host object that does not give a device link the symbol that it lacks.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum HostObject {
    /// It defines the symbol, but for the CPU only.
    DefinesForHost(Origin),
    /// It is HIP built without `-fgpu-rdc`, which leaves no trace of its device functions.
    WithoutRdc(Origin),
}

/// What lld does about an undefined symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reaction {
    /// It refuses the link, calling the symbol `hidden` or `protected` if it is.
    Refuses(Option<&'static str>),
    /// It would leave the symbol to the loader, but `--wrap` has sent a direct call there.
    RefusesRelocation,
    /// An option makes its error a warning.
    Warns,
    /// It writes an output that imports the symbol.
    LeavesToLoader,
}

/// A bitcode function that uses LDS, and the kernels that call it from machine code.
#[derive(Debug)]
#[non_exhaustive]
pub struct UnallocatedLds {
    /// The function.
    pub function: LinkSymbol,
    /// Its LDS variables, with their sizes.
    pub variables: Vec<(LinkSymbol, u64)>,
    /// The kernels that reach it.
    pub needed: Needed,
    /// No bitcode kernel reaches it either, so it is compiled into a trap.
    pub traps: bool,
    /// The kernels call it by name. Otherwise they only come by its address.
    pub is_called: bool,
    /// LTO will not remove its use of LDS.
    pub is_final: bool,
}

impl Needed {
    /// A shortest path from each of these kernels, for the first few kernels of all. A path stops
    /// just short of what is needed.
    pub fn paths_from(
        &self,
        kernels: &[&Vec<u8>],
    ) -> impl Iterator<Item = &Vec<LinkSymbol>> + Clone {
        let is_listed = |start: &LinkSymbol| kernels.contains(&&start.symbol);
        self.paths.iter().filter(move |path| path.first().is_none_or(is_listed))
    }
}
