//! Parses variables, aliases and function headers.

use std::ops::Range;

use super::attributes::Attributes;
use super::instructions::Opcode;
use super::lexer::{self, Kind, Token};
use super::parser::{Fault, Parser, Result};
use super::type_syntax::Types;
use crate::types::{Type, TypeId};
use crate::{CallingConvention, Initializer, Linkage, Visibility};

/// A global as written, before the names in it are resolved.
pub(super) struct Entity {
    pub(super) name: Token,
    /// Set by the outline for a global without a name.
    pub(super) number: Option<u32>,
    pub(super) linkage: Linkage,
    pub(super) visibility: Visibility,
    /// Its comdat's name, which a bare `comdat` takes from the global.
    pub(super) comdat: Option<Token>,
    /// The value type.
    pub(super) ty: TypeId,
    /// Its share of the outline's mentions.
    pub(super) mentions: Range<usize>,
    pub(super) attachments: Attachments,
    pub(super) section: Option<Token>,
    /// Noted for functions only.
    pub(super) unnamed_address: bool,
    pub(super) form: Form,
}

pub(super) enum Form {
    Variable {
        address_space: u32,
        is_constant: bool,
        initializer: Initializer,
        /// The offset of the initializer.
        value: usize,
        align: Option<u64>,
    },
    Alias {
        address_space: u32,
    },
    Function {
        convention: CallingConvention,
        attributes: Box<Attributes>,
        /// The offset of its `{`.
        body: Option<usize>,
    },
    /// An intrinsic that is only ever called. Each call stands for the overload of its own type.
    Undeclared,
}

/// The offsets of the attached nodes that matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Attachments {
    pub(super) debug: Option<usize>,
    pub(super) absolute_symbol: Option<usize>,
    pub(super) callback: Option<usize>,
    pub(super) associated: Option<usize>,
}

/// What is said of a global around its type and name.
struct Properties {
    linkage: Option<Linkage>,
    visibility: Visibility,
    convention: CallingConvention,
    address_space: u32,
    comdat: Option<Token>,
    align: Option<u64>,
    attachments: Attachments,
    section: Option<Token>,
    unnamed_address: bool,
    first_mention: usize,
}

impl Entity {
    pub(super) fn undeclared(name: Token, ty: TypeId) -> Self {
        Properties::new(0).into_entity(name, ty, 0, Form::Undeclared)
    }

    pub(super) fn body(&self) -> Option<usize> {
        if let Form::Function { body, .. } = self.form { body } else { None }
    }
}

impl Properties {
    fn new(first_mention: usize) -> Self {
        Self {
            linkage: None,
            visibility: Visibility::Default,
            convention: CallingConvention::Other,
            address_space: 0,
            comdat: None,
            align: None,
            attachments: Attachments::default(),
            section: None,
            unnamed_address: false,
            first_mention,
        }
    }

    fn into_entity(self, name: Token, ty: TypeId, mentions: usize, form: Form) -> Entity {
        Entity {
            name,
            number: None,
            linkage: self.linkage.unwrap_or(Linkage::External),
            visibility: self.visibility,
            comdat: self.comdat,
            ty,
            mentions: self.first_mention..mentions,
            attachments: self.attachments,
            section: self.section,
            unnamed_address: self.unnamed_address,
            form,
        }
    }
}

fn linkage(word: &[u8]) -> Option<Linkage> {
    Some(match word {
        b"external" => Linkage::External,
        b"available_externally" => Linkage::AvailableExternally,
        b"linkonce" => Linkage::LinkOnceAny,
        b"linkonce_odr" => Linkage::LinkOnceOdr,
        b"weak" => Linkage::WeakAny,
        b"weak_odr" => Linkage::WeakOdr,
        b"appending" => Linkage::Appending,
        b"internal" => Linkage::Internal,
        b"private" => Linkage::Private,
        b"extern_weak" => Linkage::ExternWeak,
        b"common" => Linkage::Common,
        _ => return None,
    })
}

/// By keyword, or by the number in `cc 91`.
fn convention(word: &[u8]) -> Option<CallingConvention> {
    let number = lexer::unsigned(word.strip_prefix(b"cc").unwrap_or(word));
    match (word, number) {
        (b"amdgpu_kernel" | b"spir_kernel", _) | (_, Some(76 | 91)) => {
            Some(CallingConvention::Kernel)
        }
        (b"amdgpu_vs" | b"amdgpu_gs" | b"amdgpu_ps" | b"amdgpu_cs", _)
        | (b"amdgpu_hs" | b"amdgpu_ls" | b"amdgpu_es", _)
        | (_, Some(87..=90 | 93 | 95 | 96)) => Some(CallingConvention::Shader),
        (b"amdgpu_gfx" | b"amdgpu_cs_chain" | b"amdgpu_cs_chain_preserve", _)
        | (_, Some(100 | 104 | 105)) => Some(CallingConvention::ShaderCallable),
        _ => None,
    }
}

impl Parser<'_> {
    /// `@name = ...`
    pub(super) fn variable_or_alias(&mut self, types: &mut Types) -> Result<Entity> {
        let name = self.advance();
        self.expect("=")?;
        let mut properties = Properties::new(self.mentions.len());
        while !matches!(self.word(), b"global" | b"constant" | b"alias" | b"ifunc") {
            if self.token.kind != Kind::Word || self.at_type_word() {
                return Err(self.expected("`global`, `constant`, `alias` or `ifunc`"));
            }
            match self.word() {
                b"addrspace" => properties.address_space = self.address_space()?.unwrap_or(0),
                b"dso_local"
                | b"dso_preemptable"
                | b"default"
                | b"dllimport"
                | b"dllexport"
                | b"thread_local"
                | b"unnamed_addr"
                | b"local_unnamed_addr"
                | b"hidden"
                | b"protected"
                | b"externally_initialized" => self.prefix(&mut properties)?,
                word if linkage(word).is_some() => self.prefix(&mut properties)?,
                _ => return Err(self.unknown("kind of global")),
            }
        }
        let keyword = self.advance_text();
        let ty = self.build_type(types)?;
        let form = if let b"alias" | b"ifunc" = keyword {
            self.expect(",")?;
            let address_space = self.aliasee(types)?;
            self.clauses_of_global(name, &mut properties)?;
            Form::Alias { address_space }
        } else {
            let value = self.token.start;
            let initializer = match properties.linkage {
                Some(Linkage::External | Linkage::ExternWeak) => Initializer::None,
                _ => self.initializer()?,
            };
            self.clauses_of_global(name, &mut properties)?;
            let Properties { address_space, align, .. } = properties;
            let is_constant = keyword == b"constant";
            Form::Variable { address_space, is_constant, initializer, value, align }
        };
        Ok(properties.into_entity(name, ty, self.mentions.len(), form))
    }

    fn initializer(&mut self) -> Result<Initializer> {
        // Without one, the next definition's first token would be taken for it.
        if self.at_entity() {
            return Err(Fault::at(self.previous_end, "expected an initializer"));
        }
        let start = self.token.start;
        self.value()?;
        let is_undefined =
            Parser::new(&self.source[..self.previous_end], start).folds_to_undefined();
        Ok(if is_undefined { Initializer::Undefined } else { Initializer::Value })
    }

    /// Consumes an alias's target, and returns the address space it points into.
    fn aliasee(&mut self, types: &mut Types) -> Result<u32> {
        let ty = if Opcode::new(self.word()).is_some() {
            // A constant expression stands here without its type.
            let mut inside = self.fork(self.token.start);
            let is_offset = inside.at("getelementptr");
            inside.expression_flags()?;
            inside.expect("(")?;
            if is_offset { inside.skip_type() } else { inside.typed_value() }?;
            inside.expect(if is_offset { "," } else { "to" })?;
            inside.build_type(types)?
        } else {
            self.build_type(types)?
        };
        let Type::Pointer(address_space) = types.table[ty] else {
            return Err(self.expected("a pointer"));
        };
        self.value()?;
        Ok(address_space)
    }

    fn clauses_of_global(&mut self, name: Token, properties: &mut Properties) -> Result<()> {
        while self.eat(",") {
            if self.clause(name, properties)? {
                continue;
            }
            // Sanitizer settings and the like, none of which can name a global.
            if self.token.kind != Kind::Word || self.token.end == self.source.len() {
                return Err(self.expected("a property of the global"));
            }
            self.attribute()?;
        }
        while self.function_attribute(&mut Attributes::default())? {}
        Ok(())
    }

    /// From `define` or `declare` to the name. Also returns the result type.
    fn function_opening(&mut self, types: &mut Types) -> Result<(Properties, TypeId, Token)> {
        self.advance();
        let mut properties = Properties::new(self.mentions.len());
        while self.token.kind == Kind::MetadataName {
            self.attachment(&mut properties.attachments)?;
        }
        while self.at_attribute() && !self.at_type_word() {
            self.prefix(&mut properties)?;
        }
        let result = self.build_type(types)?;
        Ok((properties, result, self.take(Kind::Global, "the function's name")?))
    }

    /// Whether what follows `define` or `declare` is sound as far as the parameters.
    pub(super) fn opens_function(mut self) -> bool {
        self.function_opening(&mut Types::default()).is_ok() && self.at("(")
    }

    /// From `define` or `declare` up to the body, if there is one.
    pub(super) fn function_header(&mut self, types: &mut Types) -> Result<Entity> {
        let is_definition = self.at("define");
        let (mut properties, result, name) = self.function_opening(types)?;
        let ty = self.parameters(result, types)?;

        let mut attributes = Box::<Attributes>::default();
        while !self.at_entity() {
            if self.function_attribute(&mut attributes)? || self.clause(name, &mut properties)? {
                continue;
            }
            match self.word() {
                b"prefix" | b"prologue" | b"personality" => {
                    self.advance();
                    self.typed_value()?;
                }
                b"unnamed_addr" | b"local_unnamed_addr" => {
                    self.advance();
                    properties.unnamed_address = true;
                }
                b"addrspace" => drop(self.attribute()?),
                // A newer attribute, unless it could begin a newer entity.
                [_, ..] if self.token.end == self.source.len() => break,
                [_, ..] if is_definition || !self.at_line_start() => drop(self.attribute()?),
                _ => break,
            }
        }
        if is_definition && !self.at("{") {
            return Err(self.expected("`{`"));
        }
        let body = is_definition.then_some(self.token.start);
        let form = Form::Function { convention: properties.convention, attributes, body };
        Ok(properties.into_entity(name, ty, self.mentions.len(), form))
    }

    fn parameters(&mut self, result: TypeId, types: &mut Types) -> Result<TypeId> {
        let (mut parameters, mut variadic) = (Vec::new(), false);
        self.comma_list("(", ")", |parser| {
            variadic = parser.eat("...");
            if !variadic {
                parameters.push(parser.build_type(types)?);
                while parser.at_attribute() && !parser.at_type_word() {
                    parser.attribute()?;
                }
                if parser.token.kind == Kind::Local {
                    parser.advance();
                }
            }
            Ok(())
        })?;
        Ok(types.table.intern(Type::Function { result, parameters, variadic }))
    }

    /// One of the words before a global's type.
    fn prefix(&mut self, properties: &mut Properties) -> Result<()> {
        let word = if self.at("cc") { self.text(self.peek()) } else { self.word() };
        properties.linkage = linkage(word).or(properties.linkage);
        properties.convention = convention(word).unwrap_or(properties.convention);
        match word {
            b"hidden" => properties.visibility = Visibility::Hidden,
            b"protected" => properties.visibility = Visibility::Protected,
            _ => {}
        }
        self.attribute().map(drop)
    }

    /// One of the clauses that variables and functions share, if one is next.
    fn clause(&mut self, name: Token, properties: &mut Properties) -> Result<bool> {
        if self.token.kind == Kind::MetadataName {
            self.attachment(&mut properties.attachments)?;
        } else if self.eat("align") {
            let is_enclosed = self.eat("(");
            let (token, align) = (self.token, self.number::<u64>()?);
            if is_enclosed {
                self.expect(")")?;
            }
            if !align.is_power_of_two() || align > 1 << 32 {
                return Err(self.fault("expected a power of two up to 2^32, found", token));
            }
            properties.align = Some(align);
        } else if self.eat("comdat") {
            properties.comdat = Some(name);
            if self.eat("(") {
                properties.comdat = Some(self.take(Kind::Comdat, "a comdat")?);
                self.expect(")")?;
            }
        } else if self.eat("section") {
            properties.section = Some(self.string()?);
        } else if let b"partition" | b"gc" | b"code_model" = self.word() {
            self.advance();
            self.string()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn attachment(&mut self, attachments: &mut Attachments) -> Result<()> {
        let kind = self.advance_text();
        let node = Some(self.token.start);
        match &*lexer::unescape(kind) {
            b"!dbg" => attachments.debug = attachments.debug.or(node),
            b"!absolute_symbol" => attachments.absolute_symbol = node,
            b"!associated" => attachments.associated = node,
            b"!callback" => attachments.callback = node,
            _ => {}
        }
        self.metadata_node()
    }
}
