//! The short format with all that an editor's list of problems needs.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::snippet::Sources;
use crate::{Diagnostic, Location, Related, limits, names, write_short};

/// Writes diagnostics as [`write_short`] does, and adds what a reader of its lines alone would
/// miss: each name's column, the places that debug info does not give, and the advice.
///
/// An editor sorts the lines by place, so each note names its kernel.
pub struct Editor<'a> {
    sources: Sources<'a>,
    path: Box<dyn Fn(&str) -> String + 'a>,
    taken: Option<HashMap<Line, HashMap<u32, u32>>>,
}

/// A file, a line of it and a rule's code. Each of its columns in use has the last one that was
/// given out in its stead.
type Line = (String, u32, String);

impl<'a> Editor<'a> {
    /// A writer that gets sources from `lookup`, and prints each file as `path` spells it.
    pub fn new(
        lookup: impl FnMut(&str) -> Option<Vec<u8>> + 'a,
        path: impl Fn(&str) -> String + 'a,
    ) -> Self {
        Self { sources: Sources::new(Box::new(lookup)), path: Box::new(path), taken: None }
    }

    /// Moves a line right until no earlier one has its place and code, for an editor that would
    /// keep only the first of them.
    #[must_use]
    pub fn one_per_place(self, is_needed: bool) -> Self {
        Self { taken: is_needed.then(HashMap::new), ..self }
    }

    /// Writes one diagnostic and its notes.
    pub fn write(&mut self, out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
        let Diagnostic { code, severity, message, kernels, related, unplaced, helps, .. } =
            diagnostic;
        let primary = diagnostic.place().map(|place| self.exact(place));
        let shown = primary.clone().map(|place| self.apart(place, code));
        let mut lines = Diagnostic::new(code, *severity, message).at(shown, "");
        let primary = primary.unwrap_or_else(|| Location::new("", 0, 0));
        let kernel = kernels.first().map(|symbol| names::function(symbol.as_bytes()));
        let kernel = kernel.map(|name| names::shorten(&name, limits::KERNEL_IN_NOTE));
        let placed = related
            .iter()
            .map(|Related { location, label, .. }| (self.exact(location.clone()), label.clone()));
        let advice = helps.iter().map(|help| format!("help: {help}"));
        let others = unplaced.iter().cloned().chain(advice).map(|label| (primary.clone(), label));
        for (location, mut label) in placed.chain(others).collect::<Vec<_>>() {
            if let Some(kernel) = &kernel {
                label += &format!(" (for kernel `{kernel}`)");
            }
            lines = lines.related(self.apart(location, ""), label);
        }
        write_short(out, &lines)
    }

    fn apart(&mut self, place: Location, code: &str) -> Location {
        let Some(taken) = &mut self.taken else { return place };
        let line = (place.file.clone(), place.line.unwrap_or(1), code.to_owned());
        let (columns, wanted) = (taken.entry(line).or_default(), place.column.unwrap_or(1));
        let start = columns.get(&wanted).copied().unwrap_or(wanted);
        let free = (start..u32::MAX).find(|column| !columns.contains_key(column)).unwrap_or(wanted);
        columns.extend([(wanted, free), (free, free)]);
        Location { column: Some(free), ..place }
    }

    fn exact(&mut self, mut place: Location) -> Location {
        place.column = place.column.or_else(|| self.sources.column(&place));
        Location { file: (self.path)(&place.file), ..place }
    }
}
