//! Decode AMDGPU ELF headers and merge them as lld does.
