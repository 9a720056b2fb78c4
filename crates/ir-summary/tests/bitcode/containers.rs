//! What may surround a module.

use ir_summary::{Format, Position};

use crate::{body, complete, find, fixture, names};

#[test]
fn the_wrapper_header_is_seen_through() {
    let bytes = fixture("wrapped.bc");
    assert!(!bytes.starts_with(b"BC"));
    assert_eq!(ir_summary::detect(&bytes), Some(Format::Bitcode));
    assert!(complete(bytes).triple.starts_with(b"arm64-apple-macosx"));
}

#[test]
fn offsets_count_the_wrapper_header() {
    const FIRST_BLOCK: usize = 20 + 4;
    let mut bytes = fixture("wrapped.bc");
    bytes[FIRST_BLOCK] |= 3;
    let error = ir_summary::read(bytes.into()).err().unwrap();
    assert_eq!(error.position, Position::Offset(FIRST_BLOCK as u64));
}

#[test]
fn padding_is_passed_over() {
    for padding in [&b"\n"[..], &[0; 3], &[0; 4096]] {
        let padded = complete([&fixture("kernel.bc"), padding].concat());
        assert_eq!(padded.difference(&complete(fixture("kernel.bc"))), None);
    }
}

#[test]
fn a_second_module_is_a_gap() {
    let concatenated = [fixture("kernel.bc"), fixture("typed.bc")].concat();
    for bytes in [fixture("two-modules.bc"), concatenated] {
        let module = ir_summary::read(bytes.into()).unwrap();
        assert_eq!(names(&module, &body(&module, "kernel").calls), ["helper"]);
        let [gap] = &module.gaps[..] else { panic!("{:?}", module.gaps) };
        assert!(gap.function.is_none() && gap.cause.contains("several modules"));
    }
}

#[test]
fn a_thin_lto_summary_is_passed_over() {
    let module = complete(fixture("thin.bc"));
    assert_eq!(names(&module, &body(&module, "helper").uses), ["tile"]);
}

#[test]
fn host_bitcode_gives_up_its_embedded_device_code() {
    let module = complete(fixture("host.bc"));
    let wrapper = module[find(&module, "__hip_fatbin_wrapper")].as_variable().unwrap();
    assert_eq!(module.byte_array(find(&module, "__hip_fatbin_wrapper")), None);
    let embedded = module.byte_array(wrapper.references[0]).unwrap();
    assert_eq!(embedded, fixture("thin.bc"));
}
