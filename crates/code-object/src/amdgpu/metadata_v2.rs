//! The YAML metadata of code object version 2.

use super::Kernel;
use crate::ReadError;
use crate::yaml::{self, Node};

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
    let (mut kernel, mut axis) = (Kernel::default(), 0);
    yaml::walk(text, |path, node| {
        match (path, node) {
            (["Kernels", "-"], Node::MappingEnd) if kernel.name.is_empty() => {
                return Err("a kernel has no name".into());
            }
            (["Kernels", "-"], Node::MappingEnd) => {
                kernels.push(Kernel { has_metadata: true, ..std::mem::take(&mut kernel) });
                axis = 0;
            }
            (["Kernels", "-", path @ ..], Node::Scalar(value)) => {
                set_field(&mut kernel, &mut axis, path, value).ok_or("expected a number")?;
            }
            _ => {}
        }
        Ok(())
    })
    .map_err(|(place, cause)| damaged(place.index(), &cause))
}

/// `axis` counts the work-group dimensions read so far. `None` if a number is malformed.
fn set_field(kernel: &mut Kernel, axis: &mut usize, path: &[&str], value: &str) -> Option<()> {
    let number = || value.parse::<u32>().ok();
    match path {
        ["Name"] => kernel.name = value.into(),
        ["Args", "-", "ValueKind"] if value == "DynamicSharedPointer" => {
            kernel.lds_pointer_arguments += 1;
        }
        ["Attrs", "ReqdWorkGroupSize", "-"] if *axis < 3 => {
            kernel.required_workgroup_size.get_or_insert([1; 3])[*axis] = number()?;
            *axis += 1;
        }
        ["CodeProps", "GroupSegmentFixedSize"] => kernel.lds_bytes = value.parse().ok()?,
        ["CodeProps", "PrivateSegmentFixedSize"] => kernel.scratch_bytes = value.parse().ok()?,
        ["CodeProps", "IsDynamicCallStack"] => kernel.uses_dynamic_stack = value == "true",
        ["CodeProps", "WavefrontSize"] => kernel.wave_size = number()?,
        ["CodeProps", "NumSGPRs"] => kernel.sgprs = number()?,
        ["CodeProps", "NumVGPRs"] => kernel.vgprs = number()?,
        ["CodeProps", "NumSpilledSGPRs"] => kernel.sgpr_spills = number()?,
        ["CodeProps", "NumSpilledVGPRs"] => kernel.vgpr_spills = number()?,
        ["CodeProps", "MaxFlatWorkGroupSize"] => kernel.max_workgroup_size = Some(number()?),
        _ => {}
    }
    Some(())
}
