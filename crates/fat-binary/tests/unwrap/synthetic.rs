//! Formats that are known from upstream's source, written here from the same reading.

use fat_binary::Content;
use serde_json::json;

use crate::write::{self, BITCODE, SPIRV, ZLIB, ZSTD};
use crate::{assert_damage, fixture, images, items, outline};

/// One file of each, for the damage tests.
pub(crate) fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let bundle = write::bundle(&[("hip-amdgcn-amd-amdhsa--gfx906", BITCODE)]);
    let fat = write::archive(&[("64.12.0.0", SPIRV)]);
    vec![
        ("version 1, zlib", write::compressed(1, ZLIB, &bundle)),
        ("version 1, zstd", write::compressed(1, ZSTD, &bundle)),
        ("offload binary", offload_binary()),
        ("plain kpack", kpack(false)),
        ("zstd kpack", kpack(true)),
        ("kpack host", kpack_host()),
        ("plain SYCL", write::sycl(false, &[&fat, SPIRV])),
        ("zstd SYCL", write::sycl(true, &[&fat, SPIRV])),
    ]
}

fn offload_binary() -> Vec<u8> {
    write::offload_binary(&[
        ("amdgcn-amd-amdhsa", "gfx942:xnack-", Some(BITCODE)),
        ("", "", None),
        ("nvptx64-nvidia-cuda", "sm_80", Some(b".version 8.0")),
        ("spirv64-intel", "", Some(SPIRV)),
    ])
}

fn kpack(is_compressed: bool) -> Vec<u8> {
    let images = [
        ("lib/x.so#10", "gfx1100", BITCODE),
        ("lib/x.so#2", "gfx1101", SPIRV),
        ("lib/x.so#2", "gfx1100", BITCODE),
        ("bin/y", "gfx942", BITCODE),
    ];
    write::kpack(is_compressed, &images)
}

fn kpack_host() -> Vec<u8> {
    let marker = json!({"kernel_name": "lib/x.so", "kpack_search_paths": ["../@GFXARCH@.kpack"]});
    write::library(&[
        (".hip_fatbin", &[0; 64]),
        (".hipFatBinSegment", &write::words(&[0x1_4b50_4948, write::address(0), 0])),
        (".rocm_kpack_ref", &write::message_pack(&marker)),
    ])
}

/// No fixture has these formats, so `fuzz/run.sh` names a folder in which to get them as seeds.
#[test]
fn every_sample_is_sound() {
    for (name, file) in samples() {
        assert!(!outline(&file).iter().any(|line| line.contains("damage: ")), "{name}");
        if let Some(folder) = std::env::var_os("FUZZ_SEEDS") {
            std::fs::write(std::path::Path::new(&folder).join(name), file).unwrap();
        }
    }
}

#[test]
fn every_compressed_version_and_method_opens_back_to_back() {
    let plain = fixture("plain.hipfb");
    let formats = [1, 2, 3].into_iter().flat_map(|version| [(version, ZLIB), (version, ZSTD)]);
    let file = formats.flat_map(|(version, method)| write::compressed(version, method, &plain));
    let (expected, found) = (images(&plain), images(&file.collect::<Vec<_>>()));
    assert_eq!(found.len(), 12);
    for (position, (origin, image)) in found.iter().enumerate() {
        assert_eq!(image.bytes, expected[position % 2].1.bytes);
        assert!(origin.to_string().starts_with(&format!("bundle {},", position / 2 + 1)));
    }
}

#[test]
fn every_spelling_of_an_entry_id_gives_its_target() {
    for (id, target) in [
        ("hipv4-amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-", Some("gfx90a:sramecc+:xnack-")),
        ("hip-amdgcn-amd-amdhsa-gfx906", Some("gfx906")),
        ("hip-amdgpu9.42-amd-amdhsa-unknown-gfx9-4-generic", Some("gfx9-4-generic")),
        ("hip-spirv64-amd-amdhsa--amdgcnspirv", Some("amdgcnspirv")),
        ("openmp-amdgcn-amd-amdhsa", None),
    ] {
        let file = write::bundle(&[("host-x86_64-unknown-linux", b""), (id, BITCODE)]);
        assert_eq!(images(&file)[0].1.target.as_deref(), target);
    }
}

#[test]
fn offload_binary_version_2_has_several_entries() {
    let expected =
        ["gfx942:xnack-: Bitcode", "nvptx64-nvidia-cuda-sm_80: CUDA code", "spirv64-intel: SpirV"];
    assert_eq!(outline(&offload_binary()), expected);
    assert_damage(&write::patched(&offload_binary(), 4, &[3]), "version 3 is unknown");
}

#[test]
fn kpack_opens_under_both_schemes() {
    for is_compressed in [false, true] {
        assert_eq!(
            outline(&kpack(is_compressed)),
            [
                "bin/y, bundle 1, gfx942: Bitcode",
                "lib/x.so, bundle 3, gfx1100: Bitcode",
                "lib/x.so, bundle 3, gfx1101: SpirV",
                "lib/x.so, bundle 11, gfx1100: Bitcode",
            ]
        );
    }
}

#[test]
fn a_kpack_host_says_where_its_code_went() {
    let reference = r#"Kpack { binary: "lib/x.so", search_paths: ["../@GFXARCH@.kpack"] }"#;
    assert_eq!(
        outline(&kpack_host()),
        ["an x86-64 ELF library or program", &format!("section .rocm_kpack_ref: {reference}")]
    );
}

#[test]
fn each_sycl_image_is_a_bundle() {
    let (fat, spirv) = (fixture("../intel/slm_fat"), fixture("slm.spv"));
    for is_compressed in [false, true] {
        let found = images(&write::sycl(is_compressed, &[&fat, &spirv, &fat]));
        let bundle = |at: usize| found[at].1.bundle.as_ref().unwrap().steps()[1].to_string();
        assert_eq!(found.len(), 5);
        assert_eq!([0, 1, 2, 4].map(bundle), ["bundle 1", "bundle 1", "bundle 2", "bundle 3"]);
        assert_eq!(found[2].1.bytes, spirv);
    }
}

#[test]
fn what_is_not_for_us_is_described() {
    let cuda = write::library(&[(".nv_fatbin", b"\x50\xed\x55\xba")]);
    assert_eq!(outline(&cuda)[1], "section .nv_fatbin: CUDA code");
    assert_eq!(outline(b"!<arch>\n"), ["an empty container"]);
    assert_eq!(outline(&write::zip(&[])), ["an empty container"]);
}

#[test]
fn text_that_starts_like_a_container_is_not_one() {
    let prose = " is the start of a line that runs on for longer than any header would.";
    for start in ["", "CCOB", "KPAK", "MZ", "HIP1", "use ROCM", "compile IREE", "PK"] {
        assert_eq!(outline(format!("{start}{prose}").as_bytes()), ["other"], "{start}");
    }
    assert_eq!(outline(b""), ["other"]);
}

#[test]
fn only_the_head_of_an_unknown_zip_member_is_inflated() {
    let text = "text\n".repeat(10_000);
    let item = items(&write::zip(&[("notes", text.as_bytes())])).remove(0);
    let Content::Other(other) = item.content else { panic!() };
    assert_eq!(other.head(), &text.as_bytes()[..512]);
    assert_eq!(other.read().unwrap(), text);
}
