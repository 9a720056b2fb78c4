//! The type block, read into the shared type table.

use rustc_hash::{FxHashMap, FxHashSet};

use super::block::{Extent, Stream};
use super::codes::ty;
use super::{Decoded, Failure, Result, damage, index, note_gap};
use crate::types::{Type, TypeId, TypeTable};
use crate::{Gap, Name};

/// The module's types, by the numbers that records use.
#[derive(Default)]
pub(super) struct TypeList {
    pub(super) table: TypeTable,
    /// Worked out once for each function type, however many functions have it.
    pub(super) with_lds_parameter: FxHashSet<TypeId>,
    ids: Vec<TypeId>,
    extent: Option<Extent>,
    /// Named structs that were used before their record.
    forward: FxHashMap<u64, TypeId>,
}

/// Struct names are most of a C++ module's type block, and only printing a type needs them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StructNames {
    Read,
    Skip,
}

impl TypeList {
    pub(super) fn read(
        stream: &Stream,
        extent: Extent,
        names: StructNames,
        gaps: &mut Vec<Gap>,
    ) -> Result<Self> {
        let mut list = Self { extent: Some(extent), ..Self::default() };
        let mut block = stream.enter(extent);
        let mut operands = Vec::new();
        let mut name_record = None;
        while let Some(record) = block.next_record()? {
            match record.code {
                ty::NUMENTRY => block.skip(record)?,
                ty::STRUCT_NAME => {
                    name_record = Some((block.bit(), record));
                    block.skip(record)?;
                }
                code => {
                    block.read(record, &mut operands)?;
                    let name = match name_record.take() {
                        Some((bit, record))
                            if names == StructNames::Read || code == ty::TARGET_TYPE =>
                        {
                            block.read_earlier_text(bit, record)?.into()
                        }
                        _ => Name::default(),
                    };
                    let id = match list.decode(code, &operands, name) {
                        Ok(id) => id,
                        Err(Failure::Invalid) => return Err(damage(record.bit, "invalid type")),
                        Err(Failure::Unknown) => {
                            note_gap(gaps, record.bit, format_args!("unknown type record {code}"));
                            list.table.intern(Type::Unsized("?"))
                        }
                    };
                    if list.table.has_lds_parameter(id) {
                        list.with_lds_parameter.insert(id);
                    }
                    list.ids.push(id);
                }
            }
        }
        if !list.forward.is_empty() {
            return Err(damage(extent.start, "a type refers to one that is not defined"));
        }
        Ok(list)
    }

    /// The same table, with the same ids, and with the names of its structs.
    pub(super) fn read_named(&self, stream: &Stream) -> Option<TypeTable> {
        Some(Self::read(stream, self.extent?, StructNames::Read, &mut Vec::new()).ok()?.table)
    }

    #[inline]
    pub(super) fn id(&self, number: u64) -> Option<TypeId> {
        self.ids.get(index(number)).copied()
    }

    fn decode(&mut self, code: u64, operands: &[u64], name: Name) -> Decoded<TypeId> {
        if let Some(ty) = keyword(code).and_then(Type::from_keyword) {
            return Ok(self.table.intern(ty));
        }
        let small = |value: &u64| u32::try_from(*value).map_err(|_| Failure::Invalid);
        let ty = match (code, operands) {
            (ty::INTEGER, [bits, ..]) => Type::Integer(small(bits)?),
            (ty::BYTE, [bits, ..]) => Type::Byte(small(bits)?),
            (ty::POINTER, [_]) => Type::Pointer(0),
            (ty::POINTER, [_, space, ..]) | (ty::OPAQUE_POINTER, [space, ..]) => {
                Type::Pointer(small(space)?)
            }
            (ty::ARRAY, &[length, element, ..]) => {
                Type::Array { length, element: self.part(element) }
            }
            (ty::VECTOR, &[length, element, ref scalable @ ..]) => {
                let scalable = scalable.first().is_some_and(|&flag| flag != 0);
                Type::Vector { length, element: self.part(element), scalable }
            }
            (ty::FUNCTION, [variadic, result, parameters @ ..]) => Type::Function {
                result: self.part(*result),
                parameters: self.parts(parameters),
                variadic: *variadic != 0,
            },
            (ty::STRUCT_ANON | ty::STRUCT_NAMED, [packed, members @ ..]) => {
                let body = Type::Struct { members: self.parts(members), packed: *packed != 0 };
                if code == ty::STRUCT_NAMED {
                    return Ok(self.define(name, Some(body)));
                }
                body
            }
            (ty::OPAQUE, _) => return Ok(self.define(name, None)),
            (ty::TARGET_TYPE, [count, rest @ ..]) => {
                let (types, integers) =
                    rest.split_at_checked(index(*count)).ok_or(Failure::Invalid)?;
                let integers = integers.iter().map(small).collect::<Decoded<_>>()?;
                Type::Target { name, types: self.parts(types), integers }
            }
            (..=ty::BYTE, _) => return Err(Failure::Invalid),
            _ => return Err(Failure::Unknown),
        };
        Ok(self.table.intern(ty))
    }

    fn part(&mut self, number: u64) -> TypeId {
        self.id(number).unwrap_or_else(|| {
            *self.forward.entry(number).or_insert_with(|| self.table.declare_named(Name::default()))
        })
    }

    fn parts(&mut self, numbers: &[u64]) -> Vec<TypeId> {
        numbers.iter().map(|&number| self.part(number)).collect()
    }

    fn define(&mut self, name: Name, body: Option<Type>) -> TypeId {
        let declared = self.forward.remove(&(self.ids.len() as u64));
        let id = declared.unwrap_or_else(|| self.table.declare_named(Name::default()));
        let body = body.map(|body| self.table.intern(body));
        self.table.define_named(id, name, body);
        id
    }
}

fn keyword(code: u64) -> Option<&'static [u8]> {
    Some(match code {
        ty::VOID => b"void",
        ty::HALF => b"half",
        ty::BFLOAT => b"bfloat",
        ty::FLOAT => b"float",
        ty::DOUBLE => b"double",
        ty::X86_FP80 => b"x86_fp80",
        ty::FP128 => b"fp128",
        ty::PPC_FP128 => b"ppc_fp128",
        ty::X86_MMX => b"x86_mmx",
        ty::X86_AMX => b"x86_amx",
        ty::LABEL => b"label",
        ty::METADATA => b"metadata",
        ty::TOKEN => b"token",
        _ => return None,
    })
}
