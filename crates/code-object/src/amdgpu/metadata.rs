//! Kernels from the metadata notes, and the MessagePack form of code object versions 3 and up.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use object::LittleEndian as LE;
use object::elf::{FileHeader64, SHT_NOTE};
use object::read::elf::NoteIterator;

use super::elf::Elf;
use super::msgpack::Cursor;
use super::{Kernel, metadata_v2};
use crate::ReadError;
use crate::limits::RECENT_ARGUMENT_LISTS;

const NT_AMD_HSA_METADATA: u32 = 10;
const NT_AMDGPU_METADATA: u32 = 32;

/// Part of both argument kinds that hint at dynamic LDS.
static DYNAMIC: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("dynamic_"));

/// A kernel's `.args` as they are encoded, and what they tell.
#[derive(Clone, Copy, Default)]
struct Arguments<'a> {
    encoding: &'a [u8],
    lds_pointers: u32,
    has_dynamic_lds_size: bool,
}

/// The latest distinct lists, the last used first. They are most of the metadata, and the
/// instantiations of a template have few between them.
type Recent<'a> = Vec<Arguments<'a>>;

/// The entries of every note, in order. The linker keeps one for each copy of a weak kernel.
pub(super) fn kernels(elf: &Elf<'_>) -> Result<Vec<Kernel>, ReadError> {
    let mut kernels = Vec::new();
    for section in elf.of_kind(SHT_NOTE) {
        let mut offset = elf.offset_of(section.data);
        let damaged = |offset| ReadError::at(offset, "a note runs past the end of its section");
        let notes = NoteIterator::<FileHeader64<LE>>::new(LE, 4, section.data);
        for note in notes.map_err(|_| damaged(offset))? {
            let note = note.map_err(|_| damaged(offset))?;
            let start = elf.offset_of(note.desc());
            match (note.name(), note.n_type(LE).0) {
                (b"AMDGPU", NT_AMDGPU_METADATA) => {
                    read_note(Cursor::new(note.desc(), start), &mut kernels)?;
                }
                (b"AMD", NT_AMD_HSA_METADATA) => {
                    metadata_v2::read_note(note.desc(), start, &mut kernels)?;
                }
                _ => {}
            }
            offset = offset.max(start + note.desc().len());
        }
    }
    Ok(kernels)
}

fn read_note(mut cursor: Cursor<'_>, kernels: &mut Vec<Kernel>) -> Result<(), ReadError> {
    for _ in 0..cursor.map()? {
        if cursor.string()? == b"amdhsa.kernels" {
            let mut recent = Recent::new();
            for _ in 0..cursor.array()? {
                kernels.push(read_kernel(&mut cursor, &mut recent)?);
            }
        } else {
            cursor.skip()?;
        }
    }
    Ok(())
}

fn read_kernel<'a>(cursor: &mut Cursor<'a>, recent: &mut Recent<'a>) -> Result<Kernel, ReadError> {
    let start = cursor.offset();
    let mut kernel = Kernel::default();
    let (mut name, mut descriptor, mut lds_bytes) = (None, None, None);
    for _ in 0..cursor.map()? {
        match cursor.string()? {
            b".args" => {
                match recent.iter().position(|known| cursor.skip_if(known.encoding)) {
                    Some(at) => recent[..=at].rotate_right(1),
                    None => {
                        recent.truncate(RECENT_ARGUMENT_LISTS - 1);
                        recent.insert(0, read_arguments(cursor)?);
                    }
                }
                kernel.lds_pointer_arguments = recent[0].lds_pointers;
                kernel.reads_dynamic_lds_size = recent[0].has_dynamic_lds_size;
            }
            b".name" => name = Some(cursor.string()?),
            b".symbol" => descriptor = cursor.string()?.strip_suffix(b".kd"),
            b".group_segment_fixed_size" => lds_bytes = Some(cursor.number()?),
            b".private_segment_fixed_size" => kernel.scratch_bytes = cursor.number()?,
            b".uses_dynamic_stack" => kernel.uses_dynamic_stack = cursor.flag()?,
            b".vgpr_count" => kernel.vgprs = cursor.number()?,
            b".agpr_count" => kernel.agprs = cursor.number()?,
            b".sgpr_count" => kernel.sgprs = cursor.number()?,
            b".vgpr_spill_count" => kernel.vgpr_spills = cursor.number()?,
            b".sgpr_spill_count" => kernel.sgpr_spills = cursor.number()?,
            b".wavefront_size" => kernel.wave_size = cursor.number()?,
            b".workgroup_processor_mode" => kernel.wgp_mode = cursor.flag()?,
            b".max_flat_workgroup_size" => kernel.max_workgroup_size = Some(cursor.number()?),
            b".reqd_workgroup_size" => {
                if cursor.array()? != 3 {
                    let cause = "damaged kernel metadata: a work-group has three dimensions";
                    return Err(ReadError::at(cursor.offset(), cause));
                }
                let size = [cursor.number()?, cursor.number()?, cursor.number()?];
                kernel.required_workgroup_size = Some(size).filter(|&size| size != [0; 3]);
            }
            _ => drop(cursor.skip()?),
        }
    }
    let missing = |key| ReadError::at(start, format!("a kernel's metadata has no `{key}`"));
    kernel.name = descriptor.or(name).ok_or_else(|| missing(".name"))?.to_vec();
    kernel.lds_bytes = lds_bytes.ok_or_else(|| missing(".group_segment_fixed_size"))?;
    kernel.has_metadata = true;
    Ok(kernel)
}

fn read_arguments<'a>(outer: &mut Cursor<'a>) -> Result<Arguments<'a>, ReadError> {
    let mut cursor = outer.clone();
    let mut arguments = Arguments { encoding: outer.skip()?, ..Arguments::default() };
    if DYNAMIC.find(arguments.encoding).is_none() {
        return Ok(arguments);
    }
    for _ in 0..cursor.array()? {
        for _ in 0..cursor.map()? {
            if cursor.string()? != b".value_kind" {
                cursor.skip()?;
                continue;
            }
            match cursor.string()? {
                b"dynamic_shared_pointer" => arguments.lds_pointers += 1,
                b"hidden_dynamic_lds_size" => arguments.has_dynamic_lds_size = true,
                _ => {}
            }
        }
    }
    Ok(arguments)
}
