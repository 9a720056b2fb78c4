//! Images in a host file's data, which the program hands to a runtime itself (`hipModuleLoadData`).
//!
//! Nothing lists them, so they are found by their magics. Compilers and runtimes hold the same
//! magics as constants, so one that leads to no whole image is no damage.

use memchr::memmem;

use super::image_length::{self, SPIRV_MAGIC};
use crate::format::{self, Format};
use crate::limits::{MAX_FALSE_STARTS, MAX_NAME_BYTES, RELEASED_BYTES};
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};
use crate::{ImageKind, Step, archive, bundle, intel};

const MAGICS: [&[u8]; 5] =
    [b"\x7fELF", bundle::MAGIC, bundle::COMPRESSED_MAGIC, SPIRV_MAGIC, archive::MAGIC];

/// A run of a host file that holds data, and that no other reader claims.
pub(super) struct Data<'a> {
    /// `None` in a file without a section table.
    pub(super) section: Option<&'a [u8]>,
    pub(super) bytes: Span,
}

/// Whether a section of data may be the program's own. Host bitcode repeats the rest of the file.
pub(super) fn is_searched(name: &[u8]) -> bool {
    let tools = [".debug", ".zdebug", ".eh_frame", ".gcc_except_table", ".llvmbc", ".llvm.lto"];
    !tools.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Adds every image in `data`, which are runs of `file`.
pub(super) fn search(data: &[Data], place: &Place, file: &Span, parts: &mut Parts) -> Result<()> {
    file.check_room(data.iter().map(|data| data.bytes.len()), "sections")?;
    let finders = MAGICS.map(memmem::Finder::new);
    let mut false_starts = 0;
    for Data { section, bytes } in data {
        let mut searched = 0;
        for (start, window) in (0..).step_by(RELEASED_BYTES).zip(bytes.bytes.chunks(RELEASED_BYTES))
        {
            let end = start + window.len();
            let find = |finder: &memmem::Finder, from: usize| {
                let reach = (end + finder.needle().len() - 1).min(bytes.bytes.len());
                finder.find(bytes.bytes.get(from..reach)?).map(|at| from + at)
            };
            let mut hits = finders.each_ref().map(|finder| find(finder, searched.max(start)));
            while let Some(&at) = hits.iter().flatten().min() {
                let rest = bytes.tail(at as u64);
                searched = at + 1;
                if let Some(read) = reader(&rest.bytes) {
                    let place = place_of(place, *section, rest.offset - file.offset);
                    match read(place, &rest, parts)? {
                        Some(image_len) => searched = at + image_len as usize,
                        None => false_starts += 1,
                    }
                }
                if false_starts > MAX_FALSE_STARTS {
                    let cause =
                        format!("gave up after {MAX_FALSE_STARTS} damaged images in the data");
                    return Err(rest.damage(0, cause));
                }
                for (hit, finder) in hits.iter_mut().zip(&finders) {
                    if hit.is_some_and(|hit| hit < searched) {
                        *hit = find(finder, searched);
                    }
                }
            }
            if let Some(pager) = place.pager.filter(|_| window.len() == RELEASED_BYTES) {
                pager.release(window);
            }
        }
    }
    Ok(())
}

fn place_of(file: &Place, section: Option<&[u8]>, offset: u64) -> Place {
    let name =
        |name: &[u8]| String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES)]).into();
    let section = section.map(|section| file.join(Step::Section { name: name(section) }));
    section.as_ref().unwrap_or(file).join(Step::Embedded { offset }).into_bundle().into_final()
}

/// Adds the image that a span starts with, and gives its length; `None` if it is not whole.
type Reader = fn(Place, &Span, &mut Parts) -> Result<Option<u64>>;

/// The reader for a start that is plausible at a glance, which a bare magic is not.
fn reader(head: &[u8]) -> Option<Reader> {
    const ELFOSABI_AMDGPU_HSA: u8 = 64;
    Some(match format::sniff(head)? {
        Format::Image(ImageKind::AmdgpuElf) if head[7] == ELFOSABI_AMDGPU_HSA => elf,
        Format::Image(ImageKind::Zebin | ImageKind::IntelLegacy) => elf,
        Format::Image(ImageKind::SpirV) if is_for_opencl(head) => spirv,
        Format::Bundles if bundle::is_plausible(head) => bundle::read_embedded,
        Format::Archive if intel::may_be_fat(head) => fat_binary,
        _ => return None,
    })
}

fn add(place: Place, span: &Span, len: Option<u64>, parts: &mut Parts) -> Result<Option<u64>> {
    let Some(len) = len else { return Ok(None) };
    parts.plain(place, span.slice(0, len, "the image")).map(|()| Some(len))
}

fn elf(place: Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
    add(place, span, image_length::of(&span.bytes), parts)
}

fn fat_binary(place: Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
    let is_fat = |&len: &u64| intel::is_fat_archive(&span.bytes[..len as usize]);
    add(place, span, image_length::of(&span.bytes).filter(is_fat), parts)
}

const OP_LINE: u16 = 8;
const OP_EXT_INST: u16 = 12;
const OP_MEMORY_MODEL: u16 = 14;
const OP_ENTRY_POINT: u16 = 15;
const OP_FUNCTION: u16 = 54;
const OP_FUNCTION_END: u16 = 56;
const OP_NO_LINE: u16 = 317;

/// Each instruction of a SPIR-V module with the offset of its end, up to one that cannot be.
fn instructions(module: &[u8]) -> impl Iterator<Item = (u16, usize)> {
    let mut end = image_length::SPIRV_HEADER;
    std::iter::from_fn(move || {
        let &[a, b, c, d] = module.get(end..)?.first_chunk()?;
        let words = usize::from(u16::from_le_bytes([c, d]));
        end += words * 4;
        (words != 0 && end <= module.len()).then_some((u16::from_le_bytes([a, b]), end))
    })
}

/// Graphics libraries embed shaders by the thousand, and those have another memory model.
fn is_for_opencl(module: &[u8]) -> bool {
    const OPENCL: &[u8] = &[2, 0, 0, 0];
    // Only capabilities, extensions and imports come before the model.
    let model = instructions(module).take(256).find(|&(opcode, _)| opcode == OP_MEMORY_MODEL);
    matches!(module.get(4..8), Some([0, _, 1, 0]))
        && model.is_some_and(|(_, end)| module[..end].ends_with(OPENCL))
}

/// A module states no length, and ends with its last function. One without kernels is a library
/// of built-ins, which is stepped over.
fn spirv(place: Place, span: &Span, parts: &mut Parts) -> Result<Option<u64>> {
    let (mut len, mut has_kernel) = (None, false);
    for (opcode, end) in instructions(&span.bytes) {
        match opcode {
            OP_FUNCTION => len = None,
            OP_LINE | OP_NO_LINE | OP_EXT_INST => {}
            _ if len.is_some() => break,
            OP_FUNCTION_END => len = Some(end as u64),
            OP_ENTRY_POINT => has_kernel = true,
            _ => {}
        }
    }
    if has_kernel { add(place, span, len, parts) } else { Ok(len) }
}
