//! What the symbols and sections of a host ELF file tell of the device code that it should have.

use memchr::memmem::Finder;
use object::elf::EM_AMDGPU;
use object::read::archive::ArchiveFile;
use object::read::elf::{ElfFile64, ElfSymbolIterator64, FileHeader as _};
use object::{Endianness, Object as _, ObjectKind, ObjectSection, ObjectSymbol};

use crate::collections::unique;
use crate::model::{Origin, Unlinked};

/// What clang puts before a kernel's identifier to name the host function that launches it.
const STUB_PREFIX: &[u8] = b"__device_stub__";

/// The new offloading driver's lists of what a device link must register.
const ENTRY_SECTIONS: [&str; 3] =
    ["llvm_offload_entries", "hip_offloading_entries", "omp_offloading_entries"];

/// What an entry's symbol has before the name of its kernel or variable.
const ENTRY_PREFIXES: [&[u8]; 2] = [b".offloading.entry.", b".omp_offloading.entry."];

pub(crate) struct HostElf<'a>(pub(crate) ElfFile64<'a, Endianness>);

impl<'a> HostElf<'a> {
    pub(crate) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let elf = ElfFile64::parse(bytes).ok()?;
        (elf.elf_header().e_machine(elf.endian()) != EM_AMDGPU).then_some(Self(elf))
    }

    /// The file itself, or the members of an archive.
    pub(crate) fn all_in(bytes: &'a [u8], origin: &Origin) -> Vec<(Origin, Self)> {
        let Ok(archive) = ArchiveFile::parse(bytes) else {
            return Vec::from_iter(Self::parse(bytes).map(|elf| (origin.clone(), elf)));
        };
        let members = archive.members().map_while(Result::ok).enumerate();
        let objects = members.filter_map(|(index, member)| {
            let name = String::from_utf8_lossy(member.name()).into();
            let step = fat_binary::Step::ArchiveMember { index, name };
            Some((origin.within(origin.inner.join(step)), Self::parse(member.data(bytes).ok()?)?))
        });
        objects.collect()
    }

    fn symbols(&self) -> ElfSymbolIterator64<'a, '_, Endianness> {
        if self.0.symbol_table().is_some() { self.0.symbols() } else { self.0.dynamic_symbols() }
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = &'a [u8]> {
        self.symbols().filter(|symbol| symbol.is_definition()).filter_map(|s| s.name_bytes().ok())
    }

    fn has_section(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        // A file of debug info keeps the sections' names and not their contents.
        let stored = self.0.sections().filter(|s| s.file_range().is_some_and(|(_, len)| len > 0));
        stored.filter_map(|section| section.name().ok()).any(is_wanted)
    }

    /// The kernels that it has launch stubs for.
    pub(crate) fn stubs(&self) -> impl Iterator<Item = Vec<u8>> {
        let finder = Finder::new(STUB_PREFIX);
        self.definitions().filter_map(move |name| kernel_of_stub(name, &finder))
    }

    /// Whether it is an object that was compiled as HIP, with its device code finished on its own.
    pub(crate) fn is_hip_without_rdc(&self) -> bool {
        let awaits_link =
            |name: &str| name == ".llvm.offloading" || name.starts_with("__CLANG_OFFLOAD_BUNDLE__");
        let is_hip = || {
            self.has_section(|name| name == ".hip_fatbin")
                || self.definitions().any(|name| name.starts_with(b"__hip_cuid_"))
        };
        self.0.kind() == ObjectKind::Relocatable && !self.has_section(awaits_link) && is_hip()
    }

    /// For a linked file that holds no device code, what shows that it should.
    pub(crate) fn unlinked(&self, origin: &Origin) -> Option<Unlinked> {
        // The old driver leaves the symbol of the bundle for the device link to define.
        let imports_bundle = self.has_section(|name| name == ".hipFatBinSegment")
            && (self.0.dynamic_symbols().filter(|symbol| symbol.is_undefined()))
                .any(|symbol| symbol.name_bytes().is_ok_and(|n| n.starts_with(b"__hip_fatbin")));
        if !imports_bundle && !self.has_section(|name| ENTRY_SECTIONS.contains(&name)) {
            return None;
        }
        let entries = self
            .definitions()
            .filter_map(|name| ENTRY_PREFIXES.iter().find_map(|prefix| name.strip_prefix(*prefix)));
        let regions = entries.filter(|name| name.starts_with(b"__omp_offloading_"));
        let kernels = unique(self.stubs().chain(regions.map(<[u8]>::to_vec)));
        Some(Unlinked { origin: origin.clone(), kernels, imports_bundle })
    }
}

/// `_Z1kv` for `_Z16__device_stub__kv`. An identifier of 85 bytes or more is not followed.
fn kernel_of_stub(stub: &[u8], finder: &Finder) -> Option<Vec<u8>> {
    let at = finder.find(stub)?;
    let rest = &stub[at + STUB_PREFIX.len()..];
    if at == 0 {
        return Some(rest.to_vec());
    }
    let (scope, digits) = stub[..at].split_at_checked(at.checked_sub(2)?)?;
    let length: usize = str::from_utf8(digits).ok()?.parse().ok()?;
    Some([scope, length.checked_sub(STUB_PREFIX.len())?.to_string().as_bytes(), rest].concat())
}
