//! Resolves an outline's entities into the model's globals.

use bytes::Bytes;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::Attributes;
use super::globals::{Entity, Form};
use super::lexer::{self, Kind, Token};
use super::metadata::Metadata;
use super::name_of;
use super::names::Identifier;
use super::outline::Outline;
use super::parser::{Fault, Parser, Result};
use crate::data_layout::DataLayout;
use crate::model::{RUNTIME_HANDLE_SECTION, associate};
use crate::types::Measures;
use crate::{
    Alias, Body, CallingConvention, Function, Global, GlobalId, GlobalKind, Name, Variable,
    intrinsics,
};

struct Summariser<'a> {
    bytes: &'a Bytes,
    outline: &'a Outline,
    parser: Parser<'a>,
    measures: &'a Measures,
    /// Attribute values by offset, so that the functions of a group share one copy.
    values: FxHashMap<usize, Name>,
}

pub(super) fn measure(bytes: &Bytes, outline: &Outline) -> Result<Measures> {
    let triple = outline.triple.map(|token| name_of(bytes, token)).unwrap_or_default();
    let written = lexer::unescape(outline.parser(bytes, 0).data_layout);
    let data_layout = DataLayout::new(&written, &triple)
        .map_err(|cause| Fault::at(outline.data_layout.map_or(0, |token| token.start), cause))?;
    Ok(outline.types.table.measure(&data_layout))
}

/// `bodies` has an entry for each entity.
pub(super) fn globals(
    bytes: &Bytes,
    outline: &Outline,
    bodies: Vec<Option<Body>>,
) -> Result<Vec<Global>> {
    let (parser, measures) = (outline.parser(bytes, 0), &outline.measures);
    let mut summariser =
        Summariser { bytes, outline, parser, measures, values: FxHashMap::default() };
    let entities = outline.entities.iter().zip(bodies);
    let globals = entities.map(|(entity, body)| summariser.global(entity, body));
    let mut globals = globals.collect::<Result<Vec<_>>>()?;
    for (id, entity) in (0..).map(GlobalId).zip(&outline.entities) {
        if let Some(associated) = summariser.associated(entity) {
            associate(&mut globals, id, associated);
        }
    }
    Ok(globals)
}

impl Summariser<'_> {
    fn global(&mut self, entity: &Entity, body: Option<Body>) -> Result<Global> {
        let name = if entity.number.is_some() { Name::default() } else { self.name(entity.name) };
        let references = self.references(entity)?;
        let layout = self.measures.layout(entity.ty);
        let kind = match entity.form {
            Form::Variable { address_space, is_constant, initializer, align, .. } => {
                GlobalKind::Variable(Variable {
                    address_space,
                    is_constant,
                    initializer,
                    references,
                    align,
                    layout,
                    is_named_barrier: self.measures.is_named_barrier(entity.ty),
                    is_runtime_handle: (entity.section)
                        .is_some_and(|section| *self.name(section) == *RUNTIME_HANDLE_SECTION),
                    absolute_address: self.absolute_address(entity),
                })
            }
            Form::Alias { address_space } => {
                GlobalKind::Alias(Alias { address_space, layout, references })
            }
            Form::Function { .. } | Form::Undeclared => {
                let body = body.map(|body| finished(body, references));
                GlobalKind::Function(self.function(entity, &name, body))
            }
        };
        if let Some(comdat) = entity.comdat
            && !self.outline.comdats.contains(&Identifier::new(self.bytes, comdat))
        {
            self.outline.undefined(&self.parser, "undefined comdat", comdat)?;
        }
        let Entity { number, linkage, visibility, .. } = *entity;
        let comdat = entity.comdat.map(|token| self.name(token));
        Ok(Global { name, number, linkage, visibility, comdat, kind })
    }

    fn function(&mut self, entity: &Entity, name: &[u8], body: Option<Body>) -> Function {
        let (convention, mut attributes) = match &entity.form {
            Form::Function { convention, attributes, .. } => (*convention, **attributes),
            _ => (CallingConvention::Other, Attributes::default()),
        };
        let groups = self.mentions(entity).filter(|mention| mention.kind == Kind::AttributeGroup);
        for group in groups.filter_map(|id| self.outline.attribute_groups.get(&self.parser.id(id)))
        {
            attributes.merge(group);
        }
        let mut value = |token: Option<Token>| {
            token.map(|token| {
                self.values.entry(token.start).or_insert_with(|| name_of(self.bytes, token)).clone()
            })
        };
        Function {
            convention,
            signature: self.measures.signature(entity.ty),
            has_lds_parameter: self.outline.types.table.has_lds_parameter(entity.ty),
            target_cpu: value(attributes.target_cpu),
            target_features: value(attributes.target_features),
            lds_size: value(attributes.lds_size),
            flat_work_group_size: value(attributes.flat_work_group_size),
            no_callback: intrinsics::no_callback(name, attributes.no_callback),
            always_inline: attributes.always_inline,
            no_inline: attributes.no_inline,
            optimize_none: attributes.optimize_none,
            sanitize_address: attributes.sanitize_address,
            unnamed_address: entity.unnamed_address,
            has_runtime_handle: false,
            body,
        }
    }

    fn mentions(&self, entity: &Entity) -> impl Iterator<Item = Token> {
        self.outline.mentions[entity.mentions.clone()].iter().copied()
    }

    fn references(&self, entity: &Entity) -> Result<Vec<GlobalId>> {
        let mut references = Vec::new();
        let mut seen = FxHashSet::default();
        for mention in self.mentions(entity) {
            let global = self.outline.resolve(&self.parser, mention)?;
            references.extend(global.filter(|&global| seen.insert(global)));
        }
        Ok(references)
    }

    fn absolute_address(&self, entity: &Entity) -> Option<u64> {
        let metadata = Metadata { source: self.bytes, index: &self.outline.metadata };
        metadata.integer(metadata.first_member(entity.attachments.absolute_symbol?)?)
    }

    fn associated(&self, entity: &Entity) -> Option<GlobalId> {
        let metadata = Metadata { source: self.bytes, index: &self.outline.metadata };
        let name = metadata.global(metadata.first_member(entity.attachments.associated?)?)?;
        self.outline.symbols.get(&Identifier::new(self.bytes, name))
    }

    fn name(&self, token: Token) -> Name {
        name_of(self.bytes, token)
    }
}

/// Adds what the function's header names, such as its personality, and sorts each list.
fn finished(mut body: Body, header: Vec<GlobalId>) -> Body {
    fn tidy<T: Ord>(list: &mut Vec<T>) {
        list.sort_unstable();
        list.dedup();
        list.shrink_to_fit();
    }
    body.uses.extend(header);
    [&mut body.calls, &mut body.uses, &mut body.callbacks].into_iter().for_each(tidy);
    tidy(&mut body.unknown_calls);
    body
}
