//! The attributes of functions; those of parameters and results are passed over.

use rustc_hash::FxHashMap;

use super::block::{Extent, Stream};
use super::codes::{PARAMATTR_CODE_ENTRY, PARAMATTR_GRP_CODE_ENTRY, attribute};
use super::{Decoded, Failure, Result, damage, index, note_gap};
use crate::{CallingConvention, Function, Gap, Name};

/// The slot of a group that applies to the function itself.
const FUNCTION_SLOT: u64 = u32::MAX as u64;

// How an attribute is encoded.
const FLAG: u64 = 0;
const INTEGER: u64 = 1;
const KEY: u64 = 3;
const KEY_AND_VALUE: u64 = 4;
const WITHOUT_TYPE: u64 = 5;
const WITH_TYPE: u64 = 6;
const RANGE: u64 = 7;
const RANGE_LIST: u64 = 8;

/// Each group as a function that has those attributes and nothing else.
#[derive(Default)]
pub(super) struct Attributes {
    groups: FxHashMap<u64, Function>,
    /// The function group of each attribute list.
    lists: Vec<Option<u64>>,
    /// The highest kind in any group, which tells how old a reader may be.
    pub(super) last_kind: u64,
}

impl Attributes {
    pub(super) fn read(
        stream: &Stream,
        blocks: impl IntoIterator<Item = Extent>,
        gaps: &mut Vec<Gap>,
    ) -> Result<Self> {
        let mut attributes = Self::default();
        let mut operands = Vec::new();
        for extent in blocks {
            let mut block = stream.enter(extent);
            while let Some(record) = block.next_record()? {
                block.read(record, &mut operands)?;
                match attributes.add(record.code, &operands) {
                    Ok(()) => {}
                    Err(Failure::Invalid) => return Err(damage(record.bit, "invalid attributes")),
                    Err(Failure::Unknown) => {
                        note_gap(gaps, record.bit, "unknown encoding of attributes");
                    }
                }
            }
        }
        Ok(attributes)
    }

    /// A function with the attributes of `list`, which counts from 1.
    pub(super) fn function(&self, list: u64) -> Option<Function> {
        let group = match list.checked_sub(1) {
            Some(list) => *self.lists.get(index(list))?,
            None => None,
        };
        Some(group.and_then(|group| self.groups.get(&group)).map_or_else(blank, Function::clone))
    }

    fn add(&mut self, code: u64, operands: &[u64]) -> Decoded<()> {
        if let (PARAMATTR_GRP_CODE_ENTRY, [_, _, attributes @ ..]) = (code, operands) {
            self.last_kind = self.last_kind.max(last_kind(attributes));
        }
        match (code, operands) {
            (PARAMATTR_GRP_CODE_ENTRY, [group, FUNCTION_SLOT, attributes @ ..]) => {
                let function = self.groups.entry(*group).or_insert_with(blank);
                let mut rest = attributes;
                while !rest.is_empty() {
                    rest = apply(rest, function)?;
                }
            }
            (PARAMATTR_GRP_CODE_ENTRY, _) => {}
            (PARAMATTR_CODE_ENTRY, groups) => {
                let own = groups.iter().find(|group| self.groups.contains_key(group));
                self.lists.push(own.copied());
            }
            _ => return Err(Failure::Unknown),
        }
        Ok(())
    }
}

/// The highest kind among the attributes up to the first that has a range or is a string.
fn last_kind(mut attributes: &[u64]) -> u64 {
    let mut last = 0;
    while let [encoding, kind, rest @ ..] = attributes {
        attributes = match *encoding {
            FLAG | WITHOUT_TYPE => rest,
            INTEGER | WITH_TYPE => rest.get(1..).unwrap_or_default(),
            RANGE | RANGE_LIST => &[],
            _ => break,
        };
        last = last.max(*kind);
    }
    last
}

/// Applies the first attribute and gives back the rest.
fn apply<'a>(attributes: &'a [u64], function: &mut Function) -> Decoded<&'a [u64]> {
    match attributes {
        [FLAG, kind, rest @ ..] => {
            match *kind {
                attribute::ALWAYS_INLINE => function.always_inline = true,
                attribute::NO_CALLBACK => function.no_callback = true,
                attribute::NO_INLINE => function.no_inline = true,
                attribute::OPTIMIZE_NONE => function.optimize_none = true,
                attribute::SANITIZE_ADDRESS => function.sanitize_address = true,
                _ => {}
            }
            Ok(rest)
        }
        [INTEGER | WITH_TYPE, _, _, rest @ ..] | [WITHOUT_TYPE, _, rest @ ..] => Ok(rest),
        [encoding @ (KEY | KEY_AND_VALUE), rest @ ..] => {
            let (key, rest) = string(rest)?;
            let (value, rest) = if *encoding == KEY { (Vec::new(), rest) } else { string(rest)? };
            let slot = match &key[..] {
                b"target-cpu" => &mut function.target_cpu,
                b"target-features" => &mut function.target_features,
                b"amdgpu-lds-size" => &mut function.lds_size,
                b"amdgpu-flat-work-group-size" => &mut function.flat_work_group_size,
                _ => return Ok(rest),
            };
            *slot = Some(Name::from(value));
            Ok(rest)
        }
        [..=WITH_TYPE, ..] => Err(Failure::Invalid),
        _ => Err(Failure::Unknown),
    }
}

fn string(operands: &[u64]) -> Decoded<(Vec<u8>, &[u64])> {
    let length = operands.iter().position(|&byte| byte == 0).ok_or(Failure::Invalid)?;
    Ok((operands[..length].iter().map(|&byte| byte as u8).collect(), &operands[length + 1..]))
}

fn blank() -> Function {
    Function {
        convention: CallingConvention::Other,
        signature: 0,
        has_lds_parameter: false,
        target_cpu: None,
        target_features: None,
        lds_size: None,
        flat_work_group_size: None,
        no_callback: false,
        always_inline: false,
        no_inline: false,
        optimize_none: false,
        sanitize_address: false,
        unnamed_address: false,
        has_runtime_handle: false,
        body: None,
    }
}
