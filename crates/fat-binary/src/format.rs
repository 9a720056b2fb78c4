//! Tells a format from the first bytes of a file.

use crate::foreign::{CUDA, Foreign};
use crate::{ImageKind, Unopened, archive, bundle, host, iree, kpack, offload_binary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Image(ImageKind),
    Foreign(Foreign),
    Archive,
    Bundles,
    HostCoff,
    HostElf,
    IntelIr,
    IreeExecutable,
    IreeModule,
    Kpack,
    OffloadBinaries,
    Zip,
}

/// How much of a file tells what it is.
pub(crate) const HEAD_BYTES: usize = 512;

/// The first [`HEAD_BYTES`] are enough to decide.
pub(crate) fn sniff(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x7f, b'E', b'L', b'F', ..] => sniff_elf(head),
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            Format::Image(ImageKind::Bitcode)
        }
        [0x03, 0x02, 0x23, 0x07, ..] | [0x07, 0x23, 0x02, 0x03, ..] => {
            Format::Image(ImageKind::SpirV)
        }
        [0x50, 0xed, 0x55, 0xba, ..] => Format::Foreign(CUDA),
        [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] => {
            Format::Foreign(Foreign::unopened(Unopened::Format, "a Mach-O file"))
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Format::Zip,
        [0, 0, 0xff, 0xff, 0, 0, 0x64, 0x86 | 0xaa, ..] => {
            Format::Foreign(Foreign::harmless("a DLL import stub"))
        }
        _ if bundle::starts(head) => Format::Bundles,
        _ if archive::is_archive(head) => Format::Archive,
        _ if head.starts_with(offload_binary::MAGIC) => Format::OffloadBinaries,
        _ if kpack::starts(head) => Format::Kpack,
        _ if iree::starts_module(head) => Format::IreeModule,
        _ if host::coff::starts(head) => Format::HostCoff,
        _ => return iree::executable::sniff(head),
    })
}

/// Whether `bytes` start with the magic of a plain bundle, a compressed one or an offload binary.
pub fn is_bundle(bytes: &[u8]) -> bool {
    let magics = [bundle::MAGIC, bundle::COMPRESSED_MAGIC, offload_binary::MAGIC];
    magics.iter().any(|magic| bytes.starts_with(magic))
}

/// Whether `head` starts with `magic`, or is a file cut off well inside it.
pub(crate) fn has_magic(head: &[u8], magic: &[u8]) -> bool {
    head.starts_with(magic) || (head.len() >= 4 && magic.starts_with(head))
}

fn sniff_elf(head: &[u8]) -> Format {
    const EM_CUDA: u16 = 190;
    const EM_INTELGT: u16 = 205;
    const EM_AMDGPU: u16 = 224;
    match elf_type_and_machine(head) {
        Some((_, EM_AMDGPU)) => Format::Image(ImageKind::AmdgpuElf),
        Some((_, EM_INTELGT) | (0xff11..=0xff13, _)) => Format::Image(ImageKind::Zebin),
        Some((0xff01..=0xff03, _)) => Format::IntelIr,
        Some((0xff04, _)) => Format::Image(ImageKind::IntelLegacy),
        Some((_, EM_CUDA)) => Format::Foreign(CUDA),
        _ => Format::HostElf,
    }
}

fn elf_type_and_machine(head: &[u8]) -> Option<(u16, u16)> {
    let &[a, b, c, d] = head.get(16..)?.first_chunk()?;
    let read = if head[5] == 2 { u16::from_be_bytes } else { u16::from_le_bytes };
    Some((read([a, b]), read([c, d])))
}

/// Whether an image is in a form that a device linker takes.
pub(crate) fn is_linker_input(kind: ImageKind, bytes: &[u8]) -> bool {
    const ET_REL: u16 = 1;
    match kind {
        ImageKind::Bitcode => true,
        ImageKind::AmdgpuElf => matches!(elf_type_and_machine(bytes), Some((ET_REL, _))),
        _ => false,
    }
}
