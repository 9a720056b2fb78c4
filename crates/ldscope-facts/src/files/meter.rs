//! How far loading has come, for a progress bar on another thread.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// The one meter of the process, as there is one terminal to show it on.
pub static METER: Meter = Meter {
    is_watched: AtomicBool::new(false),
    total_bytes: AtomicU64::new(0),
    finished_bytes: AtomicU64::new(0),
    image_bytes: AtomicU64::new(0),
    objects: AtomicU64::new(0),
};

/// Counts of what there is to read and what has been read.
pub struct Meter {
    is_watched: AtomicBool,
    total_bytes: AtomicU64,
    /// Of whole files.
    finished_bytes: AtomicU64,
    /// Of code objects that lie uncompressed in a file, which show the way through a large one.
    image_bytes: AtomicU64,
    objects: AtomicU64,
}

impl Meter {
    /// Starts counting from zero. Until then no file is measured.
    pub fn watch(&self) {
        for count in [&self.total_bytes, &self.finished_bytes, &self.image_bytes, &self.objects] {
            count.store(0, Relaxed);
        }
        self.is_watched.store(true, Relaxed);
    }

    /// The bytes done, the bytes in all, and the code objects read.
    pub fn read(&self) -> (u64, u64, u64) {
        let done = self.finished_bytes.load(Relaxed).max(self.image_bytes.load(Relaxed));
        (done, self.total_bytes.load(Relaxed), self.objects.load(Relaxed))
    }

    pub(crate) fn expect_file(&self, path: &Path) {
        self.add_size(&self.total_bytes, path);
    }

    pub(crate) fn finish_file(&self, path: &Path) {
        self.add_size(&self.finished_bytes, path);
    }

    pub(crate) fn finish_object(&self, bytes_in_file: usize) {
        self.objects.fetch_add(1, Relaxed);
        self.image_bytes.fetch_add(bytes_in_file as u64, Relaxed);
    }

    fn add_size(&self, count: &AtomicU64, path: &Path) {
        if self.is_watched.load(Relaxed) {
            count.fetch_add(path.metadata().map_or(0, |metadata| metadata.len()), Relaxed);
        }
    }
}
