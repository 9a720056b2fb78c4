//! What is said about a link beyond lld's own lines.

use elf_flags::{Flags, Header, Lld, merge};

use crate::link::{elf, file_name};

/// `gfx90a:xnack+@5` is an object of code object version 5.
fn headers(objects: &str) -> Vec<Header> {
    let header = |object: &str| match object.split_once('@') {
        Some((target, version)) => {
            let abi_version = version.parse::<u8>().unwrap() - 2;
            Header::relocatable(Flags::for_target(target.parse().unwrap(), abi_version))
        }
        None => Header::parse(&elf([2, 1, 62, 1, 0, 0, 0])).unwrap(),
    };
    objects.split(' ').map(header).collect()
}

#[track_caller]
fn check(lld: Lld, objects: &str, expected: &[&str]) {
    let conflicts = lld.merge(&headers(objects)).conflicts.into_iter().map(|each| {
        let lines: Vec<_> = each.lld_errors.iter().map(|error| error.message(file_name)).collect();
        let set_by = each.set_by.map_or("lld".to_owned(), file_name);
        let (kind, file) = (each.kind, file_name(each.file));
        format!(
            "{kind:?}: {file} {} / {set_by} {} [{}]",
            each.found,
            each.expected,
            lines.join("; ")
        )
    });
    assert_eq!(conflicts.collect::<Vec<_>>(), expected);
}

#[test]
fn every_conflict_is_found_with_the_file_that_set_the_value() {
    check(
        Lld::default(),
        "gfx90a@5 gfx90a:xnack+@5 gfx90a:xnack-@5 gfx908@5 host gfx90a@4",
        &[
            "Xnack: 2.o xnack- / 1.o xnack+ []",
            "Mach: 3.o gfx908 / 0.o gfx90a []",
            "Machine: 4.o x86-64 / 0.o AMDGPU [4.o is incompatible with 0.o]",
            "AbiVersion: 5.o code object version 4 / 0.o code object version 5 []",
        ],
    );
}

#[test]
fn an_old_object_is_not_an_xnack_conflict() {
    check(
        Lld::default(),
        "gfx900:xnack+@5 gfx900:xnack-@3",
        &[
            "AbiVersion: 1.o code object version 3 / 0.o code object version 5 [incompatible xnack: 1.o]",
        ],
    );
    // lld takes the old object's bits for a setting, and then blames a sound file.
    check(
        Lld::default(),
        "gfx900@5 gfx900:xnack-@3 gfx900@5",
        &[
            "AbiVersion: 1.o code object version 3 / 0.o code object version 5 [incompatible xnack: 2.o]",
        ],
    );
    check(
        Lld::default(),
        "gfx906@3 gfx906@5",
        &[
            "AbiVersion: 1.o code object version 5 / 0.o code object version 3 [incompatible e_flags: 1.o]",
        ],
    );
}

#[test]
fn another_processor_is_one_conflict() {
    check(
        Lld::default(),
        "gfx90a:xnack+@6 gfx11-generic@6 gfx90a@6",
        &[
            "Mach: 1.o gfx11-generic / 0.o gfx90a [incompatible mach: 1.o; incompatible generic version: 1.o]",
        ],
    );
}

#[test]
fn a_setting_that_would_still_conflict_on_the_right_processor_is_reported_too() {
    check(
        Lld::default(),
        "gfx90a:sramecc+@5 gfx908:sramecc-@5",
        &[
            "Mach: 1.o gfx908 / 0.o gfx90a [incompatible mach: 1.o]",
            "Sramecc: 1.o sramecc- / 0.o sramecc+ []",
        ],
    );
}

#[test]
fn old_objects_show_their_whole_flags() {
    check(
        Lld::default(),
        "gfx900:xnack+@3 gfx803@3",
        &["EFlags: 1.o 0x2a (gfx803) / 0.o 0x12c (gfx900:xnack+) [incompatible e_flags: 1.o]"],
    );
}

#[test]
fn an_unknown_version_depends_on_the_release() {
    check(Lld::release(19), "gfx90a@6", &[]);
    check(
        Lld::release(16),
        "gfx90a@6 gfx90a@5",
        &[
            "UnknownAbiVersion: 0.o code object version 6 / lld code object version 5 [unknown abi version: \x04]",
        ],
    );
    check(
        Lld::default(),
        "gfx90a@9",
        &[
            "UnknownAbiVersion: 0.o AMD HSA ABI version 7 / lld code object version 6 [unknown abi version: \x07]",
        ],
    );
}

#[test]
fn the_emulation_makes_a_leading_host_object_the_foreign_one() {
    check(
        Lld::default().with_amdgpu_emulation(true),
        "host gfx90a@5",
        &["Machine: 0.o x86-64 / lld AMDGPU [0.o is incompatible with elf64_amdgpu]"],
    );
}

#[test]
fn merged_flags_name_the_target() {
    let merged = merge(&headers("gfx90a@5 gfx90a:xnack+@5")).merged.unwrap();
    assert_eq!((merged.e_flags, merged.to_string().as_str()), (0x73f, "gfx90a:xnack+"));
    assert_eq!(merge(&[]).merged, None);
    assert_eq!(merge(&headers("host host")), merge(&[]));
}
