//! A cursor over tokens, and the faults it raises. The grammar lives in the sibling modules.

use super::lexer::{self, Kind, Token};
use super::skip;

/// How much of a token a message quotes.
const MAX_QUOTED_BYTES: usize = 80;

pub(super) type Result<T> = std::result::Result<T, Box<Fault>>;

#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub(super) cause: String,
    pub(super) offset: usize,
    /// It may be newer syntax rather than an error, and so becomes a gap where reading can go on.
    pub(super) is_novelty: bool,
}

impl Fault {
    #[cold]
    pub(super) fn at(offset: usize, cause: impl Into<String>) -> Box<Self> {
        Box::new(Self { cause: cause.into(), offset, is_novelty: false })
    }
}

pub(super) struct Parser<'a> {
    pub(super) source: &'a [u8],
    /// The next token, not yet consumed.
    pub(super) token: Token,
    /// Where the last consumed token ended.
    pub(super) previous_end: usize,
    /// The globals, types, metadata ids and attribute groups named so far, for the caller to resolve.
    pub(super) mentions: Vec<Token>,
    /// The module's data layout string, which gives `addrspace("A")` its number.
    pub(super) data_layout: &'a [u8],
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a [u8], offset: usize) -> Self {
        let token = Token { kind: Kind::End, start: offset, end: offset };
        let mut parser =
            Self { source, token, previous_end: offset, mentions: Vec::new(), data_layout: b"" };
        parser.seek(offset);
        parser
    }

    /// Another cursor in the same module.
    pub(super) fn fork(&self, offset: usize) -> Self {
        Self { data_layout: self.data_layout, ..Self::new(self.source, offset) }
    }

    /// The one copy of the lexer, which writes the token in place.
    #[inline(never)]
    pub(super) fn seek(&mut self, offset: usize) {
        self.previous_end = offset;
        self.token = lexer::token_at(self.source, offset);
    }

    #[inline]
    pub(super) fn advance(&mut self) -> Token {
        let token = self.token;
        self.seek(token.end);
        token
    }

    #[inline]
    pub(super) fn advance_text(&mut self) -> &'a [u8] {
        let token = self.advance();
        self.text(token)
    }

    /// The token after the next.
    pub(super) fn peek(&self) -> Token {
        self.fork(self.token.end).token
    }

    #[inline]
    pub(super) fn text(&self, token: Token) -> &'a [u8] {
        &self.source[token.start..token.end]
    }

    /// The next token if it is a word, else nothing.
    #[inline]
    pub(super) fn word(&self) -> &'a [u8] {
        if self.token.kind == Kind::Word { self.text(self.token) } else { b"" }
    }

    #[inline(always)]
    pub(super) fn at(&self, text: &str) -> bool {
        self.text(self.token) == text.as_bytes()
    }

    #[inline]
    pub(super) fn at_number(&self) -> bool {
        self.token.kind == Kind::Number || self.word().starts_with(b"u0x")
    }

    pub(super) fn at_line_start(&self) -> bool {
        self.source[self.previous_end..self.token.start].iter().any(|byte| b"\n\r".contains(byte))
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    #[inline]
    pub(super) fn take(&mut self, kind: Kind, description: &str) -> Result<Token> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.expected(description)) }
    }

    pub(super) fn string(&mut self) -> Result<Token> {
        self.take(Kind::String, "a string")
    }

    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = lexer::unsigned(self.text(self.token)).and_then(|n| n.try_into().ok());
        let number = number.ok_or_else(|| self.expected("a number in range"))?;
        self.advance();
        Ok(number)
    }

    /// The number in `!0` or `#0`.
    #[inline]
    pub(super) fn id(&self, token: Token) -> u64 {
        lexer::decimal(lexer::after_mark(self.text(token))).unwrap_or(u64::MAX)
    }

    /// Consumes the next token as a mention.
    #[inline]
    pub(super) fn mention(&mut self) {
        let token = self.advance();
        self.mentions.push(token);
    }

    /// Passes over `(...)` if it is next, noting nothing in it.
    #[inline]
    pub(super) fn skip_parentheses(&mut self) -> Result<()> {
        if self.at("(") { self.skip_group(self.token) } else { Ok(()) }
    }

    /// Passes over what the `(` or `{` at `open` encloses, noting nothing in it.
    pub(super) fn skip_group(&mut self, open: Token) -> Result<()> {
        let end = skip::group_end(self.source, open.start);
        self.seek(end.ok_or_else(|| self.unclosed(open))?);
        Ok(())
    }

    /// Any number of items between brackets, with commas between them.
    #[inline]
    pub(super) fn comma_list(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
    }

    #[cold]
    pub(super) fn missing(&self, text: &str) -> Box<Fault> {
        self.expected(&format!("`{text}`"))
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Box<Fault> {
        let found = match (self.token.kind, self.text(self.token)) {
            (Kind::End, _) => "the end of the file".into(),
            (Kind::Invalid, [.., b'"']) => "a string that never ends".into(),
            _ => self.quoted(self.token),
        };
        Fault::at(self.token.start, format!("expected {what}, found {found}"))
    }

    /// The next token is a word that names no known `what`, or else is no `what` at all.
    #[cold]
    pub(super) fn unknown(&self, what: &str) -> Box<Fault> {
        // A word that runs into the end of the file was cut short.
        if self.token.kind != Kind::Word || self.token.end == self.source.len() {
            let article = if what.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
            return self.expected(&format!("{article} {what}"));
        }
        let cause = format!("unknown {what} {}", self.quoted(self.token));
        Box::new(Fault { cause, offset: self.token.start, is_novelty: true })
    }

    #[cold]
    pub(super) fn unclosed(&self, open: Token) -> Box<Fault> {
        Fault::at(open.start, format!("this {} is never closed", self.quoted(open)))
    }

    /// `problem`, such as "undefined global", followed by the token it concerns.
    #[cold]
    pub(super) fn fault(&self, problem: &str, token: Token) -> Box<Fault> {
        Fault::at(token.start, format!("{problem} {}", self.quoted(token)))
    }

    fn quoted(&self, token: Token) -> String {
        let text = self.text(token);
        let shown = &text[..text.len().min(MAX_QUOTED_BYTES)];
        let rest = if shown.len() < text.len() { "..." } else { "" };
        format!("`{}{rest}`", shown.escape_ascii().to_string().replace("\\\"", "\""))
    }
}
