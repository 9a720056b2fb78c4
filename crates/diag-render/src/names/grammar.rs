//! Tells in linear time whether cpp_demangle will read a symbol without backtracking.
//!
//! cpp_demangle tries one production after another, so a fault deep inside a symbol doubles its
//! time with each level of nesting, and it cannot be interrupted. This recogniser takes the part of
//! the Itanium grammar in which the next few bytes decide the production. It counts substitutions
//! as cpp_demangle 0.6.0 does, since a reference to a missing one is such a fault too.

use crate::limits;

const BUILTIN_TYPES: &[u8] = b"vwbcahstijlmxynofdegz";
const LONG_BUILTIN_TYPES: &str = "Dd De Df Dh Di Ds Du Da Dc Dn DF16b";
const UNARY_OPERATORS: &str = "ps ng ad de co nt pp mm aw dl da";
const BINARY_OPERATORS: &str = "pl mi ml dv rm an or eo aS pL mI mL dV rM aN oR eO ls rs lS rS \
                                eq ne lt gt le ge aa oo cm pm ix ss";

/// Whether `mangled`, which follows `_Z`, is well formed and not nested too deeply.
pub(super) fn is_predictable(mangled: &[u8]) -> bool {
    let mut symbol = Symbol { rest: mangled, substitutions: 0, depth: 0 };
    symbol.encoding().is_some() && symbol.rest.is_empty()
}

/// Each production consumes its bytes, or gives `None`, which ends the whole attempt.
struct Symbol<'a> {
    rest: &'a [u8],
    substitutions: usize,
    depth: u32,
}

type Production<'a> = fn(&mut Symbol<'a>) -> Option<()>;

impl<'a> Symbol<'a> {
    fn encoding(&mut self) -> Option<()> {
        if self.eat_any("TV TT TI TS") {
            return self.ty();
        }
        if self.eat_any("GV TH TW") {
            return self.name();
        }
        if self.eat_any("Thn Tv0_n") {
            self.number(10)?;
            return self.expect("_").and_then(|()| self.nested(Self::encoding));
        }
        self.name()?;
        if matches!(self.rest, [] | [b'E', ..]) {
            return Some(());
        }
        self.types()?;
        self.requires_clause()
    }

    fn name(&mut self) -> Option<()> {
        if self.eat("N") {
            return self.nested(Self::nested_name);
        }
        if self.eat("Z") {
            return self.nested(Self::local_name);
        }
        if !self.eat("St") && self.rest.starts_with(b"S") {
            self.substitution()?;
            return self.arguments();
        }
        self.unqualified_name()?;
        self.substitutions += usize::from(self.rest.starts_with(b"I"));
        self.optional_arguments()
    }

    fn nested_name(&mut self) -> Option<()> {
        self.qualifiers();
        self.eat_any("R O");
        match self.rest {
            [b'S', ..] => self.substitution()?,
            [b'T', ..] => self.substitutable(Self::template_parameter)?,
            [b'D', b'T' | b't', ..] => self.substitutable(Self::decltype)?,
            [b'I', ..] => return None,
            _ => {}
        }
        loop {
            match self.rest {
                [b'I', ..] => self.arguments()?,
                [b'1'..=b'9' | b'L', ..] => {
                    self.unqualified_name()?;
                    // A closure in the initializer of a member.
                    if self.eat("M") && self.rest.starts_with(b"E") {
                        return None;
                    }
                }
                _ => self.unqualified_name()?,
            }
            if self.eat("E") {
                return Some(());
            }
            self.substitutions += 1;
        }
    }

    fn local_name(&mut self) -> Option<()> {
        self.encoding()?;
        self.expect("E")?;
        if self.eat("d") {
            self.numbered()?;
            return self.name();
        }
        if !self.eat("s") {
            self.name()?;
        }
        self.discriminator()
    }

    fn unqualified_name(&mut self) -> Option<()> {
        if self.starts_with_digit() {
            self.source_name()?;
        } else if self.eat("L") {
            self.source_name()?;
            self.discriminator()?;
        } else if self.eat("Ul") {
            if !self.eat("v") {
                self.types()?;
            }
            self.expect("E")?;
            self.numbered()?;
        } else if self.eat("Ut") {
            self.numbered()?;
        } else if self.eat("li") {
            self.source_name()?;
        } else if self.eat_any("CI1 CI2") {
            self.ty()?;
        } else if self.eat("cv") {
            let start = self.rest;
            self.ty()?;
            // Template arguments after a template parameter may belong to the conversion
            // operator instead, so cpp_demangle would parse them twice.
            let ty = &start[..start.len() - self.rest.len()];
            memchr::memmem::find(ty, b"_I").is_none().then_some(())?;
        } else {
            let names = ["C1 C2 C3 D0 D1 D2 cl pt nw na", UNARY_OPERATORS, BINARY_OPERATORS];
            names.iter().find(|names| self.eat_any(names))?;
        }
        while self.eat("B") {
            self.source_name()?;
        }
        Some(())
    }

    fn ty(&mut self) -> Option<()> {
        if self.rest.starts_with(b"D") && self.eat_any(LONG_BUILTIN_TYPES) {
            return Some(());
        }
        match *self.rest {
            [letter, ..] if BUILTIN_TYPES.contains(&letter) => self.skip(1),
            [b'D', b'F', b'1'..=b'9', ..] => self.skip(2).and_then(|()| self.numbered()),
            [b'S', second, ..] if second != b't' => {
                self.substitution()?;
                match self.rest {
                    [b'I', ..] => self.substitutable(Self::arguments),
                    _ => Some(()),
                }
            }
            _ => self.substitutable(Self::compound_type),
        }
    }

    fn compound_type(&mut self) -> Option<()> {
        let is_qualified = self.qualifiers();
        if self.eat_any("F DoF") {
            self.types()?;
            self.eat_any("R O");
            return self.expect("E");
        }
        if is_qualified || self.eat_any("P R O Dp") {
            return self.ty();
        }
        if !self.rest.starts_with(b"Dv_") && self.eat_any("A Dv") {
            match self.rest {
                [b'0'..=b'9' | b'_', ..] => self.numbered()?,
                _ => self.expression().and_then(|()| self.expect("_"))?,
            }
            return self.ty();
        }
        match self.rest {
            [b'1'..=b'9' | b'N' | b'S' | b'Z', ..] => self.name(),
            [b'D', b'B' | b'U', b'1'..=b'9', ..] => self.skip(2).and_then(|()| self.numbered()),
            [b'D', ..] => self.decltype(),
            [b'T', ..] => {
                self.template_parameter()?;
                self.substitutions += usize::from(self.rest.starts_with(b"I"));
                self.optional_arguments()
            }
            [b'M', ..] => self.skip(1).and_then(|()| self.ty()).and_then(|()| self.ty()),
            [b'U', ..] => self.skip(1).and_then(|()| self.simple_id()).and_then(|()| self.ty()),
            _ => self.expect("u").and_then(|()| self.source_name()),
        }
    }

    /// One or more types, up to the end of a function's signature.
    fn types(&mut self) -> Option<()> {
        self.ty()?;
        while !matches!(self.rest, [] | [b'E' | b'Q', ..] | [b'R' | b'O', b'E', ..]) {
            self.ty()?;
        }
        Some(())
    }

    fn decltype(&mut self) -> Option<()> {
        self.eat_any("DT Dt").then_some(())?;
        self.expression()?;
        self.expect("E")
    }

    fn optional_arguments(&mut self) -> Option<()> {
        if self.rest.starts_with(b"I") { self.arguments() } else { Some(()) }
    }

    fn arguments(&mut self) -> Option<()> {
        self.expect("I")?;
        self.nested(Self::argument)?;
        while !matches!(self.rest, [b'E' | b'Q', ..]) {
            self.nested(Self::argument)?;
        }
        self.requires_clause()?;
        self.expect("E")
    }

    fn argument(&mut self) -> Option<()> {
        if self.eat("X") {
            self.expression().and_then(|()| self.expect("E"))
        } else if self.eat("J") {
            self.list(Self::argument)
        } else if self.eat_any("Tn TpTn") {
            self.ty().and_then(|()| self.nested(Self::argument))
        } else if self.eat("L") {
            self.literal()
        } else {
            self.ty()
        }
    }

    fn requires_clause(&mut self) -> Option<()> {
        if self.eat("Q") { self.expression() } else { Some(()) }
    }

    fn literal(&mut self) -> Option<()> {
        if self.eat("_Z") {
            return self.encoding().and_then(|()| self.expect("E"));
        }
        self.ty()?;
        self.skip(memchr::memchr(b'E', self.rest)? + 1)
    }

    fn expression(&mut self) -> Option<()> {
        self.nested(Self::operation)
    }

    fn operation(&mut self) -> Option<()> {
        if self.eat_any("pp_ mm_ sz az nx sp te tw") || self.eat_any(UNARY_OPERATORS) {
            self.expression()
        } else if self.eat_any(BINARY_OPERATORS) {
            (0..2).try_for_each(|_| self.expression())
        } else if self.eat("qu") {
            (0..3).try_for_each(|_| self.expression())
        } else if self.eat_any("st at ti") {
            self.ty()
        } else if self.eat_any("sc cc rc dc") {
            self.ty().and_then(|()| self.expression())
        } else if self.eat("cv") {
            self.ty()?;
            if self.eat("_") { self.list(Self::operation) } else { self.expression() }
        } else if self.eat("cl") {
            self.expression().and_then(|()| self.list(Self::operation))
        } else if self.eat("tl") {
            self.ty().and_then(|()| self.list(Self::operation))
        } else if self.eat("il") {
            self.list(Self::operation)
        } else if self.eat_any("dt pt") {
            self.expression().and_then(|()| self.simple_id())
        } else if self.eat("sr") {
            self.qualified_id()
        } else if self.eat("L") {
            self.literal()
        } else if self.starts_with_digit() {
            self.simple_id()
        } else {
            self.eat("sZ");
            if !self.eat_any("fp fL0p fL1p") {
                return self.template_parameter();
            }
            self.qualifiers();
            if self.eat("T") { Some(()) } else { self.numbered() }
        }
    }

    fn qualified_id(&mut self) -> Option<()> {
        let is_nested = self.eat("N");
        let has_levels = is_nested || self.starts_with_digit();
        match self.rest {
            [b'S', ..] => self.substitution()?,
            [b'D', ..] => self.substitutable(Self::decltype)?,
            _ if has_levels && !is_nested => {}
            _ => self.substitutable(|id| {
                id.template_parameter().and_then(|()| id.optional_arguments())
            })?,
        }
        if has_levels {
            self.simple_id()?;
            self.list(Self::simple_id)?;
        }
        self.simple_id()
    }

    fn simple_id(&mut self) -> Option<()> {
        self.source_name()?;
        self.optional_arguments()
    }

    fn source_name(&mut self) -> Option<()> {
        let length = self.number(10).filter(|&length| length > 0)?;
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        self.rest.get(..length)?.iter().all(is_plain).then_some(())?;
        self.skip(length)
    }

    fn substitution(&mut self) -> Option<()> {
        if self.eat_any("St Sa Sb Ss Si So Sd") {
            return Some(());
        }
        self.expect("S")?;
        let index = if self.rest.starts_with(b"_") { 0 } else { self.number(36)? + 1 };
        (index < self.substitutions).then_some(())?;
        self.expect("_")
    }

    fn template_parameter(&mut self) -> Option<()> {
        self.expect("T")?;
        self.numbered()
    }

    fn discriminator(&mut self) -> Option<()> {
        match self.rest {
            [b'_', b'0'..=b'9', ..] => self.skip(2),
            [b'_', b'_', b'1'..=b'9', b'0'..=b'9', ..] => {
                self.skip(2).and_then(|()| self.numbered())
            }
            _ => Some(()),
        }
    }

    fn qualifiers(&mut self) -> bool {
        ["r", "V", "K"].map(|qualifier| self.eat(qualifier)).contains(&true)
    }

    /// An optional number, then `_`.
    fn numbered(&mut self) -> Option<()> {
        if self.starts_with_digit() {
            self.number(10)?;
        }
        self.expect("_")
    }

    fn number(&mut self, base: u32) -> Option<usize> {
        let is_digit = |byte: &&u8| !byte.is_ascii_lowercase() && char::from(**byte).is_digit(base);
        let digits;
        (digits, self.rest) = self.rest.split_at(self.rest.iter().take_while(is_digit).count());
        let digits = str::from_utf8(digits).ok().filter(|d| *d == "0" || !d.starts_with('0'))?;
        usize::try_from(i32::from_str_radix(digits, base).ok()?).ok()
    }

    /// Any number of `production`, then `E`.
    fn list(&mut self, production: Production<'a>) -> Option<()> {
        while !self.eat("E") {
            self.nested(production)?;
        }
        Some(())
    }

    fn substitutable(&mut self, production: Production<'a>) -> Option<()> {
        self.nested(production)?;
        self.substitutions += 1;
        Some(())
    }

    /// Bounds the recursion: every cycle of productions passes through this function.
    fn nested(&mut self, production: Production<'a>) -> Option<()> {
        self.depth += 1;
        (self.depth < limits::DEEP_DEPTH).then_some(())?;
        production(self)?;
        self.depth -= 1;
        Some(())
    }

    fn starts_with_digit(&self) -> bool {
        self.rest.first().is_some_and(u8::is_ascii_digit)
    }

    fn eat_any(&mut self, words: &str) -> bool {
        let is_start = |letter: &u8| words.bytes().any(|own| own == *letter);
        self.rest.first().is_some_and(is_start)
            && words.split_ascii_whitespace().any(|word| self.eat(word))
    }

    fn eat(&mut self, word: &str) -> bool {
        self.expect(word).is_some()
    }

    fn expect(&mut self, word: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(word.as_bytes())?;
        Some(())
    }

    fn skip(&mut self, count: usize) -> Option<()> {
        self.rest = self.rest.get(count..)?;
        Some(())
    }
}
