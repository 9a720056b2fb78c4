//! Merges the ELF headers of a link, the object that LTO will add included.

use elf_flags::{Flags, Header, Lld};

use super::bitcode_flags::LtoOutput;
use super::unit::Unit;
use super::{Conflict, Party};

/// The conflicts among the AMDGPU inputs, and the merged flags if there are none.
pub(super) fn compare(
    lld: Lld,
    linked: &[&Unit],
    lto: Option<&LtoOutput>,
    lto_name: &str,
) -> (Vec<Conflict>, Option<Flags>) {
    let elves: Vec<_> =
        linked.iter().filter_map(|unit| Some((&unit.image.origin, unit.binary()?))).collect();
    let headers: Vec<Header> =
        elves.iter().map(|(_, elf)| elf.header).chain(lto.map(|lto| lto.header)).collect();
    let merge = lld.merge(&headers);

    let name = |index: usize| {
        elves.get(index).map_or(lto_name.to_owned(), |(origin, _)| origin.file_name())
    };
    let conflicts = merge.conflicts.iter().map(|conflict| {
        let party = |index: Option<usize>, value| match (index.map(|index| elves.get(index)), lto) {
            (Some(Some((origin, elf))), _) => Party::elf(origin, elf, value),
            (Some(None), Some(lto)) => lto.party(conflict.kind, value),
            _ => Party::new(None, Some(value), String::new()),
        };
        let (offender, setter) =
            (party(Some(conflict.file), conflict.found), party(conflict.set_by, conflict.expected));
        let lld_message = conflict.lld_errors.first().map(|error| error.message(name));
        Conflict { lld_message, ..Conflict::new(conflict.kind, offender, setter) }
    });
    (conflicts.collect(), merge.merged)
}
