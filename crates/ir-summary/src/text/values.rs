//! Parses operands far enough to find where they end and which globals they name.

use super::instructions::Opcode;
use super::lexer::{Kind, Token};
use super::parser::{Fault, Parser, Result};

/// The ways a value can go on from its first word.
enum Leader {
    Whole,
    /// `c"..."`
    Characters,
    /// `no_cfi @f`
    WrapsGlobal,
    Assembly,
    /// A block's address does not take its function's.
    BlockAddress,
    /// Flags, then operands in parentheses.
    Expression,
}

fn leader(word: &[u8]) -> Option<Leader> {
    Some(match word {
        b"true" | b"false" | b"null" | b"none" | b"undef" | b"poison" | b"zeroinitializer" => {
            Leader::Whole
        }
        [b'u' | b's' | b'f', b'0', b'x', ..] => Leader::Whole,
        b"c" => Leader::Characters,
        b"dso_local_equivalent" | b"no_cfi" => Leader::WrapsGlobal,
        b"asm" => Leader::Assembly,
        b"blockaddress" => Leader::BlockAddress,
        b"splat" | b"ptrauth" => Leader::Expression,
        _ => Opcode::new(word).map(|_| Leader::Expression)?,
    })
}

impl Parser<'_> {
    pub(super) fn at_value_word(&self) -> bool {
        leader(self.word()).is_some()
    }

    /// A type and a value of it. Globals wrapped as metadata are not mentioned.
    pub(super) fn typed_value(&mut self) -> Result<()> {
        let is_metadata = self.at("metadata");
        self.skip_type()?;
        if is_metadata { self.metadata_operand() } else { self.value() }
    }

    #[inline]
    pub(super) fn value(&mut self) -> Result<()> {
        match self.token.kind {
            Kind::Local => drop(self.advance()),
            Kind::Number => {
                // A NaN may carry its payload, as in `+nan(0x1)`.
                if self.advance_text().ends_with(b"nan") {
                    self.skip_parentheses()?;
                }
            }
            Kind::Global => self.mention(),
            Kind::Open if !self.at("(") => self.group()?,
            _ => self.worded_value()?,
        }
        Ok(())
    }

    fn worded_value(&mut self) -> Result<()> {
        let leader = leader(self.word()).ok_or_else(|| self.unknown("value"))?;
        self.advance();
        match leader {
            Leader::Whole => Ok(()),
            Leader::Characters => self.string().map(drop),
            Leader::WrapsGlobal if self.token.kind != Kind::Global => {
                Err(self.expected("a global"))
            }
            Leader::WrapsGlobal => self.value(),
            Leader::BlockAddress => self.skip_parentheses(),
            Leader::Assembly => {
                self.expression_flags()?;
                self.string()?;
                self.expect(",")?;
                self.string().map(drop)
            }
            Leader::Expression => {
                self.expression_flags()?;
                self.group()
            }
        }
    }

    pub(super) fn expression_flags(&mut self) -> Result<()> {
        while self.token.kind == Kind::Word {
            if self.advance_text() == b"inrange" {
                self.skip_parentheses()?;
            }
        }
        Ok(())
    }

    /// Anything in brackets, to any depth, with the globals in it mentioned.
    pub(super) fn group(&mut self) -> Result<()> {
        let mut innermost = self.take(Kind::Open, "an opening bracket")?;
        let mut outer = Vec::new();
        loop {
            match self.token.kind {
                Kind::Open => outer.push(std::mem::replace(&mut innermost, self.advance())),
                Kind::Close | Kind::Invalid | Kind::Equals => {
                    self.expect(match self.text(innermost) {
                        b"(" => ")",
                        b"[" => "]",
                        b"{" => "}",
                        _ => ">",
                    })?;
                    let Some(next) = outer.pop() else { return Ok(()) };
                    innermost = next;
                }
                Kind::End => return Err(self.unclosed(innermost)),
                Kind::Global => self.mention(),
                _ if self.at("blockaddress") => self.value()?,
                _ => drop(self.advance()),
            }
        }
    }

    /// Whether LLVM folds the constant that fills the source to `undef` or `poison`: it does if
    /// every element is the same one of them, and for `[]`.
    pub(super) fn folds_to_undefined(mut self) -> bool {
        if self.at("[") && self.text(self.peek()) == b"]" {
            return true;
        }
        let (mut element, mut previous) = (None, &b""[..]);
        while self.token.kind != Kind::End {
            let is_defined = match (self.token.kind, self.word()) {
                (_, word @ (b"undef" | b"poison")) => *element.get_or_insert(word) != word,
                // A length and an address space are parts of types.
                (Kind::Number, _) => previous != b"(" && self.text(self.peek()) != b"x",
                (kind, word) => kind == Kind::Global || word != b"splat" && self.at_value_word(),
            };
            if is_defined {
                return false;
            }
            previous = self.advance_text();
        }
        element.is_some()
    }

    /// What follows the type `metadata`.
    pub(super) fn metadata_operand(&mut self) -> Result<()> {
        if matches!(self.token.kind, Kind::MetadataId | Kind::MetadataName | Kind::Bang) {
            return self.metadata_node();
        }
        let mentioned = self.mentions.len();
        self.skip_type()?;
        self.value()?;
        self.mentions.truncate(mentioned);
        Ok(())
    }

    /// The global that the next value is, once any of the pointer `casts` are peeled off.
    pub(super) fn global_under(&mut self, casts: &[&str]) -> Option<Token> {
        while casts.iter().any(|cast| self.eat(cast)) {
            self.expect("(").ok()?;
            self.skip_type().ok()?;
        }
        (self.token.kind == Kind::Global).then_some(self.token)
    }

    /// Passes over what begins at `start` and holds a `novelty`, up to where `resumes` holds
    /// outside any bracket. The globals in it are mentioned.
    pub(super) fn recover(
        &mut self,
        start: usize,
        novelty: &Fault,
        resumes: impl Fn(&Self) -> bool,
    ) -> Result<()> {
        self.seek(start);
        let mut open = Vec::new();
        loop {
            match self.token.kind {
                Kind::Open => open.push(self.token),
                Kind::Close if open.pop().is_some() => {}
                Kind::Global => self.mentions.push(self.token),
                Kind::Close | Kind::Invalid => return Err(self.expected("an operand")),
                Kind::End => return open.pop().map_or(Ok(()), |open| Err(self.unclosed(open))),
                _ => {}
            }
            self.advance();
            if open.is_empty() && self.token.start > novelty.offset && resumes(self) {
                return Ok(());
            }
        }
    }
}
