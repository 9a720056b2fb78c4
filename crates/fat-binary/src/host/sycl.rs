//! The images of a linked SYCL program, which lie in its sections with no header between them.

use std::collections::BTreeMap;

use super::{File, Role, image_length};
use crate::Step;
use crate::node::{Parts, Place};
use crate::packed::{Packed, ZSTD_MAGIC};
use crate::reader::{Result, Span};

/// An address and a size.
const RECORD: u64 = 16;

pub(super) struct Images<'a> {
    table: Option<&'a Span>,
    /// The size at each address that `.tgtimg` lists and that has not been read yet.
    listed: BTreeMap<u64, u64>,
    count: usize,
}

impl<'a> Images<'a> {
    pub(super) fn new(file: &'a File) -> Self {
        let table = file.with_role(Role::SyclTable).next();
        let mut listed = BTreeMap::new();
        if let Some((section, data)) = table {
            let sizes = (0..).map_while(|index| data.u64(index * RECORD + 8, "").ok());
            let records = (file.pointers)(section, RECORD, 0).into_iter().zip(sizes);
            listed.extend(records.filter_map(|(address, size)| Some((address?, size))));
        }
        Self { table: table.map(|(_, data)| data), listed, count: 0 }
    }

    /// Reads the section at `address`.
    pub(super) fn read(
        &mut self,
        place: &Place,
        address: u64,
        data: &Span,
        parts: &mut Parts,
    ) -> Result<()> {
        let mut next = data.skip_zeros(0);
        while let Some(at) = next {
            self.count += 1;
            let place = place.join(Step::Bundle { number: self.count }).into_bundle();
            let rest = data.tail(at);
            let start = address.wrapping_add(at);
            let listed = self.listed.remove(&start);
            let len = if rest.bytes.starts_with(ZSTD_MAGIC) {
                // The listed size is the decompressed one.
                let packed = Packed::zstd_frame(&rest, listed);
                let len = packed.as_ref().ok().map(|packed| packed.stream.len());
                parts.packed(place, packed)?;
                len
            } else {
                let len = listed.or_else(|| image_length::of(&rest.bytes));
                parts.plain(place, rest.slice(0, len.unwrap_or(rest.len()), "the SYCL image"))?;
                len.filter(|len| (1..=rest.len()).contains(len))
            };
            next = match len {
                Some(len) => data.skip_zeros(at + len),
                None => {
                    let following = self.listed.range(start..).next();
                    following
                        .map(|(next, _)| next.wrapping_sub(address))
                        .filter(|&next| next < data.len())
                }
            };
        }
        Ok(())
    }

    /// Fails if a listed image was not met in any section.
    pub(super) fn finish(self) -> Result<()> {
        match (self.table, self.listed.iter().find(|&(_, &size)| size != 0)) {
            (Some(table), Some((address, _))) => {
                Err(table.damage(0, format!("no SYCL image is at {address:#x}, as .tgtimg claims")))
            }
            _ => Ok(()),
        }
    }
}
