//! What an ELF program or shared library tells the dynamic loader.

use std::path::Path;

use bytes::Bytes;
use memchr::memmem;
use object::Endianness;
use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{Dyn, FileHeader, ProgramHeader};

use crate::files::read_file;
use crate::limits;

/// The functions through which a library hands code from its own data to a runtime.
const MODULE_LOADERS: [&str; 6] = [
    "hipModuleLoadData",
    "hipModuleLoadFatBinary",
    "hsa_code_object_reader_create_from_memory",
    "zeModuleCreate",
    "clCreateProgramWithBinary",
    "clCreateProgramWithIL",
];

/// The loader passes over a library that differs from the program in any of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Architecture {
    pub(super) machine: elf::Machine,
    pub(super) is_64: bool,
    is_little_endian: bool,
}

/// A linked ELF file's header and dynamic segment.
pub(super) struct Dynamic {
    pub(super) architecture: Architecture,
    /// `None` if they are damaged, or exceed a cap.
    pub(super) tags: Option<Tags>,
}

#[derive(Default)]
pub(super) struct Tags {
    pub(super) needed: Vec<Vec<u8>>,
    pub(super) soname: Option<Vec<u8>>,
    /// `None` beside a `runpath`, which makes the loader ignore it.
    pub(super) rpath: Option<Vec<u8>>,
    pub(super) runpath: Option<Vec<u8>>,
    /// `-z nodefaultlib`.
    pub(super) skips_default_folders: bool,
    pub(super) has_interpreter: bool,
}

impl Dynamic {
    /// `None` for anything but a linked ELF file.
    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let bytes = regular_file(path)?;
        Self::read::<FileHeader64<_>>(&bytes).or_else(|| Self::read::<FileHeader32<_>>(&bytes))
    }

    fn read<Elf: FileHeader<Endian = Endianness>>(data: &[u8]) -> Option<Self> {
        let header = Elf::parse(data).ok()?;
        let endian = header.endian().ok()?;
        let architecture = Architecture {
            machine: header.e_machine(endian),
            is_64: header.is_class_64(),
            is_little_endian: header.is_little_endian(),
        };
        let is_linked = matches!(header.e_type(endian), elf::ET_EXEC | elf::ET_DYN);
        (is_linked && architecture.machine != elf::EM_AMDGPU)
            .then(|| Self { architecture, tags: Segment::<Elf>::read(data).and_then(|s| s.tags()) })
    }
}

/// Whether a library has a section for device code, or loads modules from memory. Only its
/// headers and dynamic strings are read, so that its size does not matter.
pub(super) fn shows_gpu_code(path: &Path) -> bool {
    fn shows<Elf: FileHeader<Endian = Endianness>>(data: &[u8]) -> Option<bool> {
        let header = Elf::parse(data).ok()?;
        let endian = header.endian().ok()?;
        // What is damaged, or has no sections, may hold anything.
        let sections = header.sections(endian, data).ok().filter(|table| !table.is_empty());
        let (Some(sections), Some(segment)) = (sections, Segment::<Elf>::read(data)) else {
            return Some(true);
        };
        let mut names = sections.iter().filter_map(|each| sections.section_name(endian, each).ok());
        let imports = |name: &&str| memmem::find(segment.strings, name.as_bytes()).is_some();
        Some(names.any(fat_binary::is_device_section) || MODULE_LOADERS.iter().any(imports))
    }
    let Some(bytes) = regular_file(path) else { return true };
    shows::<FileHeader64<_>>(&bytes).or_else(|| shows::<FileHeader32<_>>(&bytes)).unwrap_or(true)
}

/// A pipe that a file names could block for ever, and standard input can be read only once.
fn regular_file(path: &Path) -> Option<Bytes> {
    (path != Path::new("-") && path.is_file()).then(|| read_file(path).ok())?
}

/// The dynamic segment, found as the loader finds it: without the section table.
struct Segment<'a, Elf: FileHeader> {
    endian: Endianness,
    entries: &'a [Elf::Dyn],
    strings: &'a [u8],
    has_interpreter: bool,
}

impl<'a, Elf: FileHeader<Endian = Endianness>> Segment<'a, Elf> {
    fn read(data: &'a [u8]) -> Option<Self> {
        let header = Elf::parse(data).ok()?;
        let endian = header.endian().ok()?;
        let segments = header.program_headers(endian, data).ok()?;
        let of_type = |kind| segments.iter().filter(move |each| each.p_type(endian) == kind);
        let entries = match of_type(elf::PT_DYNAMIC).next() {
            Some(segment) => segment.dynamic(endian, data).ok()??,
            None => &[],
        };
        let entries = entries.split(|entry| entry.tag(endian) == elf::DT_NULL).next()?;
        let value = |tag| Some(entries.iter().rfind(|e| e.tag(endian) == tag)?.val(endian));
        let strings = match value(elf::DT_STRTAB).zip(value(elf::DT_STRSZ)) {
            Some((address, size)) => of_type(elf::PT_LOAD)
                .find_map(|load| load.data_range(endian, data, address, size).ok()?)?,
            None => &[],
        };
        let has_interpreter = of_type(elf::PT_INTERP).next().is_some();
        Some(Self { endian, entries, strings, has_interpreter })
    }

    fn tags(&self) -> Option<Tags> {
        let mut tags = Tags { has_interpreter: self.has_interpreter, ..Tags::default() };
        let mut bytes_left = limits::DYNAMIC_STRING_BYTES;
        for entry in self.entries {
            let value = entry.val(self.endian);
            let mut string = || {
                let rest = self.strings.get(usize::try_from(value).ok()?..)?;
                let length = memchr::memchr(0, rest)?;
                bytes_left = bytes_left.checked_sub(length + 1)?;
                Some(rest[..length].to_vec())
            };
            match entry.tag(self.endian) {
                elf::DT_NEEDED => tags.needed.push(string()?),
                elf::DT_SONAME => tags.soname = Some(string()?),
                elf::DT_RPATH => tags.rpath = Some(string()?),
                elf::DT_RUNPATH => tags.runpath = Some(string()?),
                elf::DT_FLAGS_1 => tags.skips_default_folders = value & elf::DF_1_NODEFLIB.0 != 0,
                _ => {}
            }
        }
        tags.rpath.take_if(|_| tags.runpath.is_some());
        Some(tags)
    }
}
