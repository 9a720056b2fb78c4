//! What DWARF adds: source lines, and guesses at LDS variables.

mod candidates;
mod dwarf;
mod lines;
mod mangling;
mod orphans;
mod scopes;
mod sections;
mod types;

pub use candidates::{Certainty, LdsCandidate, LdsCandidates};
pub use lines::{SourceLines, SourceLocation};
