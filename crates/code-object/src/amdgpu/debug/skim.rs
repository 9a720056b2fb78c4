//! Passes over entries of `.debug_info` by a plan for each abbreviation.
//!
//! Optimised code has millions of entries for inlined calls and their variables. At most their
//! origin is wanted, and gimli would work out each attribute's size anew for every one.

use gimli::constants as dw;
use gimli::{Abbreviation, DwTag, Reader as _, UnitHeader, UnitOffset};

use super::dwarf::Reader;

/// Which of an entry's attributes are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// `DW_AT_abstract_origin` alone.
    Origin,
    Nothing,
}

/// How to take the entries of one abbreviation.
pub(super) struct Plan {
    pub(super) tag: DwTag,
    pub(super) has_children: bool,
    pub(super) attributes: usize,
    /// `None` if gimli is to read them: all is wanted, or a form is a rare one.
    pub(super) steps: Option<Steps>,
}

/// The parts of an entry that take a look, each with the bytes that lie before it, and the bytes
/// after the last.
pub(super) struct Steps(Vec<(usize, Part)>, usize);

#[derive(Clone, Copy)]
enum Part {
    Number,
    Block,
    Origin,
}

impl Plan {
    pub(super) fn new(kind: &Abbreviation, wanted: Wanted, unit: &UnitHeader<Reader<'_>>) -> Self {
        let (tag, has_children) = (kind.tag(), kind.has_children());
        let steps = (wanted != Wanted::All).then(|| Steps::new(kind, wanted, unit)).flatten();
        Self { tag, has_children, attributes: kind.attributes().len(), steps }
    }
}

impl Steps {
    fn new(kind: &Abbreviation, wanted: Wanted, unit: &UnitHeader<Reader<'_>>) -> Option<Self> {
        let (mut parts, mut bytes) = (Vec::new(), 0);
        for attribute in kind.attributes() {
            let is_wanted =
                wanted == Wanted::Origin && attribute.name() == dw::DW_AT_abstract_origin;
            let part = match (attribute.form(), attribute.size(unit)) {
                (form, _) if is_wanted => (form == dw::DW_FORM_ref4).then_some(Part::Origin)?,
                (_, Some(size)) => {
                    bytes += size;
                    continue;
                }
                (dw::DW_FORM_exprloc, _) => Part::Block,
                (dw::DW_FORM_addrx | dw::DW_FORM_loclistx | dw::DW_FORM_rnglistx, _)
                | (dw::DW_FORM_udata | dw::DW_FORM_sdata, _) => Part::Number,
                _ => return None,
            };
            parts.push((std::mem::take(&mut bytes), part));
        }
        Some(Self(parts, bytes))
    }

    /// Passes over an entry's attributes, and gives its origin if that is wanted.
    #[inline]
    pub(super) fn take(&self, rest: &mut Reader<'_>) -> gimli::Result<Option<UnitOffset>> {
        let mut origin = None;
        for &(before, part) in &self.0 {
            rest.skip(before)?;
            match part {
                Part::Number => rest.skip_leb128()?,
                Part::Block => {
                    let length = rest.read_uleb128()?;
                    rest.skip(length.try_into().unwrap_or(usize::MAX))?;
                }
                Part::Origin => origin = Some(UnitOffset(rest.read_u32()? as usize)),
            }
        }
        rest.skip(self.1).map(|()| origin)
    }
}
