//! The records of variables, functions, aliases and comdats.

use std::ops::Range;

use bytes::Bytes;

use super::attributes::Attributes;
use super::block::Record;
use super::codes::module;
use super::constants::{Value, Values};
use super::type_list::TypeList;
use super::walk::{Budget, Scope, Walker};
use super::{Result, damage, id, index};
use crate::limits::MAX_NAME_OVERLAP;
use crate::model::RUNTIME_HANDLE_SECTION;
use crate::types::{Measures, Type, TypeId};
use crate::{
    Alias, CallingConvention, Function, Global, GlobalId, GlobalKind, Initializer, Linkage, Name,
    Variable, Visibility, intrinsics,
};

/// The globals as the module block lists them, before the tables they refer to are read.
#[derive(Default)]
pub(super) struct GlobalRecords {
    comdats: Vec<Range<usize>>,
    /// Whether each section is that of runtime handles.
    sections: Vec<bool>,
    records: Vec<GlobalRecord>,
}

struct GlobalRecord {
    bit: u64,
    name: Range<usize>,
    ty: u32,
    linkage: Linkage,
    visibility: Visibility,
    /// Counts from 1.
    comdat: u32,
    kind: Kind,
}

/// A value is given by its number plus 1, and 0 is none.
enum Kind {
    Variable {
        address_space: u32,
        is_constant: bool,
        initializer: u32,
        align: Option<u64>,
        is_runtime_handle: bool,
    },
    Function {
        convention: CallingConvention,
        is_defined: bool,
        attributes: u32,
        unnamed_address: bool,
        data: [u32; 3],
    },
    Alias {
        address_space: u32,
        target: u32,
        is_ifunc: bool,
    },
}

/// What later decoding needs to know of a global, beyond its summary.
#[derive(Clone, Copy)]
pub(super) struct Details {
    pub(super) ty: TypeId,
    /// The value numbers of a variable's initializer, an alias's target, or a function's
    /// prologue, prefix and personality.
    pub(super) operands: [Option<u32>; 3],
}

/// The tables that globals refer to.
pub(super) struct Tables<'a> {
    pub(super) strings: &'a Bytes,
    pub(super) types: &'a TypeList,
    pub(super) measures: &'a Measures,
    pub(super) attributes: &'a Attributes,
    pub(super) values: &'a Values,
    pub(super) budget: &'a Budget,
}

impl GlobalRecords {
    pub(super) fn add_section(&mut self, name: &[u8]) {
        self.sections.push(name == RUNTIME_HANDLE_SECTION);
    }

    /// After the name, as `ModuleBitcodeWriter::writeModuleInfo` of LLVM 14 to 23 has them:
    ///
    /// | | variable | function | alias |
    /// |---|---|---|---|
    /// | 0 | type | type | type |
    /// | 1 | flags and address space | convention | address space |
    /// | 2 | initializer | is a declaration | target |
    /// | 3 | linkage | linkage | linkage |
    /// | 4 | alignment | attributes | visibility |
    /// | later | 5 section, 6 visibility, 11 comdat | 7 visibility, 9 `unnamed_addr`, 12 comdat; 10, 13, 14 data | |
    pub(super) fn add(&mut self, record: Record, operands: &[u64]) -> Option<()> {
        let (&[offset, size], fields) = operands.split_first_chunk()?;
        let name = index(offset)..index(offset.checked_add(size)?);
        // A writer may leave off trailing fields that are zero.
        let field = |position: usize| fields.get(position).map_or(0, |&field| id(field));
        let (kind, visibility_field, comdat) = match (record.code, fields.len()) {
            (module::COMDAT, _) => {
                self.comdats.push(name);
                return Some(());
            }
            (module::GLOBALVAR, 6..) => {
                let flags = fields[1];
                let has_value_type = flags & 2 != 0;
                let align = match field(4).checked_sub(1) {
                    Some(exponent) => Some(1_u64.checked_shl(exponent)?),
                    None => None,
                };
                let (address_space, is_constant) = (id(flags >> 2), flags & 1 != 0);
                let section = (field(5) as usize).checked_sub(1);
                let is_runtime_handle = section.and_then(|s| self.sections.get(s)) == Some(&true);
                let kind = Kind::Variable {
                    address_space,
                    is_constant,
                    initializer: field(2),
                    align,
                    is_runtime_handle,
                };
                (has_value_type.then_some(kind)?, 6, field(11))
            }
            (module::FUNCTION, 8..) => {
                let kind = Kind::Function {
                    convention: convention(field(1)),
                    is_defined: field(2) == 0,
                    attributes: field(4),
                    unnamed_address: field(9) != 0,
                    data: [field(10), field(13), field(14)],
                };
                (kind, 7, field(12))
            }
            (module::ALIAS | module::IFUNC, 4..) => {
                let (target, is_ifunc) = (field(2).checked_add(1)?, record.code == module::IFUNC);
                (Kind::Alias { address_space: field(1), target, is_ifunc }, 4, 0)
            }
            _ => return None,
        };
        let (linkage, visibility) = (linkage(field(3))?, visibility(field(visibility_field))?);
        let (bit, ty) = (record.bit, field(0));
        self.records.push(GlobalRecord { bit, name, ty, linkage, visibility, comdat, kind });
        Some(())
    }

    /// The value number of each global, in the order LLVM prints them, which gives their ids.
    pub(super) fn printed_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.records.len()).collect();
        order.sort_by_key(|&number| match self.records[number].kind {
            Kind::Variable { .. } => 0,
            Kind::Alias { is_ifunc, .. } => 1 + u8::from(is_ifunc),
            Kind::Function { .. } => 3,
        });
        order
    }

    /// The functions that have a body, in the order of the bodies.
    pub(super) fn defined(&self, order: &[usize]) -> Vec<GlobalId> {
        let is_defined = |number: usize| {
            matches!(self.records[number].kind, Kind::Function { is_defined: true, .. })
        };
        (0..)
            .zip(order)
            .filter(|(_, number)| is_defined(**number))
            .map(|(id, _)| GlobalId(id))
            .collect()
    }

    /// Everything but function bodies and what metadata adds.
    pub(super) fn summarise(
        &self,
        order: &[usize],
        tables: &Tables<'_>,
    ) -> Result<(Vec<Global>, Vec<Details>)> {
        let mut globals = Vec::with_capacity(order.len());
        let mut all_details = Vec::with_capacity(order.len());
        let mut numbers = 0..;
        let mut name_bytes = 0;
        let mut walker = Walker::default();
        let scope = Scope { module: tables.values, local: &Values::default() };
        for record in order.iter().map(|&number| &self.records[number]) {
            let invalid = |what| damage(record.bit, format!("a global has an invalid {what}"));
            let text = |range: &Range<usize>| {
                tables.strings.get(range.clone())?;
                Some(Name::from(tables.strings.slice(range.clone())))
            };
            let name = text(&record.name).ok_or_else(|| invalid("name"))?;
            name_bytes += name.len();
            if name_bytes / MAX_NAME_OVERLAP > tables.strings.len() {
                return Err(damage(record.bit, "the names of globals overlap"));
            }
            let comdat = (record.comdat as usize).checked_sub(1).map(|comdat| {
                self.comdats.get(comdat).and_then(text).ok_or_else(|| invalid("comdat"))
            });
            let ty = tables.types.id(record.ty.into()).ok_or_else(|| invalid("type"))?;
            let operands = match record.kind {
                Kind::Variable { initializer: value, .. } | Kind::Alias { target: value, .. } => {
                    [value, 0, 0]
                }
                Kind::Function { data, .. } => data,
            };
            if operands.iter().any(|&operand| operand as usize > tables.values.list.len()) {
                return Err(invalid("operand"));
            }
            let details = Details { ty, operands: operands.map(|operand| operand.checked_sub(1)) };
            let mut references = Vec::new();
            if let (Kind::Variable { .. } | Kind::Alias { .. }, Some(root)) =
                (&record.kind, details.operands[0])
            {
                walker.forget();
                tables
                    .budget
                    .spend(walker.walk(scope, &[root], |global| references.push(global)))?;
            }
            let kind = record.kind.summarise(&name, details, references, tables);
            globals.push(Global {
                number: if name.is_empty() { numbers.next() } else { None },
                name,
                linkage: record.linkage,
                visibility: record.visibility,
                comdat: comdat.transpose()?,
                kind: kind.ok_or_else(|| invalid("type or attribute list"))?,
            });
            all_details.push(details);
        }
        Ok((globals, all_details))
    }
}

impl Kind {
    fn summarise(
        &self,
        name: &Name,
        Details { ty, operands }: Details,
        references: Vec<GlobalId>,
        Tables { types, measures, attributes, values, .. }: &Tables<'_>,
    ) -> Option<GlobalKind> {
        Some(match *self {
            Self::Variable { address_space, is_constant, align, is_runtime_handle, .. } => {
                GlobalKind::Variable(Variable {
                    address_space,
                    is_constant,
                    initializer: match operands[0].and_then(|value| values.get(value.into())) {
                        None => Initializer::None,
                        Some(Value::Undefined) => Initializer::Undefined,
                        Some(_) => Initializer::Value,
                    },
                    references,
                    align,
                    layout: measures.layout(ty),
                    is_named_barrier: measures.is_named_barrier(ty),
                    is_runtime_handle,
                    absolute_address: None,
                })
            }
            Self::Function { convention, attributes: list, unnamed_address, .. } => {
                let Type::Function { .. } = types.table[ty] else { return None };
                let written = attributes.function(list.into())?;
                GlobalKind::Function(Function {
                    convention,
                    signature: measures.signature(ty),
                    has_lds_parameter: types.with_lds_parameter.contains(&ty),
                    no_callback: intrinsics::no_callback(name, written.no_callback),
                    unnamed_address,
                    ..written
                })
            }
            Self::Alias { address_space, .. } => {
                GlobalKind::Alias(Alias { address_space, layout: measures.layout(ty), references })
            }
        })
    }
}

/// LLVM's `getDecodedLinkage`, with the retired numbers.
fn linkage(code: u32) -> Option<Linkage> {
    Some(match code {
        0 | 5 | 6 | 15 => Linkage::External,
        1 | 16 => Linkage::WeakAny,
        2 => Linkage::Appending,
        3 => Linkage::Internal,
        4 | 18 => Linkage::LinkOnceAny,
        7 => Linkage::ExternWeak,
        8 => Linkage::Common,
        9 | 13 | 14 => Linkage::Private,
        10 | 17 => Linkage::WeakOdr,
        11 | 19 => Linkage::LinkOnceOdr,
        12 => Linkage::AvailableExternally,
        _ => return None,
    })
}

fn visibility(code: u32) -> Option<Visibility> {
    [Visibility::Default, Visibility::Hidden, Visibility::Protected].get(code as usize).copied()
}

/// By the numbers of `CallingConv.h`.
fn convention(code: u32) -> CallingConvention {
    match code {
        76 | 91 => CallingConvention::Kernel,
        87..=90 | 93 | 95 | 96 => CallingConvention::Shader,
        100 | 104 | 105 => CallingConvention::ShaderCallable,
        _ => CallingConvention::Other,
    }
}
