//! Parses types, without recursion, for whoever wants them built, found or only passed over.

use super::lexer::{self, Kind, Token};
use super::names::{Identifier, NameMap};
use super::parser::{Parser, Result};
use crate::data_layout;
use crate::types::{Type, TypeId, TypeTable};

/// What becomes of the types parsed. `None` stands for a type that has no id.
pub(super) trait TypeSink {
    fn make(&mut self, ty: Type) -> Option<TypeId>;
    fn named(&mut self, source: &[u8], token: Token) -> Option<TypeId>;

    fn is_function(&self, _: TypeId) -> bool {
        false
    }
}

/// Checks syntax only.
pub(super) struct Discard;

impl TypeSink for Discard {
    #[inline]
    fn make(&mut self, _: Type) -> Option<TypeId> {
        None
    }

    #[inline]
    fn named(&mut self, _: &[u8], _: Token) -> Option<TypeId> {
        None
    }
}

/// A module's types and their names. As a sink it adds to them; `&Types` only looks them up.
#[derive(Default)]
pub(super) struct Types {
    pub(super) table: TypeTable,
    pub(super) names: NameMap<NamedType>,
}

#[derive(Clone, Copy)]
pub(super) struct NamedType {
    pub(super) id: TypeId,
    pub(super) is_defined: bool,
}

impl Types {
    pub(super) fn is_defined(&self, name: &Identifier) -> bool {
        self.names.get(name).is_some_and(|named| named.is_defined)
    }
}

impl TypeSink for Types {
    fn make(&mut self, ty: Type) -> Option<TypeId> {
        Some(self.table.intern(ty))
    }

    fn named(&mut self, source: &[u8], token: Token) -> Option<TypeId> {
        let identifier = Identifier::new(source, token);
        self.names.get(&identifier).map(|named| named.id).or_else(|| {
            let id = self.table.declare_named(Default::default());
            self.names.insert(identifier, NamedType { id, is_defined: false });
            Some(id)
        })
    }

    fn is_function(&self, id: TypeId) -> bool {
        matches!(self.table[id], Type::Function { .. })
    }
}

impl TypeSink for &Types {
    fn make(&mut self, ty: Type) -> Option<TypeId> {
        self.table.find(&ty)
    }

    fn named(&mut self, source: &[u8], token: Token) -> Option<TypeId> {
        Some(self.names.get(&Identifier::new(source, token))?.id)
    }

    fn is_function(&self, id: TypeId) -> bool {
        Types::is_function(self, id)
    }
}

/// A list of types, which has ids only while each member has one.
pub(super) struct TypeList(pub(super) Option<Vec<TypeId>>);

impl TypeList {
    pub(super) fn new() -> Self {
        Self(Some(Vec::new()))
    }

    pub(super) fn push(&mut self, ty: Option<TypeId>) {
        match (&mut self.0, ty) {
            (Some(list), Some(ty)) => list.push(ty),
            _ => self.0 = None,
        }
    }

    pub(super) fn into_function(self, result: Option<TypeId>, variadic: bool) -> Option<Type> {
        Some(Type::Function { result: result?, parameters: self.0?, variadic })
    }
}

/// A type whose closing bracket is still to come.
enum Unfinished {
    Array { length: u64 },
    Vector { length: u64, scalable: bool },
    Struct { members: TypeList, packed: bool },
    Function { result: Option<TypeId>, parameters: TypeList },
    Target { name: Token, types: TypeList },
}

/// Where parsing stands: with a whole type in hand, or needing one to go on with this.
enum Progress {
    Whole(Option<TypeId>),
    Needs(Unfinished),
}

/// The type that a word spells alone.
#[inline]
fn primitive(word: &[u8]) -> Option<Type> {
    let bits = |digits| lexer::decimal(digits)?.try_into().ok();
    match word {
        [b'i', b'0'..=b'9', ..] => bits(&word[1..]).map(Type::Integer),
        [b'b', b'1'..=b'9', ..] => bits(&word[1..]).map(Type::Byte),
        b"ptr" => Some(Type::Pointer(0)),
        _ => Type::from_keyword(word),
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn at_type_word(&self) -> bool {
        let word = self.word();
        primitive(word).is_some() || word == b"target"
    }

    #[inline]
    pub(super) fn skip_type(&mut self) -> Result<()> {
        self.parse_type(&mut Discard).map(drop)
    }

    pub(super) fn build_type(&mut self, types: &mut Types) -> Result<TypeId> {
        self.parse_type(types)?.ok_or_else(|| self.expected("a type"))
    }

    #[inline]
    pub(super) fn parse_type(&mut self, sink: &mut impl TypeSink) -> Result<Option<TypeId>> {
        // Most types are one word, and need none of what follows.
        match self.simple_type(sink)? {
            Some(ty) if !self.at_pointer_suffix() && !self.at("(") => Ok(ty),
            simple => self.nested_type(simple, sink),
        }
    }

    /// Goes on from a `simple` type, or from the start of any other.
    fn nested_type(
        &mut self,
        simple: Option<Option<TypeId>>,
        sink: &mut impl TypeSink,
    ) -> Result<Option<TypeId>> {
        let mut stack = Vec::new();
        let mut progress = self.type_start(simple, sink)?;
        loop {
            progress = match progress {
                Progress::Needs(unfinished) => {
                    stack.push(unfinished);
                    let simple = self.simple_type(sink)?;
                    self.type_start(simple, sink)?
                }
                Progress::Whole(_) if self.at_pointer_suffix() => {
                    let address_space = self.address_space()?.unwrap_or(0);
                    self.expect("*")?;
                    Progress::Whole(sink.make(Type::Pointer(address_space)))
                }
                Progress::Whole(result) if self.eat("(") => {
                    let is_last = self.at(")");
                    self.next_parameter(result, TypeList::new(), is_last, sink)?
                }
                Progress::Whole(ty) => match stack.pop() {
                    Some(unfinished) => self.type_rest(unfinished, ty, sink)?,
                    None => return Ok(ty),
                },
            };
        }
    }

    #[inline]
    fn at_pointer_suffix(&self) -> bool {
        self.token.kind == Kind::Star || self.at("addrspace")
    }

    /// A primitive or named type, if one is next.
    #[inline]
    fn simple_type(&mut self, sink: &mut impl TypeSink) -> Result<Option<Option<TypeId>>> {
        if self.token.kind == Kind::Local {
            let ty = sink.named(self.source, self.token);
            self.mention();
            return Ok(Some(ty));
        }
        let Some(mut ty) = primitive(self.word()) else { return Ok(None) };
        self.advance();
        if let Type::Pointer(address_space) = &mut ty {
            *address_space = self.address_space()?.unwrap_or(0);
        }
        Ok(Some(sink.make(ty)))
    }

    fn type_start(
        &mut self,
        simple: Option<Option<TypeId>>,
        sink: &mut impl TypeSink,
    ) -> Result<Progress> {
        if let Some(ty) = simple {
            return Ok(Progress::Whole(ty));
        }
        if self.eat("[") {
            let length = self.number()?;
            self.expect("x")?;
            return Ok(Progress::Needs(Unfinished::Array { length }));
        }
        if self.eat("target") {
            self.expect("(")?;
            let name = self.string()?;
            return self.next_target_parameter(name, TypeList::new(), sink);
        }
        let angled = self.eat("<");
        if self.eat("{") {
            let is_last = self.at("}");
            return self.next_member(TypeList::new(), angled, is_last, sink);
        }
        if !angled {
            return Err(self.unknown("type"));
        }
        let scalable = self.eat("vscale") && self.eat("x");
        let length = self.number()?;
        self.expect("x")?;
        Ok(Progress::Needs(Unfinished::Vector { length, scalable }))
    }

    fn type_rest(
        &mut self,
        unfinished: Unfinished,
        part: Option<TypeId>,
        sink: &mut impl TypeSink,
    ) -> Result<Progress> {
        let ty = match unfinished {
            Unfinished::Array { length } => {
                self.expect("]")?;
                part.map(|element| Type::Array { length, element })
            }
            Unfinished::Vector { length, scalable } => {
                self.expect(">")?;
                part.map(|element| Type::Vector { length, element, scalable })
            }
            Unfinished::Struct { mut members, packed } => {
                members.push(part);
                let is_last = !self.eat(",");
                return self.next_member(members, packed, is_last, sink);
            }
            Unfinished::Function { result, mut parameters } => {
                parameters.push(part);
                let is_last = !self.eat(",");
                return self.next_parameter(result, parameters, is_last, sink);
            }
            Unfinished::Target { name, mut types } => {
                types.push(part);
                return self.next_target_parameter(name, types, sink);
            }
        };
        Ok(Progress::Whole(ty.and_then(|ty| sink.make(ty))))
    }

    fn next_member(
        &mut self,
        members: TypeList,
        packed: bool,
        is_last: bool,
        sink: &mut impl TypeSink,
    ) -> Result<Progress> {
        if !is_last {
            return Ok(Progress::Needs(Unfinished::Struct { members, packed }));
        }
        self.expect("}")?;
        if packed {
            self.expect(">")?;
        }
        Ok(Progress::Whole(
            members.0.and_then(|members| sink.make(Type::Struct { members, packed })),
        ))
    }

    fn next_parameter(
        &mut self,
        result: Option<TypeId>,
        parameters: TypeList,
        is_last: bool,
        sink: &mut impl TypeSink,
    ) -> Result<Progress> {
        let variadic = !is_last && self.eat("...");
        if !is_last && !variadic {
            return Ok(Progress::Needs(Unfinished::Function { result, parameters }));
        }
        self.expect(")")?;
        Ok(Progress::Whole(parameters.into_function(result, variadic).and_then(|ty| sink.make(ty))))
    }

    fn next_target_parameter(
        &mut self,
        name: Token,
        types: TypeList,
        sink: &mut impl TypeSink,
    ) -> Result<Progress> {
        let mut integers = Vec::new();
        while self.eat(",") {
            if !self.at_number() {
                return Ok(Progress::Needs(Unfinished::Target { name, types }));
            }
            integers.push(self.number()?);
        }
        self.expect(")")?;
        let name = lexer::unquote(self.text(name)).into_owned().into();
        let ty = types.0.and_then(|types| sink.make(Type::Target { name, types, integers }));
        Ok(Progress::Whole(ty))
    }

    /// `addrspace(N)`, if it is next.
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat("addrspace") {
            return Ok(None);
        }
        self.expect("(")?;
        let number = if self.token.kind == Kind::String {
            let name = self.advance();
            data_layout::named_address_space(self.data_layout, &lexer::unquote(self.text(name)))
                .ok_or_else(|| self.fault("undefined address space", name))?
        } else {
            self.number()?
        };
        self.expect(")")?;
        Ok(Some(number))
    }
}
