//! Source files, fetched once and indexed by line.

use std::collections::HashMap;

use super::excerpt::Line;
use crate::Location;

type Lookup<'a> = Box<dyn FnMut(&str) -> Option<Vec<u8>> + 'a>;

/// Every file asked for so far, found or not.
pub(crate) struct Sources<'a> {
    lookup: Lookup<'a>,
    files: HashMap<String, Option<Source>>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(lookup: Lookup<'a>) -> Self {
        Self { lookup, files: HashMap::new() }
    }

    /// The column of the place's word, else of the first token of its line.
    pub(crate) fn column(&mut self, place: &Location) -> Option<u32> {
        let number = place.line?;
        let line = Line::new(self.get(&place.file)?.line(number)?)?;
        (line.span(place, 1).start + 1).try_into().ok()
    }

    pub(super) fn get(&mut self, path: &str) -> Option<&Source> {
        let fetch = || (self.lookup)(path).map(Source::new);
        self.files.entry(path.to_owned()).or_insert_with(fetch).as_ref()
    }
}

/// The bytes of one file, in no particular encoding.
pub(super) struct Source {
    bytes: Vec<u8>,
    line_starts: Vec<usize>,
}

impl Source {
    /// Lines end as they do for clang: at LF, CRLF or a lone CR.
    fn new(bytes: Vec<u8>) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', &bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        Self { bytes, line_starts }
    }

    /// The line of this `number`, from 1, without white space at its end.
    pub(super) fn line(&self, number: u32) -> Option<&[u8]> {
        let index = (number as usize).checked_sub(1)?;
        let start = *self.line_starts.get(index)?;
        let end = self.line_starts.get(index + 1).copied().unwrap_or(self.bytes.len());
        Some(self.bytes[start..end].trim_ascii_end())
    }
}
