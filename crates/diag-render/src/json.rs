//! The format for programs.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use crate::escape::hazards;

/// Writes `document`, which may hold [`Diagnostic`](crate::Diagnostic)s, as indented JSON.
///
/// Nothing is lost: what [`escape`](crate::escape) would spell out becomes a `\u` escape, so the
/// text is safe to print and parses to the original strings. `out` should be buffered.
pub fn write_json(out: &mut impl Write, document: &impl Serialize) -> io::Result<()> {
    let formatter = Escaping(PrettyFormatter::new());
    document.serialize(&mut Serializer::with_formatter(&mut *out, formatter))?;
    writeln!(out)
}

struct Escaping(PrettyFormatter<'static>);

/// Hands the methods that lay out the document to the inner formatter.
macro_rules! delegate {
    ($($method:ident($($first:ident)?)),*) => {$(
        fn $method<W: Write + ?Sized>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.0.$method(out $(, $first)?)
        }
    )*};
}

impl Formatter for Escaping {
    delegate!(begin_array(), end_array(), begin_array_value(first), end_array_value());
    delegate!(begin_object(), end_object(), begin_object_key(first));
    delegate!(begin_object_value(), end_object_value());

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut copied = 0;
        for (at, c) in hazards(text) {
            // Every hazard is below U+10000, so none needs a surrogate pair.
            write!(out, r"{}\u{:04x}", &text[copied..at], u32::from(c))?;
            copied = at + c.len_utf8();
        }
        out.write_all(&text.as_bytes()[copied..])
    }
}
