//! Gets a file's bytes, mapping the large ones.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use crate::limits;

/// Below this, one `read` is cheaper than a mapping and its page faults.
const MAP_FROM: u64 = 128 << 10;

/// The whole of a file, pipe or (for `-`) standard input, or the reason in a user's words.
pub(crate) fn read_file(path: &Path) -> Result<Bytes, String> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            return Err("standard input is a terminal; pipe a file into it".to_owned());
        }
        return read_stream(io::stdin().lock()).map_err(|error| describe(path, &error));
    }
    open(path).map_err(|error| describe(path, &error))
}

/// Keeps a file called `-` that the user did not name from passing for standard input.
pub(super) fn on_disk(path: PathBuf) -> PathBuf {
    if path == Path::new("-") { Path::new(".").join(path) } else { path }
}

fn open(path: &Path) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        if metadata.file_type().is_char_device() || metadata.file_type().is_block_device() {
            return Err(io::Error::other("it is a device, not a file"));
        }
    }
    // Files under /proc claim to be empty, and some block or never end.
    if metadata.is_file() && metadata.len() == 0 {
        return Ok(Bytes::new());
    }
    if !metadata.is_file() || metadata.len() < MAP_FROM {
        return read_stream(file);
    }
    // SAFETY: the mapping is read-only and every reader checks its bounds. Like a linker, we
    // rely on no other process rewriting an input while it is being read.
    #[expect(unsafe_code, reason = "mapping a file cannot be expressed safely")]
    let mapping = unsafe { memmap2::Mmap::map(&file) }?;
    Ok(Bytes::from_owner(mapping))
}

fn read_stream(stream: impl Read) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(limits::STREAM_BYTES);
    stream.read_to_end(&mut bytes)?;
    if stream.limit() == 0 {
        let mebibytes = limits::STREAM_BYTES >> 20;
        return Err(io::Error::other(format!(
            "a pipe may carry less than {mebibytes} MiB; name a file instead"
        )));
    }
    Ok(bytes.into())
}

/// Why `path` could not be opened.
pub(crate) fn describe(path: &Path, error: &io::Error) -> String {
    match (error.kind(), fs::read_link(path)) {
        (ErrorKind::NotFound, Ok(target)) => {
            format!("it is a link to {}, which does not exist", target.display())
        }
        (ErrorKind::NotFound, Err(_)) => "no such file or folder".to_owned(),
        (ErrorKind::IsADirectory, _) => "it is a folder".to_owned(),
        _ => {
            let text = error.to_string();
            let text = text.split(" (os error").next().unwrap_or_default();
            let mut characters = text.chars();
            characters
                .next()
                .map(|first| first.to_ascii_lowercase())
                .into_iter()
                .chain(characters)
                .collect()
        }
    }
}

/// A path or argument that was stored as bytes.
pub(crate) fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
