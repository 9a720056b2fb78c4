//! Gets back the debug info of a large compressed library, which loading does not keep.
//!
//! Unpacked it may fill gigabytes, and a clean check never looks at it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use fat_binary::Step;
use rustc_hash::FxHashMap;

use super::{Content, Found, Loader};
use crate::code::FetchBytes;
use crate::model::Origin;
use crate::object::{Contents, Object};

/// A smaller file stays within a few hundred megabytes when it is unpacked.
const LARGE_FILE_BYTES: u64 = 2 << 20;

/// Lets the objects of each file that dropped their debug info get it back, in one reading.
pub(super) fn offer(objects: &mut [Object]) {
    let mut by_file = FxHashMap::default();
    let new_fetch = || -> FetchBytes {
        let objects = OnceLock::new();
        Arc::new(move |origin| {
            objects.get_or_init(|| read(origin.path())).as_ref()?.get(origin).cloned()
        })
    };
    for Object { origin, contents, .. } in objects {
        if let Contents::Amdgpu(elf) = contents
            && elf.has_debug_info
            && elf.bytes.is_none()
        {
            elf.fetch = Some(by_file.entry(origin.path.clone()).or_insert_with(new_fetch).clone());
        }
    }
}

/// Whether the image at `origin` can be found again, in a file large enough to be worth it.
pub(super) fn is_possible(origin: &Origin) -> bool {
    let steps = origin.inner.steps();
    let is_bundled =
        steps.iter().any(|step| matches!(step, Step::Bundle { .. } | Step::Embedded { .. }));
    // The code in a kpack archive moves to its host file, and loses its origin.
    let is_packed = steps.iter().any(|step| matches!(step, Step::PackedBinary { .. }));
    let is_large = |file: std::fs::Metadata| file.is_file() && file.len() >= LARGE_FILE_BYTES;
    let is_standard_input = origin.path() == Path::new("-");
    is_bundled && !is_packed && !is_standard_input && origin.path().metadata().is_ok_and(is_large)
}

/// On threads of its own: a rayon thread that waited for this work could pick up a task that
/// waits for the result.
fn read(path: &Path) -> Option<FxHashMap<Origin, Bytes>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = pool.build().ok()?;
    let load = || pool.install(|| Loader::WITH_BYTES.file(path));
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
