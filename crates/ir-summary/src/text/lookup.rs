//! Answers questions about places after the summary is made, by going back to the text.

use std::sync::OnceLock;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use super::debug_nodes::DebugNodes;
use super::globals::Form;
use super::lines::Lines;
use super::metadata::Metadata;
use super::outline::Outline;
use super::parser::Parser;
use super::type_syntax::Discard;
use super::{lexer, listing};
use crate::debug::{self, Location, Node, Nodes};
use crate::limits::MAX_ZERO_BYTES;
use crate::source::SourceLookup;
use crate::stack::Listing;
use crate::types::Type;
use crate::{Declaration, Frame, GlobalId, Initializer, Member, Module, Reference};

pub(super) struct Lookup {
    bytes: Bytes,
    outline: Outline,
    lines: Lines,
    /// By global.
    sites: Vec<OnceLock<FxHashMap<Reference, FirstSite>>>,
}

/// Where a function first makes a reference, and where it first does so with a source line.
struct FirstSite {
    offset: usize,
    location: Option<Location<usize>>,
}

impl Lookup {
    pub(super) fn new(bytes: Bytes, outline: Outline, lines: Lines) -> Self {
        let sites = outline.entities.iter().map(|_| OnceLock::new()).collect();
        Self { bytes, outline, lines, sites }
    }

    fn nodes(&self) -> DebugNodes<'_> {
        let metadata = Metadata { source: &self.bytes, index: &self.outline.metadata };
        DebugNodes { bytes: &self.bytes, metadata }
    }

    fn first_site(&self, global: GlobalId, reference: Reference) -> Option<&FirstSite> {
        self.sites.get(global.index())?.get_or_init(|| self.first_sites(global)).get(&reference)
    }

    fn first_sites(&self, global: GlobalId) -> FxHashMap<Reference, FirstSite> {
        let mut sites = FxHashMap::default();
        let mut note = |reference, offset, location: Option<usize>| {
            let site = sites.entry(reference).or_insert(FirstSite { offset, location: None });
            site.location = site.location.or_else(|| match self.nodes().node(location?)? {
                Node::Location(location) if location.line != 0 => Some(location),
                _ => None,
            });
        };
        let parser = self.outline.parser(&self.bytes, 0);
        let entity = &self.outline.entities[global.index()];
        for &mention in &self.outline.mentions[entity.mentions.clone()] {
            if let Ok(Some(used)) = self.outline.resolve(&parser, mention) {
                note(Reference::Use(used), mention.start, None);
            }
        }
        if let Some(open) = entity.body() {
            // The body has been scanned once already, so this cannot fail.
            let _ = self.outline.scan(&parser, open, |site| {
                note(site.reference, site.offset, site.location);
            });
        }
        sites
    }
}

impl SourceLookup for Lookup {
    fn declaration(&self, _: &Module, global: GlobalId) -> Option<Declaration> {
        let attachment = self.outline.entities.get(global.index())?.attachments.debug?;
        debug::declaration(&self.nodes(), attachment)
    }

    fn members(&self, variable: GlobalId) -> Option<Vec<Member>> {
        let entity = self.outline.entities.get(variable.index())?;
        debug::members(&self.nodes(), entity.attachments.debug?)
    }

    fn listing(&self, _: &Module, function: GlobalId) -> Option<Listing> {
        let open = self.outline.entities.get(function.index())?.body()?;
        listing::list(&self.outline, &self.nodes(), open)
    }

    fn locals(&self, function: GlobalId) -> Option<Vec<Declaration>> {
        debug::locals(
            &self.nodes(),
            self.outline.entities.get(function.index())?.attachments.debug?,
        )
    }

    fn frames(&self, _: &Module, function: GlobalId, reference: Reference) -> Vec<Frame> {
        let location = self.first_site(function, reference).and_then(|site| site.location);
        location.map(|location| debug::frames(&self.nodes(), location)).unwrap_or_default()
    }

    fn call_sequence(&self, function: GlobalId) -> Option<Vec<(GlobalId, Option<u64>)>> {
        let open = self.outline.entities.get(function.index())?.body()?;
        let (parser, mut calls) = (self.outline.parser(&self.bytes, 0), Vec::new());
        let first_argument = |callee: usize| {
            let (mut call, mut first) = (parser.fork(callee), None);
            call.value().ok()?;
            call.arguments(&mut Discard, |value| _ = first.get_or_insert(value)).ok()?;
            parser.fork(first?).integer()
        };
        let scanned = self.outline.scan(&parser, open, |site| {
            if let Reference::Call(callee) = site.reference {
                calls.push((callee, first_argument(site.offset)));
            }
        });
        scanned.ok().map(|_| calls)
    }

    fn ir_type(&self, variable: GlobalId) -> Option<String> {
        let entity = self.outline.entities.get(variable.index())?;
        matches!(entity.form, Form::Variable { .. })
            .then(|| self.outline.types.table.syntax(entity.ty))
    }

    fn byte_array(&self, variable: GlobalId) -> Option<Vec<u8>> {
        let entity = self.outline.entities.get(variable.index())?;
        let table = &self.outline.types.table;
        let Form::Variable { initializer: Initializer::Value, value, .. } = entity.form else {
            return None;
        };
        let Type::Array { length, element } = table[entity.ty] else { return None };
        if !matches!(table[element], Type::Integer(8) | Type::Byte(8)) {
            return None;
        }
        let mut parser = Parser::new(&self.bytes, value);
        if parser.eat("c") {
            return Some(lexer::unquote(parser.text(parser.token)).into_owned());
        }
        if parser.at("zeroinitializer") {
            return (length <= MAX_ZERO_BYTES).then(|| vec![0; length as usize]);
        }
        let mut bytes = Vec::new();
        let listed = parser.comma_list("[", "]", |parser| {
            parser.skip_type()?;
            bytes.push(parser.integer().ok_or_else(|| parser.expected("a byte"))? as u8);
            parser.value()
        });
        listed.ok().map(|()| bytes)
    }

    fn text_position(
        &self,
        _: &Module,
        global: GlobalId,
        reference: Option<Reference>,
    ) -> Option<(u32, u32)> {
        let offset = match reference {
            Some(reference) => self.first_site(global, reference)?.offset,
            None => self.outline.entities.get(global.index())?.name.start,
        };
        Some(self.lines.locate(&self.bytes, offset))
    }
}
