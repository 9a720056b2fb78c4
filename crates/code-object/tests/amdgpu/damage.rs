use code_object::amdgpu::{self, LdsCandidates, SourceLines};
use memchr::memmem;

use crate::{fixture, objects};

#[test]
fn every_cut_is_an_error_with_a_place() {
    for file in ["cov2.hsaco", "two_notes.hsaco", "no_sections.hsaco", "local.o"] {
        let data = fixture(file);
        for length in 0..data.len() {
            let error = amdgpu::read(&data[..length]).expect_err(file);
            assert!(error.offset().is_some_and(|at| at <= length as u64), "{file}: {error}");
        }
    }
}

#[test]
fn damaged_metadata_is_an_error_at_the_damage() {
    for (file, key, junk) in [
        ("cov5.hsaco", ".group_segment_fixed_size", 0xc0),
        ("cov5.hsaco", ".args", 0xc1),
        ("cov5.hsaco", ".args", 0xdd),
        ("cov5.hsaco", "amdhsa.kernels", 0x01),
        ("cov2.hsaco", "GroupSegmentFixedSize: ", b'x'),
    ] {
        let mut data = fixture(file);
        let at = memmem::find(&data, key.as_bytes()).unwrap() + key.len();
        data[at] = junk;
        assert_eq!(amdgpu::read(&data).unwrap_err().offset(), Some(at as u64), "{file} {key}");
    }
}

#[test]
fn mutated_objects_never_panic() {
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(224);
    let mut rejected = 0;
    for file in objects("") {
        let original = fixture(&file);
        // Code and padding are most of a file, so the tables at its end get extra attention.
        let starts = [0, original.len() / 2, original.len() * 4 / 5];
        for round in 0..rounds {
            let mut data = original.clone();
            for _ in 0..random.usize(1..6) {
                let at = random.usize(starts[round % 3]..data.len() - 8);
                match random.u8(0..6) {
                    0 => data[at & !7..][..8].fill(0xff),
                    1 => data[at & !3..][..4].fill(0),
                    2 => data[at] = data[at].wrapping_add(1),
                    _ => data[at] = random.u8(..),
                }
            }
            let kernels = amdgpu::read(&data).map(|object| object.kernels);
            rejected += usize::from(kernels.is_err());
            rejected += usize::from(amdgpu::symbols(&data).is_err());
            rejected += usize::from(SourceLines::parse(&data).is_err());
            if let (Ok(kernels), Ok(candidates)) = (kernels, LdsCandidates::parse(&data)) {
                let mut found =
                    kernels.iter().flat_map(|kernel| candidates.of_kernel(&kernel.name));
                assert!(found.all(|candidate| candidate.size != 0));
            }
        }
    }
    assert!(rejected > rounds, "the mutations reach the parsers");
}
