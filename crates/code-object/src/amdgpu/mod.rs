//! AMDGPU ELF code objects, relocatable or linked.
//!
//! | call | gives | reads |
//! |---|---|---|
//! | [`read`] | the target, and each kernel's resources | notes and descriptors |
//! | [`symbols()`] | what is defined and needed, and by whom | symbols, relocations and code |
//! | [`SourceLines`] | where each function is declared | debug info |
//! | [`LdsCandidates`] | the variables that may make up a kernel's LDS | all of these |
//! | [`stack_frames`] | what each function calls and keeps on its stack | all of these |
//!
//! The input need not be aligned, and no result borrows from it.

mod debug;
mod descriptor;
mod elf;
mod getpc;
mod kernels;
mod metadata;
mod metadata_v2;
mod msgpack;
mod references;
mod relocations;
mod segments;
mod symbols;

pub use debug::{
    Certainty, LdsCandidate, LdsCandidates, SourceLines, SourceLocation, StackFrame, StackVariable,
    stack_frames,
};
pub use kernels::{CodeObject, Kernel, read};
pub use symbols::{Binding, Symbol, SymbolKind, Visibility, symbols};
