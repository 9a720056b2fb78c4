//! Merges the ELF headers of a link, the object that LTO will add included.

use elf_flags::{ConflictKind, Flags, Header, Lld, LldError};

use super::bitcode_flags::LtoOutput;
use super::unit::Unit;
use crate::model::{Conflict, ConflictSide};

/// The conflicts among the AMDGPU inputs, and the merged flags if there are none.
pub(super) fn compare(
    lld: Lld,
    linked: &[&Unit],
    lto: Option<&LtoOutput>,
    lto_name: &str,
) -> (Vec<Conflict>, Option<Flags>) {
    let elves: Vec<_> =
        linked.iter().filter_map(|unit| Some((&unit.image.origin, unit.amdgpu()?))).collect();
    let headers: Vec<Header> =
        elves.iter().map(|(_, elf)| elf.header).chain(lto.map(|lto| lto.header)).collect();
    let merge = lld.merge(&headers);

    let name = |index: usize| {
        elves.get(index).map_or(lto_name.to_owned(), |(origin, _)| origin.file_name())
    };
    let conflicts = merge.conflicts.iter().map(|conflict| {
        let side = |index: Option<usize>, value| match (index.map(|index| elves.get(index)), lto) {
            (Some(Some((origin, elf))), _) => {
                ConflictSide::elf(origin, elf.header, elf.producer.clone(), value)
            }
            (Some(None), Some(lto)) => lto.side(conflict.kind, value),
            _ => ConflictSide::new(None, Some(value), String::new()),
        };
        let (offender, setter) =
            (side(Some(conflict.file), conflict.found), side(conflict.set_by, conflict.expected));
        let error = conflict.lld_errors.first();
        let names_file = |error: &&LldError| error.kind != ConflictKind::UnknownAbiVersion;
        Conflict {
            lld_message: error.map(|error| error.message(name)),
            lld_names_wrong_cause: error.is_some_and(|error| error.kind != conflict.kind),
            lld_names_temporary: error
                .filter(names_file)
                .is_some_and(|error| error.file >= elves.len()),
            ..Conflict::new(conflict.kind, offender, setter)
        }
    });
    (conflicts.collect(), merge.merged)
}
