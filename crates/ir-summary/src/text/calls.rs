//! Parses what `call`, `invoke` and `callbr` share.

use super::attributes::Attributes;
use super::lexer::{Kind, Token};
use super::parser::{Parser, Result};
use super::type_syntax::{Discard, TypeList, TypeSink};
use crate::types::TypeId;

pub(super) struct Call {
    /// Where to parse it again from.
    pub(super) start: usize,
    /// The first token of the called value.
    pub(super) target: Token,
    /// The global called. It is not among the parser's mentions.
    pub(super) callee: Option<Token>,
    /// The called function type, if the sink has it.
    pub(super) ty: Option<TypeId>,
    /// Where its `(` is.
    pub(super) arguments: usize,
}

impl Parser<'_> {
    pub(super) fn call(&mut self, sink: &mut impl TypeSink) -> Result<Call> {
        let start = self.token.start;
        while self.at_attribute() && !self.at_type_word() {
            self.attribute()?;
        }
        let written = self.parse_type(sink)?;
        // Either the whole function type is written, or only its result.
        let is_whole_type = written.is_none_or(|ty| sink.is_function(ty));

        let target = self.token;
        let callee = self.global_under(&["bitcast"]);
        let mentioned = self.mentions.len();
        self.seek(target.start);
        self.value()?;
        if callee.is_some() {
            self.mentions.truncate(mentioned);
        }

        let arguments = self.token.start;
        let parameters = self.arguments(sink, |_| ())?;
        let ty = if is_whole_type {
            written
        } else {
            parameters.into_function(written, false).and_then(|ty| sink.make(ty))
        };
        while self.function_attribute(&mut Attributes::default())? {}
        if self.at("[") {
            self.comma_list("[", "]", |bundle| {
                bundle.string()?;
                bundle.arguments(&mut Discard, |_| ()).map(drop)
            })?;
        }
        Ok(Call { start, target, callee, ty, arguments })
    }

    /// A parenthesised list of typed values. The offset of each value goes to `found`.
    pub(super) fn arguments(
        &mut self,
        sink: &mut impl TypeSink,
        mut found: impl FnMut(usize),
    ) -> Result<TypeList> {
        let mut types = TypeList::new();
        self.comma_list("(", ")", |parser| {
            // A `musttail` call passes its own variable arguments on.
            if parser.eat("...") {
                return Ok(());
            }
            let is_metadata = parser.at("metadata");
            types.push(parser.parse_type(sink)?);
            while parser.at_attribute() && !parser.at_value_word() && !parser.at_type_word() {
                let start = parser.token.start;
                parser.attribute()?;
                if matches!(parser.token.kind, Kind::Comma | Kind::Close) {
                    return Err(parser.fork(start).unknown("value"));
                }
            }
            found(parser.token.start);
            if is_metadata { parser.metadata_operand() } else { parser.value() }
        })?;
        Ok(types)
    }
}
