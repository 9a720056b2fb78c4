//! Where an image sits: a file on disk, and the way into it.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use diag_render::Location;
use diag_render::names::symbol_text;
use fat_binary::Step;
use ir_summary::Position;

/// The place of some code. It displays whole: `ops.whl(ops/libops.so), bundle 2`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    pub(crate) path: Arc<Path>,
    pub(crate) inner: fat_binary::Origin,
}

impl Origin {
    /// The whole of a file on disk.
    pub fn of_file(path: &Path) -> Self {
        Self { path: path.into(), inner: fat_binary::Origin::default() }
    }

    pub(crate) fn within(&self, inner: fat_binary::Origin) -> Self {
        Self { path: self.path.clone(), inner }
    }

    /// The file on disk.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The steps from the file on disk inwards.
    pub fn steps(&self) -> &[Step] {
        self.inner.steps()
    }

    /// The innermost enclosing file, which may be a member of an archive or zip.
    pub fn file(&self) -> Self {
        self.within(self.inner.file())
    }

    /// The innermost enclosing file, as linkers write it: `libx.a(off.o)`.
    pub fn file_name(&self) -> String {
        self.inner.file_label(&self.path_text())
    }

    /// The file on disk, as text.
    pub fn path_text(&self) -> String {
        path_text(&self.path)
    }

    /// The file that would be on disk if every package were unpacked.
    pub fn unpacked_file(&self) -> Self {
        let steps = self.inner.steps();
        let last = steps.iter().rposition(|step| matches!(step, Step::ZipMember { .. }));
        let members = steps[..last.map_or(0, |last| last + 1)].iter().cloned();
        self.within(members.fold(fat_binary::Origin::default(), |inner, step| inner.join(step)))
    }

    /// Whether the innermost file's name ends in one of these, in any letter case.
    pub(crate) fn has_extension(&self, extensions: &[&str]) -> bool {
        let member = self.inner.steps().iter().rev().find_map(Step::file_name);
        let path = member.map_or(&*self.path, Path::new);
        // macOS keeps the attributes of `k.hsaco` in a file `._k.hsaco`.
        let is_sidecar = path.file_name().is_some_and(|n| n.as_encoded_bytes().starts_with(b"._"));
        let is_listed = |own: &OsStr| extensions.iter().any(|each| own.eq_ignore_ascii_case(each));
        path.extension().is_some_and(is_listed) && !is_sidecar
    }

    /// The line of a position in text IR, if that is a file which an editor can open.
    pub fn location(&self, position: Position) -> Option<Location> {
        let Position::Text { line, column } = position else { return None };
        self.is_whole_file().then(|| Location::new(self.path_text(), line, column))
    }

    /// Whether the code lies in a host file's data, so that the program picks and loads it itself.
    pub fn is_embedded(&self) -> bool {
        self.inner.is_embedded()
    }

    /// Whether the code is the file on disk itself.
    pub fn is_whole_file(&self) -> bool {
        self.inner.steps().is_empty()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file_name())?;
        let inside_file = &self.inner.steps()[self.inner.file().steps().len()..];
        inside_file.iter().try_for_each(|step| write!(f, ", {step}"))
    }
}

/// A path for printing, with bytes that are not UTF-8 as `\xNN`.
pub(crate) fn path_text(path: &Path) -> String {
    if path == Path::new("-") {
        return "<stdin>".to_owned();
    }
    symbol_text(path.as_os_str().as_encoded_bytes())
}
