//! Merges the ELF headers of a link, the object that LTO will add included.

use elf_flags::{ConflictKind, Flags, Header, Lld, Machine, Value};

use super::bitcode_flags::LtoOutput;
use super::device_link::DeviceLink;
use super::unit::Unit;
use super::{Conflict, Party};
use crate::load::{Linkable, NotGpuCode};

#[derive(Clone, Copy)]
enum File<'a> {
    Elf(&'a Unit),
    Foreign(&'a NotGpuCode),
    Lto(&'a LtoOutput<'a>),
}

/// The conflicts among the units at `order`, and the merged flags if there are none.
pub(super) fn compare(
    link: &DeviceLink,
    order: &[usize],
    lto: Option<&LtoOutput>,
) -> (Vec<Conflict>, Option<Flags>) {
    let (files, headers): (Vec<File>, Vec<Header>) =
        in_link_order(link, order, lto).into_iter().unzip();
    let lld = link.options.llvm.map(Lld::release).unwrap_or_default();
    let merge = lld
        .with_amdgpu_emulation(link.line.emulation.as_deref() == Some("elf64_amdgpu"))
        .merge(&headers);

    let party = |index: usize, kind, value| match files[index] {
        File::Elf(unit) => {
            Party::elf(&unit.image.origin, unit.binary().expect("an ELF unit"), value)
        }
        File::Foreign(other) => {
            Party::new(Some(&other.origin), Some(value), format!("ELF for {value}"))
        }
        File::Lto(lto) => lto.party(kind, value),
    };
    let name = |index: usize, kind| match files[index] {
        File::Elf(unit) => unit.image.origin.file_name(),
        File::Foreign(other) => other.origin.file_name(),
        // Machines are compared before LTO runs.
        File::Lto(lto) if kind == ConflictKind::Machine => lto.first_input().file_name(),
        File::Lto(_) => link.lto_object_name(),
    };
    let conflicts = merge.conflicts.iter().map(|conflict| {
        let mut offender = party(conflict.file, conflict.kind, conflict.found);
        let mut setter = match conflict.set_by {
            Some(index) => party(index, conflict.kind, conflict.expected),
            None => Party::new(None, Some(conflict.expected), String::new()),
        };
        // The host file is the stranger in a device link, even where it came first.
        if conflict.found == Value::Machine(Machine::AMDGPU) {
            std::mem::swap(&mut offender, &mut setter);
        }
        let lines: Vec<_> = conflict
            .lld_errors
            .iter()
            .map(|error| error.message(|index| name(index, error.kind)))
            .collect();
        Conflict {
            lld_message: lines.into_iter().next(),
            ..Conflict::new(conflict.kind, offender, setter)
        }
    });
    let foreign_bitcode = foreign_bitcode(link, order);
    let merged = merge.merged.filter(|_| foreign_bitcode.is_empty());
    (foreign_bitcode.into_iter().chain(conflicts).collect(), merged)
}

fn in_link_order<'a>(
    link: &DeviceLink<'a>,
    order: &[usize],
    lto: Option<&'a LtoOutput>,
) -> Vec<(File<'a>, Header)> {
    let mut foreign = link.foreign.iter().peekable();
    let as_file = |(_, other): &'a (usize, NotGpuCode)| match other.linkable {
        Some(Linkable::Elf(header)) => Some((File::Foreign(other), header)),
        _ => None,
    };
    let mut files = Vec::new();
    for &index in order {
        files.extend(
            std::iter::from_fn(|| foreign.next_if(|(before, _)| *before <= index))
                .filter_map(as_file),
        );
        let unit = link.units[index];
        files.extend(unit.binary().map(|binary| (File::Elf(unit), binary.header)));
    }
    files.extend(foreign.filter_map(as_file));
    files.extend(lto.map(|lto| (File::Lto(lto), lto.header)));
    files
}

fn foreign_bitcode(link: &DeviceLink, order: &[usize]) -> Vec<Conflict> {
    let Some(first) = order.first().map(|&index| &link.units[index].image.origin) else {
        return Vec::new();
    };
    let conflicts = link.foreign.iter().filter_map(|(before, other)| {
        let Some(Linkable::Bitcode { triple }) = &other.linkable else { return None };
        let offender = Party::new(Some(&other.origin), None, format!("bitcode for {triple}"));
        let setter =
            Party::new(Some(first), Some(Value::Machine(Machine::AMDGPU)), "AMDGPU".to_owned());
        let names = [other.origin.file_name(), first.file_name()];
        let [later, earlier] =
            if *before == 0 { [&names[1], &names[0]] } else { [&names[0], &names[1]] };
        let lld_message = Some(format!("{later} is incompatible with {earlier}"));
        Some(Conflict { lld_message, ..Conflict::new(ConflictKind::Machine, offender, setter) })
    });
    conflicts.collect()
}
