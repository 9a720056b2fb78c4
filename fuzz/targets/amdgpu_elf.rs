//! AMDGPU code objects: the header, metadata, symbols, line tables, LDS candidates and stack frames.

#![no_main]

use std::hint::black_box;

use code_object::amdgpu::{self, LdsCandidates, SourceLines};
use elf_flags::Header;
use ldscope_fuzz::SAMPLE;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(header) = Header::parse(data) {
        black_box((header.to_string(), header.target(), elf_flags::merge(&[header, header])));
    }
    black_box((amdgpu::symbols(data).ok(), amdgpu::stack_frames(data).ok()));
    let kernels = amdgpu::read(data).map(|object| object.kernels).unwrap_or_default();
    let (lines, candidates) = (SourceLines::parse(data).ok(), LdsCandidates::parse(data).ok());
    for kernel in kernels.iter().take(SAMPLE) {
        black_box(lines.as_ref().map(|lines| lines.function(&kernel.name)));
        for candidate in candidates.iter().flat_map(|all| all.of_kernel(&kernel.name)) {
            assert_ne!(candidate.size, 0);
        }
    }
});
