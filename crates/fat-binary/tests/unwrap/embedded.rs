//! Images in a host file's data are found whole, and magics that lead to none are passed over.

use crate::limits::{BASE_EXPANSION_BYTES, MAX_FALSE_STARTS};
use crate::write::{self, BITCODE, ZLIB, ZSTD, patched};
use crate::{assert_damage, fixture, images, outline, read};

fn in_data(pieces: &[&[u8]]) -> Vec<u8> {
    write::library(&[(".rodata", &pieces.concat())])
}

fn found(file: &[u8]) -> Vec<Vec<u8>> {
    images(file).into_iter().map(|(_, image)| image.bytes.into()).collect()
}

#[test]
fn an_image_ends_where_its_file_did_whatever_follows() {
    let intel = ["slm.spv", "blur_debug.spv", "calls.spv", "slm_pvc.zebin"];
    let amd = ["cov2.hsaco", "cov6.hsaco", "lines_dwarf5.o"];
    let paths = intel.map(|name| format!("intel/{name}"));
    for path in paths.into_iter().chain(amd.map(|name| format!("amdgpu/{name}"))) {
        let image = read(&path);
        for after in [&b""[..], b"some text", &[1, 0, 1, 0].repeat(9)] {
            let file = in_data(&[b"x", &image, after, &image, after]);
            assert!(found(&file) == [&image[..]; 2], "{path} before {after:?}");
        }
    }
}

#[test]
fn a_legacy_intel_binary_loses_only_its_padding() {
    let image = read("intel/slm_tgllp.legacy");
    let [found] = &found(&in_data(&[b"x", &image]))[..] else { panic!("one image") };
    assert!(image.strip_prefix(&found[..]).unwrap().iter().all(|&byte| byte == 0));
}

#[test]
fn a_bundle_gives_what_it_would_as_a_file() {
    let plain = fixture("plain.hipfb");
    let formats = [1, 2, 3].into_iter().flat_map(|version| [(version, ZLIB), (version, ZSTD)]);
    let compressed = formats.map(|(version, method)| write::compressed(version, method, &plain));
    for bundle in compressed.chain([plain.clone(), read("intel/slm_fat"), fixture("intel_fat_ir")])
    {
        assert!(found(&in_data(&[b"x", &bundle, b"some text"])) == found(&bundle));
    }
}

#[test]
fn a_magic_that_leads_to_no_image_is_passed_over() {
    let sound = read("amdgpu/cov5.hsaco");
    let compressed = fixture("v3.hipfb");
    let spirv = read("intel/slm.spv");
    let misleading: [&[u8]; 8] = [
        b"__CLANG_OFFLOAD_BUNDLE__\0CCOB\0\0\0\0\x7fELF\0\x03\x02\x23\x07!<arch>\n",
        &sound[..64],
        &compressed[..100],
        &patched(&compressed, 24, b"bad hash"),
        &spirv[..spirv.len() - 4],
        &write::bundle(&[("gfx906", b"not code")]),
        &read("intel/shader.spv"),
        &read("intel/library.spv"),
    ];
    for (index, piece) in misleading.iter().enumerate() {
        assert!(found(&in_data(&[piece])).is_empty(), "{index}");
        assert!(found(&in_data(&[piece, &[0; 1 << 15], &sound])) == [&sound[..]], "{index}");
    }
}

#[test]
fn what_a_section_claims_is_found_once() {
    let bundle = fixture("plain.hipfb");
    let file = write::library(&[(".hip_fatbin", &bundle), (".llvmbc", &bundle)]);
    assert_eq!(images(&file).len(), 2);
}

#[test]
fn the_origin_gives_the_offset_in_the_file() {
    let file = in_data(&[b"x", &write::bundle(&[("gfx906", BITCODE)])]);
    assert_eq!(outline(&file)[1..], ["section .rodata, offset 0x41, gfx906: Bitcode"]);
}

#[test]
fn the_search_is_capped() {
    let header = patched(&read("amdgpu/cov5.hsaco")[..64], 40, &[0xff; 8]);
    assert!(found(&in_data(&[&header.repeat(MAX_FALSE_STARTS)])).is_empty());
    assert_damage(&in_data(&[&header.repeat(MAX_FALSE_STARTS + 1)]), "gave up after");
    let bomb = patched(&fixture("v3.hipfb"), 16, &(BASE_EXPANSION_BYTES * 2).to_le_bytes());
    assert_damage(&in_data(&[&bomb]), "left under the cap");
}
