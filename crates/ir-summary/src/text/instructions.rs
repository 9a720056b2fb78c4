//! The grammar of instructions. It alone decides where one ends; line breaks mean nothing.

use super::calls::Call;
use super::lexer::{self, Kind};
use super::parser::{Parser, Result};
use super::type_syntax::{TypeSink, Types};
use crate::types::TypeId;

/// One part of an instruction's syntax.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// Words such as `nsw`, `volatile` or `eq`, before a type.
    Flags,
    Type,
    Value,
    TypedValue,
    Comma,
    Keyword(&'static str),
    /// A list in square brackets.
    List,
    /// `syncscope(...)` and memory orderings, if any.
    Orderings,
    /// From the calling convention to the operand bundles.
    Call,
    /// `void` or a typed value.
    Returned,
    /// `to caller` or a label.
    UnwindTarget,
    /// A `phi`'s bracketed pairs.
    Incoming,
    /// A `landingpad`'s `cleanup`, `catch` and `filter`.
    Clauses,
    /// Any number of further operands or indices, each after a comma.
    More,
}

#[derive(Clone, Copy)]
pub(super) struct Opcode {
    steps: &'static [Step],
    is_terminator: bool,
}

impl Opcode {
    pub(super) fn new(word: &[u8]) -> Option<Self> {
        use Step::*;
        let plain = |steps| Some(Self { steps, is_terminator: false });
        let terminator = |steps| Some(Self { steps, is_terminator: true });
        match word {
            b"add" | b"sub" | b"mul" | b"udiv" | b"sdiv" | b"urem" | b"srem" | b"shl" | b"lshr"
            | b"ashr" | b"and" | b"or" | b"xor" | b"fadd" | b"fsub" | b"fmul" | b"fdiv"
            | b"frem" | b"icmp" | b"fcmp" => plain(&[Flags, TypedValue, Comma, Value]),
            b"trunc" | b"zext" | b"sext" | b"fptrunc" | b"fpext" | b"fptoui" | b"fptosi"
            | b"uitofp" | b"sitofp" | b"ptrtoint" | b"ptrtoaddr" | b"inttoptr" | b"bitcast"
            | b"addrspacecast" => plain(&[Flags, TypedValue, Keyword("to"), Type]),
            b"fneg" | b"freeze" => plain(&[Flags, TypedValue]),
            b"extractelement" => plain(&[TypedValue, Comma, TypedValue]),
            b"select" | b"insertelement" | b"shufflevector" => {
                plain(&[Flags, TypedValue, Comma, TypedValue, Comma, TypedValue])
            }
            b"extractvalue" => plain(&[TypedValue, More]),
            b"insertvalue" => plain(&[TypedValue, Comma, TypedValue, More]),
            b"alloca" => plain(&[Flags, Type, More]),
            b"load" => plain(&[Flags, Type, Comma, TypedValue, Orderings]),
            b"store" | b"atomicrmw" => plain(&[Flags, TypedValue, Comma, TypedValue, Orderings]),
            b"cmpxchg" => {
                plain(&[Flags, TypedValue, Comma, TypedValue, Comma, TypedValue, Orderings])
            }
            b"fence" => plain(&[Orderings]),
            b"getelementptr" => plain(&[Flags, Type, Comma, TypedValue, More]),
            b"phi" => plain(&[Flags, Type, Incoming]),
            b"call" => plain(&[Call]),
            b"tail" | b"musttail" | b"notail" => plain(&[Keyword("call"), Call]),
            b"va_arg" => plain(&[TypedValue, Comma, Type]),
            b"landingpad" => plain(&[Type, Clauses]),
            b"catchpad" | b"cleanuppad" => plain(&[Keyword("within"), Value, List]),
            b"ret" => terminator(&[Returned]),
            b"br" => terminator(&[TypedValue, More]),
            b"switch" => terminator(&[TypedValue, Comma, TypedValue, List]),
            b"indirectbr" => terminator(&[TypedValue, Comma, List]),
            b"invoke" => {
                terminator(&[Call, Keyword("to"), TypedValue, Keyword("unwind"), TypedValue])
            }
            b"callbr" => terminator(&[Call, Keyword("to"), TypedValue, List]),
            b"resume" => terminator(&[TypedValue]),
            b"catchswitch" => terminator(&[Keyword("within"), Value, List, UnwindTarget]),
            b"catchret" => terminator(&[Keyword("from"), Value, Keyword("to"), TypedValue]),
            b"cleanupret" => terminator(&[Keyword("from"), Value, UnwindTarget]),
            b"unreachable" => terminator(&[]),
            _ => None,
        }
    }
}

/// What an instruction holds besides the parser's mentions.
#[derive(Default)]
pub(super) struct Instruction {
    /// The offset of its first token.
    pub(super) start: usize,
    /// For an `alloca`, the offset of what follows that word.
    pub(super) alloca: Option<usize>,
    pub(super) is_terminator: bool,
    pub(super) call: Option<Call>,
    /// The offset of its `!dbg` node.
    pub(super) location: Option<usize>,
}

impl Parser<'_> {
    /// One instruction, from its result's name to its last attachment.
    pub(super) fn instruction(
        &mut self,
        types: &Types,
        instruction: &mut Instruction,
    ) -> Result<()> {
        instruction.start = self.token.start;
        if self.token.kind == Kind::Local {
            self.advance();
            self.expect("=")?;
        }
        let opcode = Opcode::new(self.word()).ok_or_else(|| self.unknown("instruction"))?;
        instruction.alloca = self.at("alloca").then_some(self.token.end);
        instruction.is_terminator = opcode.is_terminator;
        self.advance();
        for &step in opcode.steps {
            match step {
                Step::Flags => self.flags()?,
                Step::Type => self.skip_type()?,
                Step::Value => self.value()?,
                Step::TypedValue => self.typed_value()?,
                Step::Comma => self.expect(",")?,
                Step::Keyword(keyword) => self.expect(keyword)?,
                Step::List => self.list()?,
                Step::Orderings => self.orderings()?,
                Step::Call => instruction.call = Some(self.call(&mut &*types)?),
                Step::Returned => self.returned()?,
                Step::UnwindTarget => self.unwind_target()?,
                Step::Incoming if self.at("[") => self.list()?,
                Step::Clauses => self.clauses()?,
                Step::Incoming | Step::More => {}
            }
        }
        while self.eat(",") {
            self.after_comma(opcode.steps.last(), instruction)?;
        }
        Ok(())
    }

    /// The type and the constant count of an `alloca`, from after that word.
    pub(super) fn alloca(&mut self, sink: &mut impl TypeSink) -> Option<(Option<TypeId>, u64)> {
        self.flags().ok()?;
        let ty = self.parse_type(sink).ok()?;
        if !self.eat(",") || !self.at_type_word() {
            return Some((ty, 1));
        }
        self.skip_type().ok()?;
        Some((ty, self.number().ok()?))
    }

    fn after_comma(&mut self, last: Option<&Step>, instruction: &mut Instruction) -> Result<()> {
        if self.token.kind == Kind::MetadataName {
            let kind = self.advance_text();
            if kind == b"!dbg" || kind.contains(&b'\\') && *lexer::unescape(kind) == *b"!dbg" {
                instruction.location = Some(self.token.start);
            }
            return self.metadata_node();
        }
        if self.eat("align") {
            return self.number::<u64>().map(drop);
        }
        match last {
            Some(Step::Incoming) => self.list(),
            Some(Step::More) if self.at_number() => self.value(),
            Some(Step::More) if self.at("addrspace") => self.address_space().map(drop),
            Some(Step::More) => self.typed_value(),
            _ => Err(self.unknown("attachment")),
        }
    }

    /// Releases keep adding flags, so any word passes that could not be a new type such as `fp8`.
    pub(super) fn flags(&mut self) -> Result<()> {
        while self.token.kind == Kind::Word
            && !self.at_type_word()
            && !self.word().iter().any(u8::is_ascii_digit)
        {
            self.advance();
            self.skip_parentheses()?;
        }
        Ok(())
    }

    fn list(&mut self) -> Result<()> {
        if self.at("[") { self.group() } else { Err(self.expected("`[`")) }
    }

    fn orderings(&mut self) -> Result<()> {
        while let b"syncscope" | b"unordered" | b"monotonic" | b"acquire" | b"release"
        | b"acq_rel" | b"seq_cst" = self.word()
        {
            self.advance();
            self.skip_parentheses()?;
        }
        Ok(())
    }

    fn returned(&mut self) -> Result<()> {
        // `void ()*` only begins like `void`.
        if self.at("void") && self.text(self.peek()) != b"(" {
            return self.skip_type();
        }
        self.typed_value()
    }

    fn unwind_target(&mut self) -> Result<()> {
        self.expect("unwind")?;
        if self.eat("to") { self.expect("caller") } else { self.typed_value() }
    }

    fn clauses(&mut self) -> Result<()> {
        self.eat("cleanup");
        while self.eat("catch") || self.eat("filter") {
            self.typed_value()?;
        }
        Ok(())
    }
}
