//! Decodes single metadata nodes. Mirrors `ModuleBitcodeWriter::writeDI*` of LLVM 14 to 23.

use super::block::Stream;
use super::codes::metadata as code;
use super::constants::{Value, Values};
use super::id;
use super::metadata::{Item, MetadataIndex};
use crate::debug::{Location, Node, Nodes, Tag};
use crate::{GlobalId, Name};

/// The metadata in sight: the module's, then a function's.
pub(super) struct Metadata<'a> {
    pub(super) stream: &'a Stream,
    pub(super) values: &'a Values,
    pub(super) module: Option<&'a MetadataIndex>,
    pub(super) local: Option<&'a MetadataIndex>,
}

impl Metadata<'_> {
    pub(super) fn string(&self, number: u32) -> Option<Name> {
        let Item::String(range) = self.item(number)? else { return None };
        Some(self.stream.bytes.slice(range).into())
    }

    pub(super) fn tuple(&self, number: u32) -> Option<Vec<Option<u32>>> {
        let Node::Tuple(elements) = self.node(number)? else { return None };
        Some(elements)
    }

    pub(super) fn first_element(&self, tuple: u32) -> Option<u32> {
        *self.tuple(tuple)?.first()?
    }

    /// An integer constant, without its sign.
    pub(super) fn unsigned(&self, number: u32) -> Option<u64> {
        let (value, bits) = self.integer(number)?;
        Some(value as u64 & u64::MAX.unbounded_shr(u64::BITS.saturating_sub(bits)))
    }

    /// A global, named as it is.
    pub(super) fn global(&self, number: u32) -> Option<GlobalId> {
        let (code::VALUE, operands) = self.record(number)? else { return None };
        let Value::Global(global) = self.values.get(*operands.get(1)?)? else { return None };
        Some(global)
    }

    /// The number of the value that a piece of metadata wraps.
    pub(super) fn value_number(&self, number: u32) -> Option<u32> {
        let (code::VALUE, operands) = self.record(number)? else { return None };
        operands.get(1).copied().map(id)
    }

    fn integer(&self, number: u32) -> Option<(i64, u32)> {
        let (code::VALUE, operands) = self.record(number)? else { return None };
        match self.values.get(*operands.get(1)?)? {
            Value::Integer { value, bits } => Some((value, bits)),
            Value::Zero => Some((0, u64::BITS)),
            _ => None,
        }
    }

    fn item(&self, number: u32) -> Option<Item<'_>> {
        match (number as usize).checked_sub(self.module.map_or(0, MetadataIndex::len)) {
            Some(position) => self.local?.item(self.stream, position),
            None => self.module?.item(self.stream, number as usize),
        }
    }

    fn record(&self, number: u32) -> Option<(u64, Vec<u64>)> {
        let Item::Record(mut block, record) = self.item(number)? else { return None };
        let mut operands = Vec::new();
        block.read(record, &mut operands).ok()?;
        Some((record.code, operands))
    }
}

impl Nodes for Metadata<'_> {
    type Id = u32;

    fn node(&self, number: u32) -> Option<Node<u32>> {
        let (code, operands) = self.record(number)?;
        let field = |position: usize| operands.get(position).map_or(0, |&field| id(field));
        // A reference is a number plus 1, so that 0 can be null.
        let node = |position| field(position).checked_sub(1);
        let text = |position| node(position).and_then(|id| self.string(id)).unwrap_or_default();
        // From LLVM 21 on, a flag says that the size is a constant in metadata.
        let bits = |flag: u32| match field(0) & flag {
            0 => operands.get(7).copied().unwrap_or(0),
            _ => node(7).and_then(|size| self.unsigned(size)).unwrap_or(0),
        };
        let ty = |base, elements, bits| Node::Type {
            tag: Tag::from_code(field(1).into()),
            name: text(2),
            base,
            elements,
            bits,
        };
        Some(match code {
            code::NODE | code::DISTINCT_NODE => {
                Node::Tuple((0..operands.len()).map(node).collect())
            }
            code::FILE => Node::File { name: text(1), directory: text(2) },
            code::LOCATION => Node::Location(Location {
                line: field(1),
                column: field(2),
                scope: Some(field(3)),
                inlined_at: node(4),
            }),
            code::SUBPROGRAM => Node::Subprogram {
                name: text(2),
                linkage_name: text(3),
                file: node(4),
                line: field(5),
                locals: node(15),
            },
            code::LEXICAL_BLOCK | code::LEXICAL_BLOCK_FILE => {
                Node::Block { scope: node(1), file: node(2) }
            }
            code::GLOBAL_VAR_EXPR => Node::VariableExpression { variable: node(1) },
            code::GLOBAL_VAR => {
                Node::Variable { name: text(2), file: node(4), line: field(5), ty: node(6) }
            }
            code::LOCAL_VAR => {
                Node::Variable { name: text(2), file: node(3), line: field(4), ty: node(5) }
            }
            code::BASIC_TYPE => ty(None, None, 0),
            code::DERIVED_TYPE => ty(node(6), None, bits(2)),
            code::COMPOSITE_TYPE => ty(node(6), node(11), bits(4)),
            code::SUBROUTINE_TYPE => Node::Type {
                tag: Tag::Subroutine,
                name: Name::default(),
                base: None,
                elements: None,
                bits: 0,
            },
            code::SUBRANGE => {
                Node::Subrange { count: node(1).and_then(|count| Some(self.integer(count)?.0)) }
            }
            _ => return None,
        })
    }
}
