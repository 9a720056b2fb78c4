//! Gets a file's bytes, mapping the large ones.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bytes::Bytes;
use memmap2::Mmap;

use super::{FileError, METER};
use crate::limits;

/// Below this, one `read` is cheaper than a mapping and its page faults.
const MAP_FROM: u64 = 128 << 10;

/// How far from the byte that was asked for Linux may map pages.
#[cfg(unix)]
const FAULT_REACH: usize = 2 << 20;

/// The whole of a file, a pipe or, for `-`, standard input. A large file is mapped.
pub fn read_file(path: &Path) -> Result<Bytes, FileError> {
    match path == Path::new("-") {
        true if io::stdin().is_terminal() => Err(FileError::Terminal),
        true => read_stream(io::stdin().lock()),
        false => open(path),
    }
}

/// Keeps a file called `-` that the user did not name from passing for standard input.
pub(crate) fn on_disk(path: PathBuf) -> PathBuf {
    if path == Path::new("-") { Path::new(".").join(path) } else { path }
}

/// Opens a file or pipe. A device is refused, since it may never end.
pub fn open_stream(path: &Path) -> Result<File, FileError> {
    let file = File::open(path).map_err(|error| FileError::opening(path, error))?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(FileError::Folder);
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        if metadata.file_type().is_char_device() || metadata.file_type().is_block_device() {
            return Err(FileError::Device);
        }
    }
    Ok(file)
}

fn open(path: &Path) -> Result<Bytes, FileError> {
    let file = open_stream(path)?;
    let metadata = file.metadata()?;
    // Files under /proc claim to be empty, and some block or never end.
    if metadata.is_file() && metadata.len() == 0 {
        return Ok(Bytes::new());
    }
    if !metadata.is_file() || metadata.len() < MAP_FROM {
        return read_stream(file);
    }
    Ok(map(&file)?)
}

fn map(file: &File) -> io::Result<Bytes> {
    // SAFETY: the mapping is read-only and every reader checks its bounds. Like a linker, we
    // rely on no other process rewriting an input while it is being read.
    #[expect(unsafe_code, reason = "mapping a file cannot be expressed safely")]
    let mapping = unsafe { Mmap::map(file) }?;
    let mapping = Arc::new(mapping);
    mappings().insert(mapping.as_ptr().addr(), Arc::downgrade(&mapping));
    Ok(Bytes::from_owner(Mapping(mapping)))
}

/// Says that a code object has been read. If it lies in a mapped file, its pages stop counting as
/// this process's memory; otherwise a large library would end up resident as a whole.
/// Returns whether it does lie in one.
pub(crate) fn release(object: &[u8]) -> bool {
    let is_mapped = page_out(object);
    METER.finish_object(if is_mapped { object.len() } else { 0 });
    is_mapped
}

fn page_out(object: &[u8]) -> bool {
    let start = object.as_ptr().addr();
    let nearest = mappings().range(..=start).next_back().and_then(|(_, found)| found.upgrade());
    let inside = nearest.and_then(|mapping| {
        let offset = start - mapping.as_ptr().addr();
        (offset + object.len() <= mapping.len()).then_some((mapping, offset))
    });
    #[cfg(unix)]
    if let Some((mapping, offset)) = &inside {
        // A page fault maps the neighbouring pages too, some of them in objects already released.
        let from = offset.saturating_sub(FAULT_REACH);
        let (advice, length) = (memmap2::UncheckedAdvice::DontNeed, offset + object.len() - from);
        // SAFETY: the range lies inside a shared, read-only mapping of a file, so whoever reads it
        // next gets the same bytes from the file again. Failure only costs memory.
        #[expect(unsafe_code, reason = "the advice would lose data in another kind of mapping")]
        let _ = unsafe { mapping.unchecked_advise_range(advice, from, length) };
    }
    inside.is_some()
}

/// Inflates a very large zip member into a temporary file that has no name, and maps that.
#[derive(Debug)]
pub(crate) struct TemporaryFiles;

impl fat_binary::Pager for TemporaryFiles {
    fn store(&self, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<Bytes> {
        let mut file = tempfile::tempfile()?;
        fill(&mut file)?;
        map(&file)
    }

    fn release(&self, bytes: &[u8]) {
        page_out(bytes);
    }
}

/// A mapped file that [`release`] can find for as long as it lives.
struct Mapping(Arc<Mmap>);

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        mappings().remove(&self.0.as_ptr().addr());
    }
}

/// The live mappings by address.
fn mappings() -> MutexGuard<'static, BTreeMap<usize, Weak<Mmap>>> {
    static MAPPINGS: Mutex<BTreeMap<usize, Weak<Mmap>>> = Mutex::new(BTreeMap::new());
    MAPPINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_stream(stream: impl Read) -> Result<Bytes, FileError> {
    let mut bytes = Vec::new();
    let mut stream = stream.take(limits::STREAM_BYTES);
    stream.read_to_end(&mut bytes)?;
    if stream.limit() == 0 {
        return Err(FileError::LongPipe(limits::STREAM_BYTES));
    }
    Ok(bytes.into())
}
