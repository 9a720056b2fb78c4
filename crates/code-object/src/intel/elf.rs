//! The two ELF wrappers: zebin, and the OpenCL container around patch tokens or SPIR-V.

use gpu_targets::IpVersion;
use object::LittleEndian as LE;
use object::elf::{FileHeader32, FileHeader64, SHT_SYMTAB};
use object::read::elf::{FileHeader, NoteIterator, SectionHeader, SectionTable, Sym};
use rustc_hash::FxHashSet;

use super::{ASAN_PREFIX, Device, Format, Module, legacy, spirv, ze_info};
use crate::ReadError;
use crate::limits::MAX_NAME_BYTES_PER_INPUT_BYTE;

const EM_INTELGT: u16 = 205;

const SHT_OPENCL_DEV_BINARY: u32 = 0xff00_0005;
const SHT_SPIRV: u32 = 0xff00_0009;
const SHT_ZEBIN_ZEINFO: u32 = 0xff00_0011;

const COMPAT_NOTES: &[u8] = b".note.intelgt.compat";
const NT_PRODUCT_FAMILY: u32 = 1;
const NT_CORE_FAMILY: u32 = 2;
const NT_IP_VERSION: u32 = 6;

pub(super) fn is_intel(bytes: &[u8]) -> bool {
    let Some(&[0x7f, b'E', b'L', b'F', _, 1, .., t0, t1, m0, m1]) = bytes.first_chunk::<20>()
    else {
        return false;
    };
    // The OpenCL container's file types, then those of early zebins, whose machine is a product.
    matches!(
        (u16::from_le_bytes([t0, t1]), u16::from_le_bytes([m0, m1])),
        (_, EM_INTELGT) | (0xff01..=0xff04, 0) | (0xff11..=0xff13, _)
    )
}

pub(super) fn read(bytes: &[u8]) -> Result<Module, ReadError> {
    match bytes.get(4) {
        Some(1) => Image::<FileHeader32<LE>>::parse(bytes)?.module(),
        _ => Image::<FileHeader64<LE>>::parse(bytes)?.module(),
    }
}

struct Image<'a, Elf: FileHeader> {
    bytes: &'a [u8],
    header: &'a Elf,
    sections: SectionTable<'a, Elf>,
}

/// A section's contents and their offset in the image.
type Contents<'a> = (&'a [u8], usize);

impl<'a, Elf: FileHeader<Endian = LE>> Image<'a, Elf> {
    fn parse(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let header = Elf::parse(bytes).map_err(damaged(0))?;
        let table = header.e_shoff(LE).into() as usize;
        let sections = header.sections(LE, bytes).map_err(damaged(table))?;
        let image = Self { bytes, header, sections };
        let mut name_bytes = 0;
        for section in image.sections.iter() {
            // A file that is cut short may still have the sections we read.
            image.contents(section)?;
            image.charge(&mut name_bytes, image.name(section))?;
        }
        Ok(image)
    }

    fn module(&self) -> Result<Module, ReadError> {
        let embedded = self.find(SHT_SPIRV)?.map(|(bytes, at)| spirv::read(bytes, at));
        let mut module = if let Some(ze_info) = self.find(SHT_ZEBIN_ZEINFO)? {
            self.zebin(ze_info)?
        } else if let Some((program, offset)) = self.find(SHT_OPENCL_DEV_BINARY)? {
            legacy::read(program, offset)?
        } else if self.is_zebin_without_kernels(embedded.as_ref()) {
            Module::native(Format::Zebin, self.device()?, Vec::new())
        } else {
            let is_container = self.header.e_machine(LE).0 == 0;
            return embedded.filter(|_| is_container).unwrap_or_else(|| {
                Err(ReadError::new("an Intel ELF file with no `.ze_info` or device binary"))
            });
        };
        match embedded {
            Some(Ok(spirv)) => module.adopt_variables(&spirv),
            Some(Err(error)) => module.gaps.push(format!("the embedded SPIR-V is bad: {error}")),
            None => {}
        }
        Ok(module)
    }

    /// `ocloc` writes neither code nor `.ze_info` for a source that has no kernels.
    fn is_zebin_without_kernels(&self, spirv: Option<&Result<Module, ReadError>>) -> bool {
        let names = || self.sections.iter().map(|section| self.name(section));
        self.header.e_machine(LE).0 == EM_INTELGT
            && names().any(|name| name == COMPAT_NOTES)
            && !names().any(|name| name.starts_with(b".text") || name == b".ze_info")
            && spirv.is_none_or(|spirv| spirv.as_ref().is_ok_and(|spirv| spirv.kernels.is_empty()))
    }

    fn zebin(&self, (text, offset): Contents) -> Result<Module, ReadError> {
        let mut info = ze_info::read(text).map_err(|cause| {
            ReadError::at(offset, format!("{cause}, in the `.ze_info` section"))
        })?;

        // SYCL drops argument names, which leaves only the sanitizer's globals to go by.
        if !info.kernels.iter().any(|kernel| kernel.instrumented)
            && (info.has_asan_global || self.has_asan_symbol()?)
        {
            info.kernels.iter_mut().for_each(|kernel| kernel.instrumented = true);
        }

        let mut described: FxHashSet<_> = info.kernels.iter().map(|k| k.name.as_bytes()).collect();
        described.insert(super::FUNCTION_HOLDER.as_bytes());
        let undescribed = (self.sections.iter())
            .filter_map(|section| self.name(section).strip_prefix(b".text."))
            .find(|name| !described.contains(name))
            .map(|name| format!("`.ze_info` omits kernel `{}`", String::from_utf8_lossy(name)));

        let mut module = Module::native(Format::Zebin, self.device()?, info.kernels);
        module.gaps.extend(undescribed);
        Ok(module)
    }

    fn device(&self) -> Result<Device, ReadError> {
        let mut device = Device::default();
        let machine = self.header.e_machine(LE).0;
        if machine != EM_INTELGT && machine != 0 {
            // Bit 15 of an early zebin's flags says which kind of family its machine is.
            match self.header.e_flags(LE).0 & 0x8000 {
                0 => device.product_family = Some(machine.into()),
                _ => device.core_family = Some(machine.into()),
            }
        }
        // By name, because `.note.intelgt.metrics` has the same type and holds no notes.
        let Some((_, section)) = self.sections.section_by_name(LE, COMPAT_NOTES) else {
            return Ok(device);
        };
        let (bytes, offset) = self.contents(section)?;
        let notes = NoteIterator::<Elf>::new(LE, Default::default(), bytes);
        for note in notes.map_err(damaged(offset))? {
            let note = note.map_err(damaged(offset))?;
            let value = note.desc().first_chunk().copied().map(u32::from_le_bytes);
            let value = value.filter(|&value| value != 0);
            match note.n_type(LE).0 {
                _ if !note.name().eq_ignore_ascii_case(b"IntelGT") => {}
                NT_PRODUCT_FAMILY => device.product_family = value,
                NT_CORE_FAMILY => device.core_family = value,
                NT_IP_VERSION => device.ip_version = value.map(IpVersion::from_packed),
                _ => {}
            }
        }
        Ok(device)
    }

    fn has_asan_symbol(&self) -> Result<bool, ReadError> {
        let symbols = (self.sections.symbols(LE, self.bytes, SHT_SYMTAB))
            .map_err(|error| ReadError::new(format!("bad symbol table: {error}")))?;
        let mut name_bytes = 0;
        for name in symbols.iter().filter_map(|symbol| symbol.name(LE, symbols.strings()).ok()) {
            if name.starts_with(ASAN_PREFIX.as_bytes()) {
                return Ok(true);
            }
            self.charge(&mut name_bytes, name)?;
        }
        Ok(false)
    }

    /// Keeps entries that all share one long name from taking quadratic time.
    fn charge(&self, spent: &mut usize, name: &[u8]) -> Result<(), ReadError> {
        *spent += name.len();
        if *spent / MAX_NAME_BYTES_PER_INPUT_BYTE > self.bytes.len() {
            return Err(ReadError::new("the names add up to many times the size of the file"));
        }
        Ok(())
    }

    fn find(&self, kind: u32) -> Result<Option<Contents<'a>>, ReadError> {
        let section = self.sections.iter().find(|section| section.sh_type(LE).0 == kind);
        section.map(|section| self.contents(section)).transpose()
    }

    fn contents(&self, section: &Elf::SectionHeader) -> Result<Contents<'a>, ReadError> {
        let offset = section.sh_offset(LE).into() as usize;
        let bytes = section.data(LE, self.bytes);
        Ok((bytes.map_err(|_| ReadError::at(offset, "a section runs past the end"))?, offset))
    }

    fn name(&self, section: &Elf::SectionHeader) -> &'a [u8] {
        self.sections.section_name(LE, section).unwrap_or_default()
    }
}

fn damaged(offset: usize) -> impl Fn(object::Error) -> ReadError {
    move |error| ReadError::at(offset, error.to_string())
}
