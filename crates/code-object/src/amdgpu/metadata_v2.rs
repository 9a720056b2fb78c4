//! The YAML metadata of code object version 2.

use std::borrow::Cow;

use saphyr_parser::{Event, Parser};

use super::Kernel;
use crate::ReadError;

/// An open mapping or sequence.
enum Level<'a> {
    /// Holds the key whose value is being read.
    Mapping(Option<Cow<'a, str>>),
    /// Holds the index of the item being read.
    Sequence(usize),
}

/// Adds the kernels of one note, which starts at `offset` in the file.
pub(super) fn read_note(
    note: &[u8],
    offset: usize,
    kernels: &mut Vec<Kernel>,
) -> Result<(), ReadError> {
    let damaged = |at: usize, cause: &str| {
        ReadError::at(offset + at, format!("damaged kernel metadata: {cause}"))
    };
    let text = str::from_utf8(note).map_err(|error| damaged(error.valid_up_to(), "not UTF-8"))?;
    let mut open = Vec::new();
    let mut kernel = Kernel::default();
    for event in Parser::new_from_str(text.trim_end_matches('\0')) {
        let (event, span) = event.map_err(|error| damaged(error.marker().index(), error.info()))?;
        match event {
            Event::MappingStart(..) => open.push(Level::Mapping(None)),
            Event::SequenceStart(..) => open.push(Level::Sequence(0)),
            Event::MappingEnd | Event::SequenceEnd => {
                open.pop();
                if inside_kernel(&open).is_some_and(<[_]>::is_empty) {
                    if kernel.name.is_empty() {
                        return Err(damaged(span.start.index(), "a kernel has no name"));
                    }
                    kernels.push(Kernel { has_metadata: true, ..std::mem::take(&mut kernel) });
                }
                end_value(&mut open);
            }
            Event::Scalar(value, ..) => {
                if let Some(Level::Mapping(key @ None)) = open.last_mut() {
                    *key = Some(value);
                    continue;
                }
                if let Some(path) = inside_kernel(&open) {
                    set_field(&mut kernel, path, &value)
                        .ok_or_else(|| damaged(span.start.index(), "expected a number"))?;
                }
                end_value(&mut open);
            }
            Event::Alias(_) => end_value(&mut open),
            _ => {}
        }
    }
    Ok(())
}

fn end_value(open: &mut [Level<'_>]) {
    match open.last_mut() {
        Some(Level::Mapping(key)) => *key = None,
        Some(Level::Sequence(index)) => *index += 1,
        None => {}
    }
}

/// The levels below an item of `Kernels`.
fn inside_kernel<'a, 'b>(open: &'b [Level<'a>]) -> Option<&'b [Level<'a>]> {
    match open {
        [Level::Mapping(Some(key)), Level::Sequence(_), path @ ..] if key == "Kernels" => {
            Some(path)
        }
        _ => None,
    }
}

/// `None` if a number is malformed.
fn set_field(kernel: &mut Kernel, path: &[Level<'_>], value: &str) -> Option<()> {
    let key = |depth: usize| match path.get(depth) {
        Some(Level::Mapping(Some(key))) => key.as_ref(),
        _ => "",
    };
    let number = || value.parse::<u32>().ok();
    match (key(0), key(1)) {
        ("Name", "") => kernel.name = value.into(),
        ("Args", "") if key(2) == "ValueKind" && value == "DynamicSharedPointer" => {
            kernel.lds_pointer_arguments += 1;
        }
        ("Attrs", "ReqdWorkGroupSize") => {
            if let Some(&Level::Sequence(axis @ 0..3)) = path.get(2) {
                kernel.required_workgroup_size.get_or_insert([1; 3])[axis] = number()?;
            }
        }
        ("CodeProps", "GroupSegmentFixedSize") => kernel.lds_bytes = value.parse().ok()?,
        ("CodeProps", "PrivateSegmentFixedSize") => kernel.scratch_bytes = value.parse().ok()?,
        ("CodeProps", "IsDynamicCallStack") => kernel.uses_dynamic_stack = value == "true",
        ("CodeProps", "WavefrontSize") => kernel.wave_size = number()?,
        ("CodeProps", "NumSGPRs") => kernel.sgprs = number()?,
        ("CodeProps", "NumVGPRs") => kernel.vgprs = number()?,
        ("CodeProps", "NumSpilledSGPRs") => kernel.sgpr_spills = number()?,
        ("CodeProps", "NumSpilledVGPRs") => kernel.vgpr_spills = number()?,
        ("CodeProps", "MaxFlatWorkGroupSize") => kernel.max_workgroup_size = Some(number()?),
        _ => {}
    }
    Some(())
}
