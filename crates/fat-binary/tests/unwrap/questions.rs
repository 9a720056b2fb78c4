//! What a caller may ask without knowing a magic or a section's name.

use fat_binary::{Content, Origin, Runtime, Step, is_archive, is_bundle, is_thin_archive};

use crate::{fixture, items, write};

#[test]
fn archives_and_bundles_are_told_by_their_start() {
    let answers = |bytes: &[u8]| [is_archive(bytes), is_thin_archive(bytes), is_bundle(bytes)];
    assert_eq!(answers(&fixture("gnu.a")), [true, false, false]);
    assert_eq!(answers(b"!<thin>\n"), [true, true, false]);
    assert_eq!(answers(&fixture("../stored/new.hipfb")), [false, false, true]);
    assert_eq!(answers(b"__CLANG_OFFLOAD_BUNDLE__"), [false, false, true]);
    assert_eq!(answers(b"\x10\xff\x10\xad"), [false, false, true]);
    assert_eq!(answers(b""), [false; 3]);
}

#[test]
fn an_origin_names_its_runtime() {
    let image = fixture("../intel/slm.spv");
    for section in ["__CLANG_OFFLOAD_BUNDLE__sycl-spir64", "OFFLOAD_DEVICE_CODE"] {
        let found = items(&write::library(&[(section, &image)]));
        let runtimes: Vec<_> = found.iter().map(|item| item.origin.runtime()).collect();
        assert_eq!(runtimes, [None, Some(Runtime::Sycl)]);
    }
    let runtime = |step| Origin::default().join(step).runtime();
    assert_eq!(runtime(Step::Executable { number: 1 }), Some(Runtime::Iree));
    assert_eq!(runtime(Step::Section { name: ".hip_fatbin".into() }), None);
}

#[test]
fn a_host_s_format_has_no_remark() {
    let Content::Host(host) = items(&write::library(&[])).remove(0).content else { panic!() };
    assert_eq!(host.format, "an x86-64 ELF library or program");
    assert_eq!(host.description, "an x86-64 ELF library or program with no GPU code");
}
