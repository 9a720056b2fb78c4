//! What DWARF adds: source lines, stack variables, and guesses at LDS variables.

mod candidates;
mod dwarf;
mod lines;
mod mangling;
mod orphans;
mod scopes;
mod sections;
mod skim;
mod stack;
mod types;

pub use candidates::{Certainty, LdsCandidate, LdsCandidates};
pub use lines::{SourceLines, SourceLocation};
pub use stack::{StackFrame, StackVariable, stack_frames};
