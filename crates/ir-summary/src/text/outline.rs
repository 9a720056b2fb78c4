//! The first pass: reads the top-level entities, and only notes where bodies and metadata are.

use rustc_hash::FxHashMap;

use super::attributes::Attributes;
use super::cut;
use super::globals::Entity;
use super::lexer::{self, Kind, Token};
use super::metadata::MetadataIndex;
use super::names::{Identifier, NameMap};
use super::parser::{Fault, Parser, Result};
use super::skip;
use super::type_syntax::{NamedType, Types};
use crate::types::{Measures, Type};
use crate::{GlobalId, Name};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) source_filename: Option<Token>,
    pub(super) triple: Option<Token>,
    pub(super) data_layout: Option<Token>,
    pub(super) assembly: Vec<u8>,
    pub(super) types: Types,
    /// Filled in once all types are known.
    pub(super) measures: Measures,
    pub(super) entities: Vec<Entity>,
    pub(super) symbols: NameMap<GlobalId>,
    pub(super) comdats: NameMap<()>,
    pub(super) attribute_groups: FxHashMap<u64, Attributes>,
    pub(super) highest_attribute_group: Option<u64>,
    pub(super) metadata: MetadataIndex,
    /// What is named outside bodies.
    pub(super) mentions: Vec<Token>,
    /// LLVM printed the file, so a group that is missing was lost. In any other it is empty.
    is_printed: bool,
    /// Entities that were passed over.
    pub(super) gaps: Vec<Fault>,
    next_number: u32,
}

impl Parser<'_> {
    /// Whether a known top-level entity begins here.
    pub(super) fn at_entity(&self) -> bool {
        match self.token.kind {
            Kind::Global
            | Kind::Local
            | Kind::Comdat
            | Kind::MetadataId
            | Kind::MetadataName
            | Kind::SummaryId => self.peek().kind == Kind::Equals,
            _ => matches!(
                self.word(),
                b"define"
                    | b"declare"
                    | b"attributes"
                    | b"source_filename"
                    | b"target"
                    | b"module"
                    | b"uselistorder"
                    | b"uselistorder_bb"
            ),
        }
    }

    /// `uselistorder` or `uselistorder_bb`, whose operands are not uses.
    pub(super) fn use_list_order(&mut self) -> Result<()> {
        let mentioned = self.mentions.len();
        if self.advance_text() == b"uselistorder" {
            self.typed_value()?;
        } else {
            self.value()?;
            self.expect(",")?;
            self.value()?;
        }
        self.expect(",")?;
        self.mentions.truncate(mentioned);
        self.group()
    }
}

impl Outline {
    /// Reads to the end of the file. After a fault, `self` holds what came before it.
    pub(super) fn read(&mut self, parser: &mut Parser) -> Result<()> {
        self.is_printed = cut::is_printed(parser.source);
        let mut is_ir = false;
        while parser.token.kind != Kind::End {
            let start = parser.token.start;
            let mentioned = parser.mentions.len();
            match self.entity(parser) {
                Ok(()) => is_ir = true,
                Err(fault) if fault.is_novelty => {
                    parser.recover(start, &fault, |parser| {
                        parser.at_line_start() && parser.at_entity()
                    })?;
                    parser.mentions.truncate(mentioned);
                    self.gaps.push(*fault);
                }
                Err(fault) => return Err(fault),
            }
        }
        if !is_ir {
            let offset = self.gaps.first().map_or(parser.token.start, |gap| gap.offset);
            return Err(Fault::at(offset, "found no LLVM IR"));
        }
        if self.is_printed {
            cut::check_ending(parser)?;
        }
        self.metadata.finish(parser)?;
        self.mentions = std::mem::take(&mut parser.mentions);
        Ok(())
    }

    /// A parser at `offset` of the module outlined.
    pub(super) fn parser<'a>(&self, source: &'a [u8], offset: usize) -> Parser<'a> {
        Parser { data_layout: self.data_layout(source), ..Parser::new(source, offset) }
    }

    fn data_layout<'a>(&self, source: &'a [u8]) -> &'a [u8] {
        self.data_layout.map_or(b"", |string| &source[string.start + 1..string.end - 1])
    }

    pub(super) fn entity(&mut self, parser: &mut Parser) -> Result<()> {
        match parser.token.kind {
            Kind::MetadataId => self.metadata.define_node(parser),
            Kind::MetadataName => self.metadata.define_list(parser),
            Kind::Local => self.named_type(parser),
            Kind::Global => {
                let entity = parser.variable_or_alias(&mut self.types)?;
                self.add(parser, entity)
            }
            Kind::Comdat => {
                self.comdats.insert(Identifier::new(parser.source, parser.advance()), ());
                parser.expect("=")?;
                parser.expect("comdat")?;
                parser.take(Kind::Word, "a selection kind").map(drop)
            }
            Kind::SummaryId => {
                parser.advance();
                parser.expect("=")?;
                if parser.token.kind == Kind::Word && parser.text(parser.peek()) == b":" {
                    parser.seek(parser.peek().end);
                } else {
                    parser.take(Kind::Label, "a kind of summary entry")?;
                }
                if parser.at("(") {
                    parser.skip_parentheses()
                } else {
                    parser.number::<u64>().map(drop)
                }
            }
            _ => match parser.word() {
                b"define" | b"declare" => self.function(parser),
                b"attributes" => self.attribute_group(parser),
                b"source_filename" | b"target" => self.setting(parser),
                b"module" => self.module_assembly(parser),
                b"uselistorder" | b"uselistorder_bb" => parser.use_list_order(),
                _ => Err(parser.unknown("top-level entity")),
            },
        }
    }

    pub(super) fn add(&mut self, parser: &Parser, mut entity: Entity) -> Result<()> {
        let identifier = match Identifier::new(parser.source, entity.name) {
            Identifier::Named(name) if name.is_empty() => Identifier::Numbered(self.next_number),
            identifier => identifier,
        };
        if let Identifier::Numbered(number) = identifier {
            entity.number = Some(number);
            self.next_number = number.saturating_add(1);
        }
        if self.symbols.insert(identifier, GlobalId(self.entities.len() as u32)).is_some() {
            return Err(parser.fault("second definition of", entity.name));
        }
        self.entities.push(entity);
        Ok(())
    }

    fn function(&mut self, parser: &mut Parser) -> Result<()> {
        let entity = parser.function_header(&mut self.types)?;
        let body = entity.body();
        self.add(parser, entity)?;
        if let Some(open) = body {
            let end = skip::body_end(parser.source, open);
            parser.seek(end.ok_or_else(|| parser.unclosed(parser.token))?);
        }
        Ok(())
    }

    fn named_type(&mut self, parser: &mut Parser) -> Result<()> {
        let token = parser.advance();
        parser.expect("=")?;
        parser.expect("type")?;
        let body =
            if parser.eat("opaque") { None } else { Some(parser.build_type(&mut self.types)?) };
        let identifier = Identifier::new(parser.source, token);
        let earlier = self.types.names.get(&identifier);
        if earlier.is_some_and(|earlier| earlier.is_defined) {
            return Err(parser.fault("second definition of", token));
        }
        let id = match body {
            // Only a struct gets an identity from its name; anything else is merely abbreviated.
            Some(body) if !matches!(self.types.table[body], Type::Struct { .. }) => {
                if earlier.is_some() {
                    return Err(
                        parser.fault("only a struct can be used before it is defined:", token)
                    );
                }
                body
            }
            _ => {
                let name = match &identifier {
                    Identifier::Named(name) => name.to_vec().into(),
                    Identifier::Numbered(_) => Name::default(),
                };
                let id = earlier.map(|earlier| earlier.id);
                let id = id.unwrap_or_else(|| self.types.table.declare_named(Name::default()));
                self.types.table.define_named(id, name, body);
                id
            }
        };
        self.types.names.insert(identifier, NamedType { id, is_defined: true });
        Ok(())
    }

    fn attribute_group(&mut self, parser: &mut Parser) -> Result<()> {
        parser.advance();
        let id = parser.take(Kind::AttributeGroup, "an attribute group such as `#0`")?;
        let id = parser.id(id);
        parser.expect("=")?;
        self.highest_attribute_group = self.highest_attribute_group.max(Some(id));
        parser.attribute_group(self.attribute_groups.entry(id).or_default())
    }

    fn setting(&mut self, parser: &mut Parser) -> Result<()> {
        let is_target = parser.eat("target");
        let setting = match (is_target, parser.word()) {
            (false, _) => &mut self.source_filename,
            (true, b"triple") => &mut self.triple,
            (true, b"datalayout") => &mut self.data_layout,
            _ => return Err(parser.unknown("target property")),
        };
        parser.advance();
        parser.expect("=")?;
        *setting = Some(parser.string()?);
        parser.data_layout = self.data_layout(parser.source);
        Ok(())
    }

    fn module_assembly(&mut self, parser: &mut Parser) -> Result<()> {
        parser.advance();
        parser.expect("asm")?;
        parser.skip_parentheses()?;
        loop {
            let line = parser.string()?;
            self.assembly.extend_from_slice(&lexer::unquote(parser.text(line)));
            if self.assembly.last().is_some_and(|&last| last != b'\n') {
                self.assembly.push(b'\n');
            }
            if parser.token.kind != Kind::String {
                return Ok(());
            }
        }
    }

    /// Checks that everything named outside bodies is defined.
    pub(super) fn check_mentions(&self, source: &[u8]) -> Result<()> {
        let parser = self.parser(source, 0);
        self.mentions.iter().try_for_each(|&mention| self.resolve(&parser, mention).map(drop))
    }

    /// Checks that a mention is defined, and returns the global if it is one.
    pub(super) fn resolve(&self, parser: &Parser, mention: Token) -> Result<Option<GlobalId>> {
        let problem = match mention.kind {
            Kind::Global => match self.symbols.get(&Identifier::new(parser.source, mention)) {
                Some(global) => return Ok(Some(global)),
                None => "undefined global",
            },
            Kind::Local if !self.types.is_defined(&Identifier::new(parser.source, mention)) => {
                "undefined type"
            }
            Kind::MetadataId if self.metadata.find(parser.id(mention)).is_none() => {
                "undefined metadata"
            }
            Kind::AttributeGroup if self.is_group_lost(parser, mention) => {
                "the file is cut short: it ends before attribute group"
            }
            _ => return Ok(None),
        };
        self.undefined(parser, problem, mention).map(|()| None)
    }

    /// LLVM prints its groups in order, after the functions and before the metadata.
    fn is_group_lost(&self, parser: &Parser, mention: Token) -> bool {
        self.is_printed
            && Some(parser.id(mention)) > self.highest_attribute_group
            && !self.metadata.has_node_after(mention.start)
    }

    /// A fault, unless something that was passed over may have been the definition.
    pub(super) fn undefined(&self, parser: &Parser, problem: &str, token: Token) -> Result<()> {
        if self.gaps.is_empty() { Err(parser.fault(problem, token)) } else { Ok(()) }
    }
}
