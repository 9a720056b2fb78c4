//! Gets back the debug info of a large compressed library, which loading does not keep.
//!
//! Unpacked it may fill gigabytes, and a clean check never looks at it.

use std::path::Path;
use std::sync::OnceLock;

use bytes::Bytes;
use fat_binary::Step;
use rustc_hash::FxHashMap;

use super::{Content, Found, Loader};
use crate::facts::Origin;

/// A smaller file stays within a few hundred megabytes when it is unpacked.
const LARGE_FILE_BYTES: u64 = 2 << 20;

/// The code objects with debug info of one file, read again when the first is asked for.
#[derive(Default)]
pub(crate) struct Reread(OnceLock<FxHashMap<Origin, Bytes>>);

impl Reread {
    /// Whether it is worth it, and possible, to find the image at `origin` again.
    pub(crate) fn suits(origin: &Origin) -> bool {
        let steps = origin.inner.steps();
        let is_bundled = steps.iter().any(|step| matches!(step, Step::Bundle { .. }));
        // The code in a kpack archive moves to its host file, and loses its origin.
        let is_packed = steps.iter().any(|step| matches!(step, Step::PackedBinary { .. }));
        let is_large = |file: std::fs::Metadata| file.is_file() && file.len() >= LARGE_FILE_BYTES;
        let is_standard_input = origin.path() == Path::new("-");
        is_bundled
            && !is_packed
            && !is_standard_input
            && origin.path().metadata().is_ok_and(is_large)
    }

    pub(crate) fn get(&self, origin: &Origin) -> Option<&Bytes> {
        self.0.get_or_init(|| read(origin.path()).unwrap_or_default()).get(origin)
    }
}

/// On threads of its own: a rayon thread that waited for this work could pick up a task that
/// waits for the result.
fn read(path: &Path) -> Option<FxHashMap<Origin, Bytes>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = pool.build().ok()?;
    let load = || pool.install(|| Loader { keep_bytes: true }.file(path));
    let found = std::thread::scope(|scope| {
        std::thread::Builder::new().spawn_scoped(scope, load).ok()?.join().ok()
    })?;
    let with_debug_info = |item| {
        let Found::Image(image) = item else { return None };
        let Content::Amdgpu(binary, _) = image.content else { return None };
        Some((image.origin, binary.bytes.filter(|_| binary.has_debug_info)?))
    };
    Some(found.into_iter().filter_map(with_debug_info).collect())
}
