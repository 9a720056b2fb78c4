//! The short format with all that an editor's list of problems needs.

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
}

impl<'a> Editor<'a> {
    /// A writer that gets sources from `lookup`, and prints each file as `path` spells it.
    pub fn new(
        lookup: impl FnMut(&str) -> Option<Vec<u8>> + 'a,
        path: impl Fn(&str) -> String + 'a,
    ) -> Self {
        Self { sources: Sources::new(Box::new(lookup)), path: Box::new(path) }
    }

    /// Writes one diagnostic and its notes.
    pub fn write(&mut self, out: &mut impl Write, diagnostic: &Diagnostic) -> io::Result<()> {
        let Diagnostic { code, severity, message, kernels, related, unplaced, helps, .. } =
            diagnostic;
        let primary = diagnostic.place().map(|place| self.exact(place));
        let mut lines = Diagnostic::new(code, *severity, message).at(primary.clone(), "");
        let primary = primary.unwrap_or_else(|| Location::new("", 0, 0));
        let kernel = kernels.first().map(|symbol| names::function(symbol.as_bytes()));
        let kernel = kernel.map(|name| names::shorten(&name, limits::KERNEL_IN_NOTE));
        let placed = related
            .iter()
            .map(|Related { location, label, .. }| (self.exact(location.clone()), label.clone()));
        let advice = helps.iter().map(|help| format!("help: {help}"));
        let others = unplaced.iter().cloned().chain(advice).map(|label| (primary.clone(), label));
        for (location, mut label) in placed.chain(others) {
            if let Some(kernel) = &kernel {
                label += &format!(" (for kernel `{kernel}`)");
            }
            lines = lines.related(location, label);
        }
        write_short(out, &lines)
    }

    fn exact(&mut self, mut place: Location) -> Location {
        place.column = place.column.or_else(|| self.sources.column(&place));
        Location { file: (self.path)(&place.file), ..place }
    }
}
