//! Opens the inputs and reads every image in them, in parallel.

mod found;
mod given_ir;
mod image;
mod intel;
mod iree;
mod kpack;
mod kpack_order;
mod reference;
mod reread;
mod settings;
mod text_file;
mod triton;

use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

pub use self::found::Image;
pub(crate) use self::found::{Content, Found, Linkable, NotGpuCode, without_gpu_code};
pub(crate) use self::image::Loader;
pub use self::settings::Settings;
use crate::files::{self, METER};
use crate::model::{Origin, Unreadable};
use crate::object::Facts;

impl Facts {
    /// Reads and analyses each file on its own. Folders are walked, and `-` is standard input.
    pub fn of_files(paths: &[PathBuf], settings: &Settings) -> Self {
        settings.apply(read_files(paths, settings))
    }

    /// [`Self::of_files`] for one input that is in memory, and goes by the name `path`.
    pub fn of_bytes(path: &Path, bytes: bytes::Bytes, settings: &Settings) -> Self {
        let mut found = Loader::FILES.unwrap(bytes, &Origin::of_file(path));
        triton::pair(&mut found, path);
        found.extend(without_gpu_code(path, &found).map(Found::Unreadable));
        settings.apply(analyse(found, settings))
    }
}

/// Whether a file holds device code that awaits a link (`-fgpu-rdc`). Nothing is analysed.
pub fn has_relocatable_code(path: &Path) -> bool {
    let found = Loader::FILES.file(path);
    found.iter().any(|found| matches!(found, Found::Image(image) if image.awaits_link))
}

fn read_files(paths: &[PathBuf], settings: &Settings) -> Facts {
    let entries = triton::one_file_per_variant(files::walk(paths));
    entries.iter().for_each(|entry| METER.expect_file(&entry.path));
    let files = entries.into_par_iter().map(|entry| {
        if let Some(cause) = entry.error {
            return vec![Found::Unreadable(Unreadable::new(Origin::of_file(&entry.path), cause))];
        }
        let mut found = Loader::FILES.file(&entry.path);
        METER.finish_file(&entry.path);
        triton::pair(&mut found, &entry.path);
        let complaint = entry.is_named.then(|| without_gpu_code(&entry.path, &found));
        found.extend(complaint.flatten().map(Found::Unreadable));
        found
    });
    Facts { named: paths.iter().cloned().collect(), ..analyse(files.flatten().collect(), settings) }
}

fn analyse(found: Vec<Found>, settings: &Settings) -> Facts {
    let found = Loader::FILES.join_packed(found);
    let passed_over = found.iter().filter_map(|item| match item {
        Found::Other(other) => other.not_checked(),
        _ => None,
    });
    let passed_over = passed_over.collect();
    let analysed = found.into_par_iter().filter_map(|found| match found {
        Found::Image(image) => Some(Either::Left(image.into_object(settings))),
        Found::Unreadable(unreadable) => Some(Either::Right(unreadable)),
        Found::Other(_) | Found::Packed(_) => None,
    });
    let (objects, unreadable) = analysed.partition_map(std::convert::identity);
    Facts { objects, unreadable, passed_over, ..Facts::default() }
}
