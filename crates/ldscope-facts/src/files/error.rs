//! Why a file could not be read.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Why a file could not be read. It displays as a clause in a user's words.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Nothing has that path.
    #[error("no such file or folder")]
    Missing,
    /// It is a symbolic link to this path, which does not exist.
    #[error("it is a link to {}, which does not exist", .0.display())]
    DanglingLink(PathBuf),
    /// It is a folder.
    #[error("it is a folder")]
    Folder,
    /// It is a device, which may never end.
    #[error("it is a device, not a file")]
    Device,
    /// It is standard input, and that is a terminal.
    #[error("standard input is a terminal; pipe a file into it")]
    Terminal,
    /// It is a pipe that carries this many bytes or more.
    #[error("a pipe may carry less than {} MiB; name a file instead", .0 >> 20)]
    LongPipe(u64),
    /// The system refused for another reason.
    #[error("{}", system_words(.0))]
    System(#[from] io::Error),
}

impl FileError {
    /// What the system's error in opening `path` means.
    pub fn opening(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => path.read_link().map_or(Self::Missing, Self::DanglingLink),
            ErrorKind::IsADirectory => Self::Folder,
            _ => Self::System(error),
        }
    }
}

/// The system's text as a clause: without its capital and its number.
fn system_words(error: &io::Error) -> String {
    let text = error.to_string();
    let mut text = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}
