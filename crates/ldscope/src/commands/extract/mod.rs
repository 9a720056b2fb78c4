//! Writes the code objects of the inputs into a folder.

mod list;
mod name;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ldscope_facts::files::FileError;
use ldscope_facts::{CodeFormat, Facts, Object, Origin, Settings};
use rustc_hash::FxHashMap;
use tempfile::TempPath;

pub(crate) use self::list::{write_human, write_json, write_paths};
use self::name::Names;
use crate::commands::report::is_for;

/// What was read, and what became of each code object that was picked.
pub(crate) struct Extraction {
    pub(crate) facts: Facts,
    pub(crate) written: Vec<Written>,
    pub(crate) failures: Vec<NotWritten>,
}

/// A new file.
pub(crate) struct Written {
    path: PathBuf,
    code: Code,
}

/// A file that could not be made.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotWritten {
    #[error("{0} exists, and is left as it is")]
    Exists(Origin),
    #[error("cannot write {0}: {1}")]
    Refused(Origin, FileError),
    #[error("cannot write into {0}: it is not a folder")]
    NoFolder(Origin),
}

/// What is told of one code object.
struct Code {
    origin: Origin,
    target: Option<String>,
    format: CodeFormat,
    is_relocatable: bool,
    bytes: usize,
}

/// Each object goes to a temporary file as it is read, since a package may unpack to more than
/// memory holds. Names are given afterwards and in order, so that threads cannot change them.
pub(crate) fn extract(
    paths: &[PathBuf],
    targets: &[String],
    folder: &Path,
    settings: &Settings,
) -> Result<Extraction, NotWritten> {
    let spool = fs::create_dir_all(folder)
        .and_then(|()| tempfile::Builder::new().prefix(".ldscope-").tempdir_in(folder));
    let spool = spool.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => NotWritten::NoFolder(Origin::of_file(folder)),
        _ => NotWritten::Refused(Origin::of_file(folder), error.into()),
    })?;
    let (sender, receiver) = mpsc::channel();
    let (wanted, place) = (targets.to_vec(), spool.path().to_owned());
    let facts = Facts::extract(paths, settings, move |object, bytes| {
        if wanted.is_empty() || is_for(object, &wanted) {
            // The receiver outlives the reading.
            let _ = sender.send((Code::of(object, bytes), write_temporary(&place, bytes)));
        }
    });

    let mut ranks = FxHashMap::default();
    for (rank, object) in facts.objects.iter().enumerate() {
        ranks.entry(object.origin.path()).or_insert(rank);
    }
    let mut spooled: Vec<_> = receiver.try_iter().collect();
    spooled.sort_by_cached_key(|(Code { origin, .. }, _)| {
        (ranks.get(origin.path()).copied(), origin.path().to_owned(), origin.steps().to_vec())
    });
    let (mut names, mut written, mut failures) = (Names::new(paths), Vec::new(), Vec::new());
    for (code, temporary) in spooled {
        let path = folder.join(names.of(&code));
        match temporary.and_then(|file| Ok(file.persist_noclobber(&path)?)) {
            Ok(()) => written.push(Written { path, code }),
            Err(error) => failures.push(match error.kind() {
                ErrorKind::AlreadyExists => NotWritten::Exists(Origin::of_file(&path)),
                _ => NotWritten::Refused(Origin::of_file(&path), error.into()),
            }),
        }
    }
    Ok(Extraction { facts, written, failures })
}

fn write_temporary(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // tempfile's own way of creating a file would make it private to the user.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

impl Code {
    fn of(object: &Object, bytes: &[u8]) -> Self {
        Self {
            origin: object.origin.clone(),
            target: object.target_name(),
            format: object.format(),
            is_relocatable: object.amdgpu().is_some_and(|elf| !elf.is_linked),
            bytes: bytes.len(),
        }
    }
}
