//! Decode AMDGPU ELF headers and merge them as lld does.

mod flags;
mod header;
mod machine;

pub use flags::Flags;
pub use header::{CODE_OBJECT_VERSIONS, Header, HeaderError};
pub use machine::Machine;
