//! Constants, kept only as far as they lead to globals.

use super::block::{Block, Record};
use super::codes::{cast, constant};
use super::cursor::signed;
use super::type_list::TypeList;
use super::{Decoded, Failure, Result, damage, id, index, note_gap};
use crate::types::Type;
use crate::{Gap, GlobalId};

/// A shared constant with at most this many parts is dissolved into the constants that hold it.
const FEW_PARTS: usize = 16;

/// A global or a constant.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Global(GlobalId),
    /// Made of other values, and where their numbers are in [`Values::parts`].
    Compound {
        start: u32,
        end: u32,
    },
    /// Another value as another type, or in another address space.
    Cast {
        of: u32,
        changes_address_space: bool,
    },
    /// `bits` is the width of its type.
    Integer {
        value: i64,
        bits: u32,
    },
    Zero,
    Undefined,
    /// An array of `i8`, and where its record is.
    String {
        bit: u64,
    },
    InlineAssembly,
    Other,
}

/// Consecutively numbered values: a module's, or those that one function adds.
#[derive(Default)]
pub(super) struct Values {
    /// The number of the first in `list`.
    pub(super) first: usize,
    pub(super) list: Vec<Value>,
    parts: Vec<u32>,
}

impl Values {
    pub(super) fn restart(&mut self, first: usize) {
        self.first = first;
        self.list.clear();
        self.parts.clear();
    }

    pub(super) fn get(&self, number: u64) -> Option<Value> {
        self.list.get(index(number).checked_sub(self.first)?).copied()
    }

    /// Appends a constants block.
    pub(super) fn read(
        &mut self,
        block: &mut Block<'_>,
        types: &TypeList,
        operands: &mut Vec<u64>,
        gaps: &mut Vec<Gap>,
    ) -> Result<()> {
        let (start, first_value, first_part) = (block.bit(), self.list.len(), self.parts.len());
        let mut bits = 32;
        while let Some(record) = block.next_record()? {
            if let Some(value) = without_operands(record) {
                block.skip(record)?;
                self.list.push(value);
                continue;
            }
            block.read(record, operands)?;
            let invalid = || damage(record.bit, "invalid constant");
            if record.code == constant::SETTYPE {
                let ty = operands.first().and_then(|&ty| types.id(ty)).ok_or_else(invalid)?;
                bits = if let Type::Integer(bits) = types.table[ty] { bits } else { u64::BITS };
                continue;
            }
            let value = match self.decode(record.code, operands, bits) {
                Ok(value) => value,
                Err(Failure::Invalid) => return Err(invalid()),
                Err(Failure::Unknown) => {
                    let code = record.code;
                    note_gap(gaps, record.bit, format_args!("unknown constant record {code}"));
                    Value::Other
                }
            };
            self.list.push(value);
        }
        let casts = self.list[first_value..].iter().filter_map(|value| match value {
            Value::Cast { of, .. } => Some(of),
            _ => None,
        });
        let count = self.first + self.list.len();
        if casts.chain(&self.parts[first_part..]).any(|&part| part as usize >= count) {
            return Err(damage(start, "a constant refers to a value that is not defined"));
        }
        Ok(())
    }

    fn decode(&mut self, code: u64, operands: &[u64], bits: u32) -> Decoded<Value> {
        Ok(match (code, operands) {
            (constant::INTEGER, &[value, ..]) => Value::Integer { value: signed(value), bits },
            (constant::CE_CAST, &[opcode @ (cast::BITCAST | cast::ADDRSPACECAST), _, of, ..]) => {
                Value::Cast { of: id(of), changes_address_space: opcode == cast::ADDRSPACECAST }
            }
            (constant::CE_CAST, [_, _, part, ..])
            | (
                constant::CE_UNOP | constant::DSO_LOCAL_EQUIVALENT | constant::NO_CFI_VALUE,
                [_, part, ..],
            ) => self.compound([part]),
            (constant::CE_BINOP | constant::CE_CMP, [_, left, right, ..])
            | (constant::CE_EXTRACTELT, [_, left, _, right]) => self.compound([left, right]),
            (constant::CE_INSERTELT, [vector, element, _, position]) => {
                self.compound([vector, element, position])
            }
            (
                constant::AGGREGATE
                | constant::CE_SELECT
                | constant::CE_SHUFFLEVEC
                | constant::PTRAUTH
                | constant::PTRAUTH2,
                parts,
            )
            | (constant::CE_SHUFVEC_EX, [_, parts @ ..]) => self.compound(parts),
            (constant::CE_GEP_OLD | constant::CE_INBOUNDS_GEP, [_, pairs @ ..])
            | (constant::CE_GEP | constant::CE_GEP_WITH_INRANGE_INDEX_OLD, [_, _, pairs @ ..])
            | (constant::CE_GEP_WITH_INRANGE, [_, _, ..=64, _, _, pairs @ ..]) => {
                self.typed_compound(pairs)?
            }
            (constant::CE_GEP_WITH_INRANGE, [_, _, _, words, rest @ ..]) => {
                let bounds = index((words & u64::from(u32::MAX)) + (words >> 32));
                self.typed_compound(rest.get(bounds..).ok_or(Failure::Invalid)?)?
            }
            (..=constant::PTRAUTH2, _) => return Err(Failure::Invalid),
            _ => return Err(Failure::Unknown),
        })
    }

    fn typed_compound(&mut self, operands: &[u64]) -> Decoded<Value> {
        let (pairs @ [_, ..], []) = operands.as_chunks() else { return Err(Failure::Invalid) };
        Ok(self.compound(pairs.iter().map(|[_type, value]| value)))
    }

    fn compound<'a>(&mut self, parts: impl IntoIterator<Item = &'a u64>) -> Value {
        let start = self.parts.len() as u32;
        self.parts.extend(parts.into_iter().map(|&part| id(part)));
        Value::Compound { start, end: self.parts.len() as u32 }
    }

    #[inline]
    pub(super) fn parts_of<'a>(&'a self, value: &'a Value) -> &'a [u32] {
        match value {
            &Value::Compound { start, end } => {
                self.parts.get(start as usize..end as usize).unwrap_or_default()
            }
            Value::Cast { of, .. } => std::slice::from_ref(of),
            _ => &[],
        }
    }

    /// Shortens the way from each of a module's constants to its globals, keeping their order,
    /// so that a deep constant with many users is walked once. `None` if a constant holds itself.
    pub(super) fn flatten(&mut self) -> Option<()> {
        let mut flat = Vec::new();
        let mut spans: Vec<Option<(usize, usize)>> = vec![None; self.list.len()];
        let mut entered = vec![false; self.list.len()];
        let mut last_holder = vec![usize::MAX; self.list.len()];
        let mut stack = Vec::new();
        for root in 0..self.list.len() {
            stack.push((root, 0));
            while let Some((holder, next)) = stack.pop() {
                if next == 0 && std::mem::replace(&mut entered[holder], true) {
                    spans[holder]?;
                    continue;
                }
                let parts = self.parts_of(&self.list[holder]);
                if let Some(&part) = parts.get(next) {
                    stack.extend([(holder, next + 1), (part as usize, 0)]);
                    continue;
                }
                let start = flat.len();
                let mut add = |flat: &mut Vec<u32>, value: u32| {
                    if std::mem::replace(&mut last_holder[value as usize], holder) != holder {
                        flat.push(value);
                    }
                };
                for &part in parts {
                    let (from, to) = spans[part as usize]?;
                    if to - from > FEW_PARTS || matches!(self.list[part as usize], Value::Global(_))
                    {
                        add(&mut flat, part);
                        continue;
                    }
                    for inner in from..to {
                        let inner = flat[inner];
                        add(&mut flat, inner);
                    }
                }
                spans[holder] = Some((start, flat.len()));
            }
        }
        for (value, span) in self.list.iter_mut().zip(spans) {
            if let (Value::Compound { start, end }, Some((from, to))) = (value, span) {
                (*start, *end) = (from as u32, to as u32);
            }
        }
        self.parts = flat;
        Some(())
    }
}

/// The constants whose operands name no value. They can be huge, so they are not decoded.
fn without_operands(record: Record) -> Option<Value> {
    Some(match record.code {
        constant::NULL => Value::Zero,
        constant::UNDEF | constant::POISON => Value::Undefined,
        constant::STRING | constant::CSTRING => Value::String { bit: record.bit },
        constant::INLINEASM
        | constant::INLINEASM_OLD
        | constant::INLINEASM_OLD2
        | constant::INLINEASM_OLD3 => Value::InlineAssembly,
        // A block's address does not take its function's (`Function::hasAddressTaken`).
        constant::WIDE_INTEGER
        | constant::BYTE
        | constant::WIDE_BYTE
        | constant::FLOAT
        | constant::DATA
        | constant::BLOCKADDRESS => Value::Other,
        _ => return None,
    })
}
