//! The section table of a PE file or COFF object.

use object::LittleEndian as LE;
use object::pe::{self, AnonObjectHeaderBigobj, ImageFileHeader, ImageSectionHeader};
use object::read::coff::CoffHeader;

use super::embedded::{self, Data};
use super::{File, Role, Section, add_section, describe, stored_pointers};
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};

const PE_SIGNATURE: &[u8] = b"PE\0\0";
const PE_SIGNATURE_POINTER: usize = 0x3c;
const BIG_OBJECT: &[u8] = b"\0\0\xff\xff\x02\0";

/// Neither format has much of a magic, so several fields must be plausible.
pub(crate) fn starts(head: &[u8]) -> bool {
    match head {
        [b'M', b'Z', ..] => match head.get(PE_SIGNATURE_POINTER..) {
            Some(&[low, high, 0, 0, ..]) => {
                let at = usize::from(u16::from_le_bytes([low, high]));
                head.get(at..at + 4).is_none_or(|signature| signature == PE_SIGNATURE)
            }
            _ => head.len() < 64 && head.contains(&0),
        },
        [0x64, 0x86 | 0xaa, ..] | [0x4c, 0x01, ..] => {
            let has_no_optional_header = head.get(16..18) == Some(&[0, 0]);
            has_no_optional_header && matches!(head.get(20), None | Some(b'.' | b'/' | b'_'))
        }
        _ => {
            head.starts_with(BIG_OBJECT)
                && head.get(12..28) == Some(&pe::ANON_OBJECT_HEADER_BIGOBJ_CLASS_ID.0)
        }
    }
}

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    if span.bytes.starts_with(b"MZ") {
        let signature = span.u32(PE_SIGNATURE_POINTER as u64, "the DOS header")?;
        let header_at = u64::from(signature) + PE_SIGNATURE.len() as u64;
        let base = image_base(span, header_at + size_of::<ImageFileHeader>() as u64)?;
        open_at::<ImageFileHeader>(place, span, parts, header_at, Some(base))
    } else if span.bytes.starts_with(BIG_OBJECT) {
        open_at::<AnonObjectHeaderBigobj>(place, span, parts, 0, None)
    } else {
        open_at::<ImageFileHeader>(place, span, parts, 0, None)
    }
}

fn image_base(span: &Span, optional_header: u64) -> Result<u64> {
    const WHAT: &str = "the PE header";
    if span.u16(optional_header, WHAT)? == pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC {
        span.u64(optional_header + 24, WHAT)
    } else {
        span.u32(optional_header + 28, WHAT).map(u64::from)
    }
}

/// `image_base` is `None` for an object.
fn open_at<Header: CoffHeader>(
    place: &Place,
    span: &Span,
    parts: &mut Parts,
    mut at: u64,
    image_base: Option<u64>,
) -> Result<()> {
    let is_object = image_base.is_none();
    let header = Header::parse(&*span.bytes, &mut at)
        .map_err(|_| span.damage(0, "the COFF header is cut short"))?;
    let table = header
        .sections(&*span.bytes, at)
        .map_err(|_| span.damage(at, "the COFF section table is cut off"))?;
    span.count(at, table.len() as u64, 0, "sections")?;
    let names = long_names(span, header)?;

    let (mut sections, mut searched) = (Vec::new(), Vec::new());
    for (index, section) in table.iter().enumerate() {
        // The table comes first, so only the sections' own ranges show that the file was cut.
        let data = data(span, section, is_object)?;
        let name = match section.name_offset() {
            Ok(Some(offset)) => names.c_string(offset.into(), "a section's name")?,
            _ => section.raw_name(),
        };
        let Some(role) = Role::of(name) else {
            let is_code = section.characteristics.get(LE).contains(pe::IMAGE_SCN_MEM_EXECUTE);
            let bytes = data.filter(|_| !is_code && embedded::is_searched(name));
            searched.extend(bytes.map(|bytes| Data { section: Some(name), bytes }));
            continue;
        };
        let offset = section.virtual_address.get(LE).into();
        let section = Section {
            role,
            name: span.name(at, name)?,
            index,
            address: image_base.unwrap_or(0).wrapping_add(offset),
            is_loaded: !is_object,
            data,
        };
        add_section(&mut sections, section, span)?;
    }

    let machine = header.machine();
    let processor = match machine {
        pe::IMAGE_FILE_MACHINE_AMD64 => Some("an x86-64"),
        pe::IMAGE_FILE_MACHINE_I386 => Some("an x86"),
        pe::IMAGE_FILE_MACHINE_ARM64 => Some("an AArch64"),
        _ => None,
    };
    let file = File {
        description: describe(
            processor,
            machine.0,
            if is_object { "COFF object" } else { "PE file" },
        ),
        is_object,
        sections,
        data: searched,
        pointers: &|section, record, field| {
            if is_object { Vec::new() } else { stored_pointers(section, record, field) }
        },
    };
    super::open(&file, place, span, parts);
    Ok(())
}

/// The string table, which follows the symbols and starts with its own length.
fn long_names<Header: CoffHeader>(span: &Span, header: &Header) -> Result<Span> {
    const WHAT: &str = "the COFF string table";
    let symbols = u64::from(header.pointer_to_symbol_table());
    if symbols == 0 {
        return span.slice(0, 0, WHAT);
    }
    let symbol_size = if Header::is_type_bigobj() { 20 } else { 18 };
    let at = symbols + u64::from(header.number_of_symbols()) * symbol_size;
    span.slice(at, span.u32(at, WHAT)?.into(), WHAT)
}

fn data(span: &Span, section: &ImageSectionHeader, is_object: bool) -> Result<Option<Span>> {
    let Some((offset, stored @ 1..)) = section.coff_file_range() else { return Ok(None) };
    // A linked section is padded in the file, and its true size is the virtual one.
    let size = if is_object { stored } else { stored.min(section.virtual_size.get(LE)) };
    span.get(offset.into(), stored.into(), "a section")?;
    span.slice(offset.into(), size.into(), "a section").map(Some)
}
