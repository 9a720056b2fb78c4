//! Reading one header.

use elf_flags::{Header, HeaderError, merge};

use crate::link::elf;

fn amdgpu(abi_version: u32, e_flags: u32) -> Header {
    Header::parse(&elf([2, 1, 224, 1, 64, abi_version, e_flags])).unwrap()
}

#[test]
fn each_version_is_read_with_its_own_bits() {
    for (version, e_flags, shown) in [
        (2, 0x12c, "gfx900:xnack+"),
        (3, 0x22f, "gfx906:sramecc+:xnack-"),
        (3, 0x036, "gfx1030"),
        (4, 0x53f, "gfx90a"),
        (5, 0xe3f, "gfx90a:sramecc+:xnack-"),
        (6, 0x0100_0151, "gfx9-generic"),
        (6, 0x37f, "unknown-0x7f:xnack+"),
        (6, 0, "generic"),
    ] {
        let header = amdgpu(version - 2, e_flags);
        assert_eq!(header.to_string(), shown);
        assert_eq!(header.code_object_version(), Some(version));
        assert_eq!(header.target(), shown.parse().ok());
    }
}

#[test]
fn only_version_6_has_a_generic_version() {
    let version = |abi| amdgpu(abi, 0x0200_0054).flags().unwrap().code().unwrap().generic_version;
    assert_eq!((version(3), version(4)), (0, 2));
}

#[test]
fn other_operating_systems_have_no_code_object_version() {
    let pal = Header::parse(&elf([2, 1, 224, 1, 65, 0, 0x36])).unwrap();
    assert_eq!((pal.code_object_version(), pal.to_string().as_str()), (None, "gfx1030"));
}

#[test]
fn foreign_files_are_named() {
    for ([class, order, machine], shown) in [
        ([2, 1, 62], "x86-64"),
        ([2, 2, 21], "big-endian PowerPC64"),
        ([1, 1, 224], "32-bit AMDGPU"),
        ([2, 1, 999], "ELF machine 999"),
    ] {
        let header = Header::parse(&elf([class, order, machine, 1, 0, 0, 0x0102_0304])).unwrap();
        assert_eq!(header.to_string(), shown);
        assert_eq!((header.e_flags, header.flags()), (0x0102_0304, None));
    }
}

#[test]
fn cut_and_damaged_headers_never_panic() {
    let whole = elf([2, 1, 224, 1, 64, 3, 0x53f]);
    for length in 0..whole.len() {
        let error =
            if length < 4 { HeaderError::NotElf } else { HeaderError::Truncated { length } };
        assert_eq!(Header::parse(&whole[..length]), Err(error));
    }
    let sound = Header::parse(&whole).unwrap();
    for (offset, byte) in
        (0..whole.len()).flat_map(|offset| (0..=255).map(move |byte| (offset, byte)))
    {
        let mut damaged = whole.clone();
        damaged[offset] = byte;
        match Header::parse(&damaged) {
            Ok(header) => {
                let merge = merge(&[header, sound]);
                assert_eq!(merge.conflicts.is_empty(), merge.lld_errors.is_empty(), "{header}");
            }
            Err(error) => assert!(offset < 6, "{error}"),
        }
    }
}
