//! Notes where metadata nodes are, and decodes tuples of them when asked.

use std::borrow::Cow;

use memchr::memmem;

use super::lexer::{self, Kind, Token};
use super::parser::{Fault, Parser, Result};
use crate::limits::{MAX_CALLBACKS, MAX_TUPLE_BYTES};

#[derive(Default)]
pub(super) struct MetadataIndex {
    /// Each `!N` and the offset of its definition; in order of `N` once finished.
    nodes: Vec<(u64, usize)>,
    /// The offsets of the members of `!llvm.module.flags`.
    pub(super) module_flags: Vec<usize>,
    /// The offsets of the members of `!llvm.ident`.
    pub(super) idents: Vec<usize>,
}

impl MetadataIndex {
    /// `!0 = ...`
    pub(super) fn define_node(&mut self, parser: &mut Parser) -> Result<()> {
        let id = parser.advance();
        self.nodes.push((parser.id(id), id.start));
        parser.expect("=")?;
        parser.eat("distinct");
        let open = parser.node_opening()?;
        parser.skip_group(open)
    }

    /// `!name = !{...}`
    pub(super) fn define_list(&mut self, parser: &mut Parser) -> Result<()> {
        let name = parser.advance();
        parser.expect("=")?;
        let members = match &*lexer::unescape(parser.text(name)) {
            b"!llvm.module.flags" => &mut self.module_flags,
            b"!llvm.ident" => &mut self.idents,
            _ => &mut Vec::new(),
        };
        parser.tuple(members, usize::MAX)
    }

    pub(super) fn finish(&mut self, parser: &mut Parser) -> Result<()> {
        parser.mentions.extend(self.reference_past_the_end(parser));
        self.nodes.sort_unstable();
        match self.nodes.array_windows().find(|[first, second]| first.0 == second.0) {
            Some([_, (id, offset)]) => {
                Err(Fault::at(*offset, format!("second definition of `!{id}`")))
            }
            None => Ok(()),
        }
    }

    /// LLVM prints nodes in order and only if they are referred to, so a file cut between two of
    /// them names the first one lost. Looking for that one is far quicker than checking them all.
    fn reference_past_the_end(&self, parser: &Parser) -> Option<Token> {
        let lost = format!("!{}", self.nodes.iter().map(|node| node.0).max()?.checked_add(1)?);
        let mut parser = parser.fork(self.nodes[0].1);
        let start = parser.token.start;
        memmem::find_iter(&parser.source[start..], &lost).find_map(|found| {
            // The match may be in a string or comment, or be the start of a longer number.
            let node = self.nodes[self.nodes.partition_point(|node| node.1 <= start + found) - 1].1;
            if node > parser.token.start {
                parser.seek(node);
            }
            while parser.token.start < start + found {
                parser.advance();
            }
            parser.at(&lost).then_some(parser.token)
        })
    }

    /// Whether a node is defined after `offset`.
    pub(super) fn has_node_after(&self, offset: usize) -> bool {
        self.nodes.last().is_some_and(|node| node.1 > offset)
    }

    /// Where `!id` is defined.
    #[inline]
    pub(super) fn find(&self, id: u64) -> Option<usize> {
        // Printed ids count up from 0, so most are their own index.
        let (first, last) = (self.nodes.first()?.0, self.nodes.last()?.0);
        let index = if last - first == self.nodes.len() as u64 - 1 {
            usize::try_from(id.checked_sub(first)?).ok()?
        } else {
            self.nodes.binary_search_by_key(&id, |node| node.0).ok()?
        };
        Some(self.nodes.get(index)?.1)
    }
}

/// Decodes nodes, each known by the offset of a `!0` that refers to it or of its inline text.
#[derive(Clone, Copy)]
pub(super) struct Metadata<'a> {
    pub(super) source: &'a [u8],
    pub(super) index: &'a MetadataIndex,
}

impl<'a> Metadata<'a> {
    /// A parser at the `!` or `!DIKind` of a node.
    pub(super) fn open(self, node: usize) -> Option<Parser<'a>> {
        let mut parser = Parser::new(self.source, node);
        if parser.token.kind == Kind::MetadataId {
            parser.seek(self.index.find(parser.id(parser.token))?);
            parser.advance();
            parser.advance();
        }
        parser.eat("distinct");
        Some(parser)
    }

    /// Up to `limit` leading members of a tuple; nothing for any other node.
    pub(super) fn members(self, node: usize, limit: usize) -> Vec<usize> {
        let Some(node) = self.open(node) else { return Vec::new() };
        let mut members = Vec::new();
        // Running into a cap only ends the list.
        let _ = self.bounded(node.token.start).tuple(&mut members, limit);
        members
    }

    pub(super) fn first_member(self, node: usize) -> Option<usize> {
        self.members(node, 1).pop()
    }

    fn bounded(self, offset: usize) -> Parser<'a> {
        Parser::new(&self.source[..self.source.len().min(offset + MAX_TUPLE_BYTES)], offset)
    }

    /// A member such as `!"text"`.
    pub(super) fn string(self, member: usize) -> Option<Cow<'a, [u8]>> {
        let mut parser = self.bounded(member);
        parser.expect("!").ok()?;
        let string = parser.string().ok()?;
        Some(lexer::unquote(parser.text(string)))
    }

    /// A member such as `i32 7`, zero-extended.
    pub(super) fn integer(self, member: usize) -> Option<u64> {
        let mut parser = self.bounded(member);
        let bits = lexer::decimal(parser.word().strip_prefix(b"i")?)?.clamp(1, 64);
        parser.advance();
        Some(parser.integer()? & u64::MAX >> (64 - bits))
    }

    /// The global in a member such as `ptr addrspace(1) @name`.
    pub(super) fn global(self, member: usize) -> Option<Token> {
        let mut parser = self.bounded(member);
        parser.skip_type().ok()?;
        (parser.token.kind == Kind::Global).then_some(parser.token)
    }

    /// The positions of the arguments that a `!callback` list says are called.
    pub(super) fn callback_positions(self, node: usize) -> Vec<u64> {
        let encodings = self.members(node, MAX_CALLBACKS).into_iter();
        encodings.filter_map(|encoding| self.integer(self.first_member(encoding)?)).collect()
    }

    /// The value of the first module flag with one of these names.
    pub(super) fn module_flag(self, names: &[&[u8]]) -> Option<usize> {
        self.index.module_flags.iter().find_map(|&flag| {
            let [_, name, value] = self.members(flag, 3)[..] else { return None };
            names.contains(&&*self.string(name)?).then_some(value)
        })
    }
}

impl Parser<'_> {
    /// Passes over a reference to a node, an inline node or a string.
    #[inline]
    pub(super) fn metadata_node(&mut self) -> Result<()> {
        if self.token.kind == Kind::MetadataId {
            self.mention();
            return Ok(());
        }
        if self.token.kind == Kind::Bang && self.peek().kind == Kind::String {
            self.seek(self.peek().end);
            return Ok(());
        }
        self.eat("distinct");
        let open = self.node_opening()?;
        self.skip_group(open)
    }

    /// Consumes `!` or `!DIKind`, and returns the bracket that must come next.
    fn node_opening(&mut self) -> Result<Token> {
        let bracket = match self.token.kind {
            Kind::Bang => "{",
            Kind::MetadataName => "(",
            _ => return Err(self.expected("metadata")),
        };
        self.advance();
        if self.at(bracket) { Ok(self.token) } else { Err(self.missing(bracket)) }
    }

    /// `!{...}`. The offsets of its members go to `members`, which may hold at most `limit`.
    pub(super) fn tuple(&mut self, members: &mut Vec<usize>, limit: usize) -> Result<()> {
        self.expect("!")?;
        self.comma_list("{", "}", |parser| {
            // The end of a bounded window is no member: opening it would read on without a bound.
            if members.len() == limit || parser.token.kind == Kind::End {
                return Err(parser.missing("}"));
            }
            members.push(parser.token.start);
            if parser.eat("null") { Ok(()) } else { parser.metadata_operand() }
        })
    }

    /// The next token as an integer in two's complement.
    pub(super) fn integer(&self) -> Option<u64> {
        match self.text(self.token) {
            b"true" => Some(1),
            b"false" | b"zeroinitializer" => Some(0),
            [b'-', digits @ ..] => lexer::decimal(digits).map(u64::wrapping_neg),
            [b'u' | b's', b'0', b'x', digits @ ..] => {
                u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
            }
            digits => lexer::decimal(digits),
        }
    }
}
