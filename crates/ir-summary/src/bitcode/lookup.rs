//! What is kept of a bitcode file, to answer later questions about it.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::block::{Bookmark, Extent, Stream};
use super::body::{BodyReader, Locations};
use super::codes::constant;
use super::constants::{Value, Values};
use super::globals::Details;
use super::listing;
use super::metadata::{Attachments, Kinds, MetadataIndex};
use super::nodes::Metadata;
use super::type_list::TypeList;
use super::walk::{Scope, Walker};
use crate::limits::MAX_ZERO_BYTES;
use crate::source::SourceLookup;
use crate::stack::Listing;
use crate::types::{Measures, Type, TypeId, TypeTable};
use crate::{Declaration, Frame, GlobalId, Member, Module, Reference, debug};

pub(super) struct Source {
    pub(super) stream: Stream,
    pub(super) types: TypeList,
    pub(super) measures: Measures,
    pub(super) named_types: OnceLock<Option<TypeTable>>,
    pub(super) last_attribute_kind: u64,
    pub(super) values: Values,
    pub(super) constants: Option<Bookmark>,
    pub(super) kinds: Kinds,
    pub(super) metadata: Option<MetadataIndex>,
    /// By global.
    pub(super) details: Vec<Details>,
    /// The attachments of variables and declarations; a definition holds its own.
    pub(super) attachments: FxHashMap<GlobalId, Attachments>,
    /// The ids of aliases and ifuncs. Variables come before them, and functions after.
    pub(super) aliases: Range<usize>,
    /// Sorted by function.
    pub(super) definitions: Vec<Definition>,
    /// A walker is as large as the module, so lookups hand theirs on.
    pub(super) spare_walkers: Mutex<Vec<Walker>>,
}

/// A function's body, and what has been worked out about it so far.
pub(super) struct Definition {
    pub(super) function: GlobalId,
    pub(super) body: Extent,
    pub(super) metadata_block: Option<Extent>,
    pub(super) attachments: Attachments,
    metadata: OnceLock<Option<Box<MetadataIndex>>>,
    locations: OnceLock<Box<Locations>>,
}

impl Definition {
    pub(super) fn new(function: GlobalId, body: Extent) -> Self {
        Self {
            function,
            body,
            metadata_block: None,
            attachments: Attachments::default(),
            metadata: OnceLock::new(),
            locations: OnceLock::new(),
        }
    }
}

impl Source {
    pub(super) fn is_function(&self, global: GlobalId) -> bool {
        global.index() >= self.aliases.end
    }

    pub(super) fn is_alias(&self, global: GlobalId) -> bool {
        self.aliases.contains(&global.index())
    }

    pub(super) fn attachments(&self, global: GlobalId) -> Attachments {
        let defined = self.definition(global).map(|definition| definition.attachments);
        defined.or_else(|| self.attachments.get(&global).copied()).unwrap_or_default()
    }

    /// The module's metadata, with that of `owner` if it is a defined function.
    pub(super) fn metadata(&self, owner: Option<GlobalId>) -> Metadata<'_> {
        let local = owner.and_then(|owner| self.definition(owner)).and_then(|definition| {
            let read =
                || MetadataIndex::read(&self.stream, definition.metadata_block?, &self.kinds).ok();
            definition.metadata.get_or_init(|| Some(Box::new(read()?.0))).as_deref()
        });
        Metadata {
            stream: &self.stream,
            values: &self.values,
            module: self.metadata.as_ref(),
            local,
        }
    }

    /// The bytes of an `alloca`, unless `count` is no constant.
    pub(super) fn alloca_bytes(&self, scope: Scope<'_>, ty: u64, count: u32) -> Option<u64> {
        let Value::Integer { value: count, .. } = scope.uncast(count, false) else { return None };
        Some(self.measures.layout(self.types.id(ty)?)?.size.saturating_mul(count.try_into().ok()?))
    }

    pub(super) fn type_syntax(&self, ty: TypeId) -> Option<String> {
        let table = self.named_types.get_or_init(|| self.types.read_named(&self.stream));
        Some(table.as_ref()?.syntax(ty))
    }

    fn definition(&self, function: GlobalId) -> Option<&Definition> {
        let found = self.definitions.binary_search_by_key(&function, |entry| entry.function);
        Some(&self.definitions[found.ok()?])
    }

    fn locate(&self, definition: &Definition) -> Locations {
        let spare_walkers = || self.spare_walkers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reader = BodyReader::new(self);
        reader.walker = spare_walkers().pop().unwrap_or_default();
        let locations = reader.locate(definition).unwrap_or_default();
        spare_walkers().push(reader.walker);
        locations
    }

    fn variable(&self, global: GlobalId) -> Option<&Details> {
        self.details[..self.aliases.start].get(global.index())
    }
}

impl SourceLookup for Source {
    fn declaration(&self, _: &Module, global: GlobalId) -> Option<Declaration> {
        let attachment = self.attachments(global).debug?;
        debug::declaration(&self.metadata(Some(global)), attachment)
    }

    fn members(&self, variable: GlobalId) -> Option<Vec<Member>> {
        debug::members(&self.metadata(None), self.attachments(variable).debug?)
    }

    fn listing(&self, module: &Module, function: GlobalId) -> Option<Listing> {
        listing::list(self, module, self.definition(function)?)
    }

    fn locals(&self, function: GlobalId) -> Option<Vec<Declaration>> {
        debug::locals(&self.metadata(Some(function)), self.attachments(function).debug?)
    }

    fn frames(&self, _: &Module, function: GlobalId, reference: Reference) -> Vec<Frame> {
        let location = self.definition(function).and_then(|definition| {
            definition.locations.get_or_init(|| self.locate(definition).into()).get(&reference)
        });
        location.map_or_else(Vec::new, |&at| debug::frames(&self.metadata(Some(function)), at))
    }

    fn call_sequence(&self, function: GlobalId) -> Option<Vec<(GlobalId, Option<u64>)>> {
        BodyReader::new(self).call_sequence(self.definition(function)?).ok()
    }

    fn ir_type(&self, variable: GlobalId) -> Option<String> {
        self.type_syntax(self.variable(variable)?.ty)
    }

    fn byte_array(&self, variable: GlobalId) -> Option<Vec<u8>> {
        let Details { ty, operands: [initializer, ..] } = *self.variable(variable)?;
        let Type::Array { length, element } = self.types.table[ty] else { return None };
        let (Type::Integer(8) | Type::Byte(8)) = self.types.table[element] else { return None };
        match self.values.get(initializer?.into())? {
            Value::Zero if length <= MAX_ZERO_BYTES => Some(vec![0; length as usize]),
            Value::String { bit } => {
                let (mut block, record) =
                    self.constants.as_ref()?.record_at(&self.stream, bit, u64::MAX).ok()?;
                let mut bytes = block.read_text(record).ok()?;
                bytes.extend((record.code == constant::CSTRING).then_some(0));
                Some(bytes)
            }
            _ => None,
        }
    }
}
