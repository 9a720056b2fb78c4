//! Files written by real tools, against what those tools take out of them again.

use std::collections::{BTreeMap, BTreeSet};

use fat_binary::{Content, ImageKind, Reference};
use md5::{Digest, Md5};

use crate::{assert_damage, fixture, images, items, outline, read};

fn md5(bytes: &[u8]) -> String {
    Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The lines of a recorded verdict, by the file that is their first word.
pub(crate) fn recorded(path: &str) -> BTreeMap<String, Vec<String>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for line in String::from_utf8(read(path)).unwrap().lines() {
        let (file, rest) = line.split_once(' ').unwrap();
        files.entry(file.to_owned()).or_default().push(rest.to_owned());
    }
    assert!(!files.is_empty());
    files
}

#[test]
fn images_are_the_ones_llvm_extracts() {
    for (name, mut expected) in recorded("containers/images.txt") {
        let mut found: Vec<_> = images(&fixture(&name))
            .into_iter()
            .map(|(_, image)| format!("{} {}", image.target.unwrap(), md5(&image.bytes)))
            .collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn exports_are_the_ones_iree_compiled() {
    for (name, expected) in recorded("iree/exports.txt") {
        let mut found = Vec::new();
        for (_, image) in images(&read(&format!("iree/{name}"))) {
            assert_eq!((image.kind, image.relocatable), (ImageKind::AmdgpuElf, false));
            for export in image.exports {
                assert_eq!(export.ordinal, found.len());
                let [x, y, z] = export.block_size.unwrap();
                let (kernel, shared) = (export.kernel, export.dynamic_shared_bytes);
                found.push(format!("{} {kernel} {shared} {x},{y},{z}", md5(&image.bytes)));
            }
        }
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn other_iree_back_ends_are_described() {
    for (name, what) in [("cuda", "CUDA"), ("vulkan", "Vulkan"), ("cpu", "a CPU")] {
        let expected = format!("executable 1: an IREE executable for {what}");
        assert_eq!(outline(&read(&format!("iree/{name}.vmfb"))), [expected]);
    }
}

#[test]
fn a_wheel_is_listed_in_file_order_with_origins() {
    let object = "gnu.a, a_member_with_a_long_name.o";
    assert_eq!(
        outline(&fixture("package.whl")),
        [
            "plain.c: other",
            "two_bundles.so: an x86-64 ELF library or program",
            "two_bundles.so, section .hip_fatbin, bundle 1, gfx1100: AmdgpuElf",
            "two_bundles.so, section .hip_fatbin, bundle 1, gfx90a:xnack+: AmdgpuElf",
            "two_bundles.so, section .hip_fatbin, bundle 2, gfx906: AmdgpuElf",
            "gnu.a, no_gpu.o: an x86-64 ELF object with no GPU code",
            &format!("{object}: an x86-64 ELF object"),
            &format!("{object}, section .hip_fatbin, bundle 1, gfx1100: AmdgpuElf"),
            &format!("{object}, section .hip_fatbin, bundle 1, gfx90a:xnack+: AmdgpuElf"),
        ]
    );
    let (origin, _) = images(&fixture("package.whl")).pop().unwrap();
    assert_eq!(origin.file().to_string(), object);
    assert_eq!(origin.file_label("p.whl"), "p.whl(gnu.a)(a_member_with_a_long_name.o)");
}

#[test]
fn alternatives_share_a_bundle_and_only_rdc_awaits_a_link() {
    for (name, bundles, relocatable) in [
        ("plain.hipfb", 1, false),
        ("two_bundles.so", 2, false),
        ("two_bundles.dll", 2, false),
        ("package.whl", 3, false),
        ("rdc_linked.so", 1, false),
        ("openmp.so", 1, false),
        ("../intel/slm_fat", 1, false),
        ("rdc_old.o", 1, true),
        ("rdc_new.o", 1, true),
        ("rdc_old.obj", 1, true),
        ("rdc_new.obj", 1, true),
    ] {
        let images = images(&fixture(name));
        assert!(images.iter().all(|(_, image)| image.relocatable == relocatable), "{name}");
        let found: BTreeSet<_> = images.into_iter().map(|(_, it)| it.bundle.unwrap()).collect();
        assert_eq!(found.len(), bundles, "{name}");
    }
}

#[test]
fn bare_files_are_told_apart() {
    for (name, expected) in [
        ("host_bitcode.o", "Bitcode"),
        ("../intel/slm_tgllp.legacy", "IntelLegacy"),
        ("slm.spv", "SpirV"),
        ("plain.c", "other"),
        ("no_gpu.o", "an x86-64 ELF object with no GPU code"),
        ("two_bundles.debug", "an x86-64 ELF library or program whose GPU code was stripped"),
    ] {
        assert_eq!(outline(&fixture(name)), [expected]);
    }
    assert_eq!(outline(&fixture("../intel/slm_fat")), ["64.12.0.0: Zebin", "64.12.10.0: Zebin"]);
    assert_eq!(images(&fixture("slm.spv"))[0].1.bundle, None);
}

#[test]
fn the_fallback_of_an_intel_fat_binary_is_one_of_its_alternatives() {
    let found = images(&fixture("intel_fat_ir"));
    let [(_, zebin), _, (_, fallback)] = &found[..] else { panic!("{found:?}") };
    assert_eq!(fallback.bytes, fixture("slm.spv"));
    assert_eq!((&fallback.bundle, &fallback.target), (&zebin.bundle, &None));
}

#[test]
fn a_host_object_keeps_its_bytes() {
    let Content::Host(host) = items(&fixture("gnu.a")).remove(0).content else { panic!() };
    assert!(host.is_object);
    assert_eq!(host.bytes, fixture("no_gpu.o"));
}

#[test]
fn text_in_a_zip_is_inflated_on_request() {
    let Content::Other(other) = items(&fixture("package.whl")).remove(0).content else { panic!() };
    assert_eq!(other.read().unwrap(), fixture("plain.c"));
}

#[test]
fn thin_members_are_left_to_the_caller() {
    let mut origins = Vec::new();
    for item in items(&fixture("thin.a")) {
        let Content::Reference(Reference::ThinMember { path }) = item.content else { panic!() };
        let member = fixture(path.to_str().unwrap());
        origins.extend(fat_binary::unwrap(member.into(), &item.origin, |it| it.origin.to_string()));
    }
    assert_eq!(origins.len(), 4);
    assert_eq!(origins[2], "compressed.o, section .hip_fatbin, bundle 1, gfx1100");
    assert_damage(&crate::write::archive(&[("self.a", &fixture("thin.a"))]), "thin archive");
}
