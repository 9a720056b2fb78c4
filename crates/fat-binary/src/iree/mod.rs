//! IREE's bytecode modules (`.vmfb`), whose read-only data holds the executables.
//!
//! Slot numbers follow `bytecode_module_def.fbs` of IREE's releases from 2024 to 3.14.

pub(crate) mod executable;
mod flatbuffer;

use self::flatbuffer::Table;
use crate::Step;
use crate::foreign::Foreign;
use crate::format::{self, Format};
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};

/// A length, the root's offset, then the identifier. Text has no zero in that offset.
pub(crate) fn starts_module(head: &[u8]) -> bool {
    head.get(7..12) == Some(b"\0IREE")
}

pub(crate) fn open_module(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    const RODATA_SEGMENTS: u64 = 9;
    let len = u64::from(span.u32(0, "the IREE module")?);
    let module = span.slice(4, len, "the IREE module")?;
    let external_at = (4 + len).next_multiple_of(64);

    // Variants for several GPUs are separate executables, and the module picks among them.
    let bundle = place.clone().into_bundle().into_final();
    let mut number = 0;
    for segment in Table::root(&module)?.tables(RODATA_SEGMENTS)? {
        let data = match segment_data(segment, span, external_at) {
            Ok(data) => data,
            Err(damage) => {
                parts.plain(place.clone(), Err(damage))?;
                continue;
            }
        };
        let foreign = match format::sniff(&data.bytes) {
            Some(Format::IreeExecutable | Format::Image(_)) => None,
            Some(Format::Foreign(what)) => Some(what),
            Some(Format::HostElf | Format::IreeModule) => {
                Some(Foreign::harmless("an IREE executable for a CPU"))
            }
            // Constants may happen to start like any other format.
            _ if executable::has_header(&data.bytes) => None,
            _ => continue,
        };
        number += 1;
        let place = bundle.join(Step::Executable { number });
        match foreign {
            Some(what) => parts.foreign(&place, what),
            None => parts.plain(place, Ok(data))?,
        }
    }
    if parts.list.is_empty() {
        parts.foreign(place, Foreign::harmless("an IREE module with no executables"));
    }
    Ok(())
}

fn segment_data(segment: Table, file: &Span, external_at: u64) -> Result<Span> {
    const EMBEDDED_DATA: u64 = 2;
    const EXTERNAL_OFFSET: u64 = 3;
    const EXTERNAL_LENGTH: u64 = 4;
    match segment.u64(EXTERNAL_LENGTH)? {
        0 => segment.vector(EMBEDDED_DATA, 1),
        len => {
            let at = external_at.saturating_add(segment.u64(EXTERNAL_OFFSET)?);
            file.slice(at, len, "a data segment of the IREE module")
        }
    }
}
