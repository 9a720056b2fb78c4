//! Intel binaries and SPIR-V against what `ocloc` recorded for them.

mod damage;
mod demand;
mod native;
mod spirv;
mod spirv_built;

use code_object::intel::{self, Kernel, Module};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../testdata/intel/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Reads a fixture from an odd address, as it may lie in an archive.
fn module(name: &str) -> Module {
    let shifted = [&[0], fixture(name).as_slice()].concat();
    let module = intel::read(&shifted[1..]).unwrap();
    assert!(module.gaps.is_empty(), "{name}: {:?}", module.gaps);
    module
}

fn kernel(file: &str, name: &str) -> Kernel {
    module(file).kernels.into_iter().find(|kernel| kernel.name == name).unwrap()
}

fn symbols(kernel: &Kernel) -> Vec<&str> {
    kernel.variables.iter().flatten().map(|variable| variable.symbol.as_str()).collect()
}

/// Overwrites the first `old` with `new`.
fn patch(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..at + new.len()].copy_from_slice(new);
    bytes
}

/// A zebin with this `.ze_info`, and no SPIR-V or code.
fn zebin_with(ze_info: &str) -> Vec<u8> {
    let mut bytes = patch(fixture("big_tgllp.zebin"), b".text.too_big", b".code");
    let table = u64::from_le_bytes(*bytes[40..].first_chunk().unwrap()) as usize;
    let (count, end) = (usize::from(bytes[60]), bytes.len() as u64);
    for header in bytes[table..].chunks_mut(64).take(count) {
        match header[4..8] {
            [0x09, 0, 0, 0xff] => header[4..8].fill(0),
            [0x11, 0, 0, 0xff] => {
                header[24..32].copy_from_slice(&end.to_le_bytes());
                header[32..40].copy_from_slice(&(ze_info.len() as u64).to_le_bytes());
            }
            _ => {}
        }
    }
    bytes.extend(ze_info.bytes());
    bytes
}
