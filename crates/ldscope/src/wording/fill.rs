//! Fills a diagnostic from facts.

use diag_render::names::symbol_text;
use diag_render::{Diagnostic, Location, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{Object, Origin};

use super::LISTED;

/// Ways to fill a diagnostic from facts.
pub(crate) trait Fill: Sized {
    /// Names the inputs concerned, and says where in its container the first one sits.
    fn found_in<'a>(self, origins: impl IntoIterator<Item = &'a Origin>) -> Self;

    /// Names the object's target.
    fn target_of(self, object: &Object) -> Self;

    fn kernel_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self;

    fn variable_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self;
}

/// The room for a list of files. One path inside a package can fill lines.
const FILES_WIDTH: usize = 160;

impl Fill for Diagnostic {
    fn found_in<'a>(self, origins: impl IntoIterator<Item = &'a Origin>) -> Self {
        let origins = unique(origins);
        let Some(first) = origins.first() else { return self };
        let diagnostic =
            self.anchor(first.path_text()).inputs(origins.iter().map(|origin| origin.file_name()));
        let is_evident =
            |location: &Location| origins.len() == 1 && location.file == first.to_string();
        if diagnostic.location.as_ref().is_some_and(is_evident) {
            return diagnostic;
        }
        let files = unique(&diagnostic.inputs);
        let note = match origins.len() {
            1 => format!("in {first}"),
            images if images == files.len() => {
                let fit = (FILES_WIDTH / files[0].len().max(1)).clamp(1, LISTED);
                format!("in {}", words::list(files, fit))
            }
            images => format!("in {first} (and {})", words::count(images - 1, "more image")),
        };
        // An editor sees no notes, and would know only the outermost file.
        let for_editors = (!first.is_whole_file()).then(|| Location::new(first.path_text(), 0, 0));
        diagnostic.related(for_editors, &note).note(note)
    }

    fn target_of(self, object: &Object) -> Self {
        self.targets(object.target_name())
    }

    fn kernel_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.kernels(symbols.into_iter().map(|symbol| symbol_text(symbol.as_ref())))
    }

    fn variable_symbols(self, symbols: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.variables(symbols.into_iter().map(|symbol| symbol_text(symbol.as_ref())))
    }
}
