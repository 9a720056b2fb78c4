//! Finds the inputs of a device link that are for another machine.

use elf_flags::{ConflictKind, Machine, Value};

use super::device_link::DeviceLink;
use crate::load::{Linkable, NotGpuCode};
use crate::model::{Conflict, ConflictSide, Origin};

/// An input that is not GPU code.
pub(super) struct Foreign {
    pub(super) file: NotGpuCode,
    /// The number of the link's units that come before it.
    pub(super) before: usize,
    pub(super) is_lazy: bool,
}

/// A conflict for each. lld checks machines as it opens files, even members that it never uses.
pub(super) fn conflicts(link: &DeviceLink, order: &[usize]) -> Vec<Conflict> {
    let Some(first) = order.first().map(|&index| link.units[index]) else { return Vec::new() };
    let amdgpu = Value::Machine(Machine::AMDGPU);
    let setter = match first.amdgpu() {
        Some(elf) => {
            ConflictSide::elf(&first.image.origin, elf.header, elf.producer.clone(), amdgpu)
        }
        None => ConflictSide::new(Some(&first.image.origin), Some(amdgpu), "bitcode".to_owned()),
    };
    let first_elf = order.iter().copied().find(|&index| link.units[index].amdgpu().is_some());
    let mut conflicts = Vec::new();
    for Foreign { file: other, before, is_lazy } in link.foreign {
        let description = match &other.linkable {
            Some(Linkable::Elf(header)) => format!("ELF for {}", header.machine),
            Some(Linkable::Bitcode { triple }) => format!("bitcode for {triple}"),
            None => continue,
        };
        // As `isCompatible`: lld names the first ELF file that it has taken, else the first
        // bitcode.
        let taken =
            [first_elf, order.first().copied()].into_iter().flatten().find(|index| index < before);
        let taken = taken.map(|index| &link.units[index].image.origin);
        let lld_message = match (link.line.emulation.as_deref(), before) {
            (Some(emulation), _) => {
                Some(format!("{} is incompatible with {emulation}", other.origin.file_name()))
            }
            // The very first file sets the machine, so it is the device code that lld refuses.
            (None, 0) => conflicts.is_empty().then(|| {
                let taken = (!is_lazy).then_some(&other.origin);
                incompatible(&link.units[0].image.origin, taken)
            }),
            (None, _) => Some(incompatible(&other.origin, taken)),
        };
        let offender = ConflictSide::new(Some(&other.origin), None, description);
        conflicts.push(Conflict {
            lld_message,
            ..Conflict::new(ConflictKind::Machine, offender, setter.clone())
        });
    }
    conflicts
}

fn incompatible(file: &Origin, taken: Option<&Origin>) -> String {
    let with = taken.map(|taken| format!(" with {}", taken.file_name())).unwrap_or_default();
    format!("{} is incompatible{with}", file.file_name())
}
