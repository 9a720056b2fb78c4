//! Decodes debug metadata such as `!DILocation(line: 3, ...)`, one node at a time.

use bytes::Bytes;

use super::lexer::{self, Kind, Token};
use super::metadata::Metadata;
use super::name_of;
use super::parser::{Parser, Result};
use crate::Name;
use crate::debug::{Location, Node, Nodes, Tag};
use crate::limits::MAX_DEBUG_TYPE_DEPTH;

pub(super) struct DebugNodes<'a> {
    pub(super) bytes: &'a Bytes,
    pub(super) metadata: Metadata<'a>,
}

impl Nodes for DebugNodes<'_> {
    type Id = usize;

    fn node(&self, id: usize) -> Option<Node<usize>> {
        let mut parser = self.metadata.open(id)?;
        if parser.token.kind == Kind::Bang {
            let members = self.metadata.members(id, MAX_DEBUG_TYPE_DEPTH);
            return Some(Node::Tuple(members.into_iter().map(Some).collect()));
        }
        let kind = parser.advance_text();
        let fields = Fields { bytes: self.bytes, list: parser.fields().ok()? };
        let (name, file, line) = (fields.name("name"), fields.node("file"), fields.number("line"));
        let scope = fields.node("scope");
        Some(match kind {
            b"!DIFile" => {
                Node::File { name: fields.name("filename"), directory: fields.name("directory") }
            }
            b"!DILocation" => Node::Location(Location {
                line,
                column: fields.number("column"),
                scope,
                inlined_at: fields.node("inlinedAt"),
            }),
            b"!DISubprogram" => Node::Subprogram {
                name,
                linkage_name: fields.name("linkageName"),
                file,
                line,
                locals: fields.node("retainedNodes"),
            },
            b"!DILexicalBlock" | b"!DILexicalBlockFile" => Node::Block { scope, file },
            b"!DIGlobalVariableExpression" => {
                Node::VariableExpression { variable: fields.node("var") }
            }
            b"!DIGlobalVariable" | b"!DILocalVariable" => {
                Node::Variable { name, file, line, ty: fields.node("type") }
            }
            b"!DISubroutineType" => {
                Node::Type { tag: Tag::Subroutine, name, base: None, elements: None, bits: 0 }
            }
            b"!DIBasicType" | b"!DIDerivedType" | b"!DICompositeType" => {
                let tag = fields.text("tag");
                let tag = lexer::decimal(tag).map_or_else(|| Tag::from_name(tag), Tag::from_code);
                let (base, elements) = (fields.node("baseType"), fields.node("elements"));
                let bits = lexer::decimal(fields.text("size")).unwrap_or(0);
                Node::Type { tag, name, base, elements, bits }
            }
            b"!DISubrange" => Node::Subrange {
                count: lexer::decimal(fields.text("count")).and_then(|count| count.try_into().ok()),
            },
            _ => return None,
        })
    }
}

impl<'a> Parser<'a> {
    /// `(label: value, ...)`, as each label with the first token of its value.
    fn fields(&mut self) -> Result<Vec<(&'a [u8], Token)>> {
        let mut fields = Vec::new();
        self.comma_list("(", ")", |parser| {
            let label = parser.take(Kind::Label, "a field")?;
            fields.push((&parser.source[label.start..label.end - 1], parser.token));
            loop {
                match parser.token.kind {
                    Kind::Comma | Kind::Close | Kind::End => return Ok(()),
                    Kind::Open if parser.at("(") || parser.at("{") => {
                        parser.skip_group(parser.token)?;
                    }
                    Kind::Open => parser.group()?,
                    _ => drop(parser.advance()),
                }
            }
        })?;
        Ok(fields)
    }
}

struct Fields<'a> {
    bytes: &'a Bytes,
    list: Vec<(&'a [u8], Token)>,
}

impl Fields<'_> {
    fn get(&self, label: &str) -> Option<Token> {
        Some(self.list.iter().find(|field| field.0 == label.as_bytes())?.1)
    }

    fn text(&self, label: &str) -> &[u8] {
        self.get(label).map_or(b"", |token| &self.bytes[token.start..token.end])
    }

    fn name(&self, label: &str) -> Name {
        let string = self.get(label).filter(|token| token.kind == Kind::String);
        string.map(|token| name_of(self.bytes, token)).unwrap_or_default()
    }

    fn number(&self, label: &str) -> u32 {
        lexer::decimal(self.text(label)).and_then(|number| number.try_into().ok()).unwrap_or(0)
    }

    fn node(&self, label: &str) -> Option<usize> {
        self.get(label).filter(|_| self.text(label) != b"null").map(|token| token.start)
    }
}
