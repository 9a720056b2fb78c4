//! TOML values that know their place, and what to say when one is not as it should be.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::Range;

use diag_render::{Diagnostic, Location, words};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistake;
use crate::limits;
use crate::wording::nearest;

/// A file's text, and the mistakes found in it so far.
pub(super) struct Source<'a> {
    name: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
    mistakes: RefCell<Vec<Diagnostic>>,
}

/// The value of one key. A method that gives `None` has recorded why.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source<'a>,
    key: &'a Spanned<std::borrow::Cow<'a, str>>,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are taken one by one, so that those left over are known to be wrong.
pub(super) struct Table<'a> {
    source: &'a Source<'a>,
    /// In the order of the file.
    pub(super) entries: Vec<Value<'a>>,
    span: Range<usize>,
    known: Vec<&'static str>,
    missing: Vec<String>,
}

impl<'a> Source<'a> {
    pub(super) fn new(name: &'a str, bytes: &'a [u8]) -> Result<Self, Box<Diagnostic>> {
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let source = Self { name, text, line_starts, mistakes: RefCell::default() };
        if text.len() < bytes.len() {
            let message = format!("{name} is not UTF-8 text");
            return Err(Box::new(
                source.mistake(text.len()..text.len(), message).help("save it as UTF-8"),
            ));
        }
        Ok(source)
    }

    pub(super) fn parse(&self) -> Result<Spanned<DeTable<'a>>, Vec<Diagnostic>> {
        DeTable::parse(self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let message = format!("{} is not valid TOML: {}", self.name, error.message());
            let help = match error.message() {
                cause if cause.contains("escape") || cause.contains("unicode") => {
                    Some("write a path with `/`, or between single quotes")
                }
                cause if cause.contains("must be quoted") => {
                    Some("a name, or a size with a unit, needs quotes: `\"gfx90a\"`, `\"48K\"`")
                }
                _ => None,
            };
            vec![help.into_iter().fold(self.mistake(span, message), Diagnostic::help)]
        })
    }

    /// The mistakes, in the order of the file.
    pub(super) fn finish(&self) -> Result<(), Vec<Diagnostic>> {
        let mut mistakes = self.mistakes.take();
        mistakes.sort_by(|a, b| a.location.cmp(&b.location));
        if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
    }

    fn locate(&self, span: Range<usize>) -> Location {
        let offset = span.start;
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = offset - self.line_starts[line - 1] + 1;
        let number = |count: usize| u32::try_from(count).unwrap_or(0);
        let first_line = self.text.get(span).and_then(|text| text.lines().next());
        Location::new(self.name, number(line), number(column)).word(first_line.unwrap_or_default())
    }

    fn mistake(&self, span: Range<usize>, message: String) -> Diagnostic {
        mistake(message).at(self.locate(span), "").inputs([self.name])
    }

    fn record(&self, span: Range<usize>, describe: impl FnOnce() -> String) {
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < limits::CONFIG_MISTAKES {
            mistakes.push(self.mistake(span, describe()));
        }
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(source: &'a Source<'a>, table: &'a DeTable<'a>, span: Range<usize>) -> Self {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Value { source, key, value }).collect();
        entries.sort_by_key(|entry| entry.key.span().start);
        Self { source, entries, span, known: Vec::new(), missing: Vec::new() }
    }

    pub(super) fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.known.push(key);
        let position = self.entries.iter().position(|entry| entry.key() == key)?;
        Some(self.entries.remove(position))
    }

    /// Takes a key that must be there. `purpose` ends the sentence that says so.
    pub(super) fn require(&mut self, key: &'static str, purpose: &str) -> Option<Value<'a>> {
        let value = self.take(key);
        if value.is_none() {
            self.missing.push(format!("needs `{key}`, {purpose}"));
        }
        value
    }

    /// Reports the keys that were not taken. `outer` has those of the top level, if this is not it.
    pub(super) fn finish(self, header: &str, outer: &[&'static str]) -> Vec<&'static str> {
        for entry in &self.entries {
            entry.refuse_key(|| self.unknown_key(entry.key(), header, outer));
        }
        // A misspelt key is missing too, which need not be said.
        for missing in self.missing.iter().filter(|_| self.entries.is_empty()) {
            self.source.record(self.span.clone(), || format!("this `{header}` {missing}"));
        }
        self.known
    }

    fn unknown_key(&self, key: &str, header: &str, outer: &[&str]) -> String {
        let place = if header.is_empty() { String::new() } else { format!(" in `{header}`") };
        let typed = key.to_ascii_lowercase().replace('_', "-");
        let advice = match nearest(&typed, self.known.iter().copied()) {
            _ if outer.contains(&key) => "it belongs above the first `[` header".to_owned(),
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => {
                let keys = self.known.iter().map(|key| format!("`{key}`"));
                format!("the keys are {}", words::list(keys, usize::MAX))
            }
        };
        format!("unknown key `{key}`{place}; {advice}")
    }
}

impl<'a> Value<'a> {
    pub(super) fn key(self) -> &'a str {
        self.key.get_ref()
    }

    pub(super) fn location(self) -> Location {
        self.source.locate(self.value.span())
    }

    pub(super) fn key_location(self) -> Location {
        self.source.locate(self.key.span())
    }

    pub(super) fn refuse_key(self, describe: impl FnOnce() -> String) {
        self.source.record(self.key.span(), describe);
    }

    pub(super) fn refuse<T>(self, cause: impl Display) -> Option<T> {
        self.source.record(self.value.span(), || format!("in `{}`: {cause}", self.key()));
        None
    }

    fn wrong_type<T>(self, expected: &str) -> Option<T> {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "a string",
            DeValue::Integer(_) => "a number",
            DeValue::Float(_) => "a fraction",
            DeValue::Boolean(_) => "a boolean",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let describe = || format!("`{}` must be {expected}, not {found}", self.key());
        self.source.record(self.value.span(), describe);
        None
    }

    /// A string, as `parse` reads it.
    pub(super) fn text<T, E: Display>(self, parse: impl Fn(&str) -> Result<T, E>) -> Option<T> {
        let DeValue::String(text) = self.value.get_ref() else {
            return self.wrong_type("a string");
        };
        parse(text).map_or_else(|cause| self.refuse(cause), Some)
    }

    /// A whole number, or a string that spells one, as `parse` reads it.
    pub(super) fn number<T, E: Display>(self, parse: impl Fn(&str) -> Result<T, E>) -> Option<T> {
        match self.value.get_ref() {
            DeValue::String(_) => self.text(parse),
            DeValue::Integer(integer) => {
                let decimal = i128::from_str_radix(integer.as_str(), integer.radix())
                    .map_or_else(|_| integer.to_string(), |number| number.to_string());
                parse(&decimal).map_or_else(|cause| self.refuse(cause), Some)
            }
            _ => self.wrong_type("a whole number"),
        }
    }

    /// A version, which people write with or without quotes.
    pub(super) fn version<T, E: Display>(self, parse: impl Fn(&str) -> Result<T, E>) -> Option<T> {
        let DeValue::Float(digits) = self.value.get_ref() else { return self.number(parse) };
        parse(digits.as_str()).map_or_else(|cause| self.refuse(cause), Some)
    }

    pub(super) fn switch(self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.wrong_type("`true` or `false`"))
    }

    /// The items of a list. Any other value is a list of one.
    pub(super) fn items(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    pub(super) fn table(self) -> Option<Table<'a>> {
        match self.value.get_ref() {
            DeValue::Table(table) => Some(Table::new(self.source, table, self.value.span())),
            _ => self.wrong_type("a table"),
        }
    }
}
