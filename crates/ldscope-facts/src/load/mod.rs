//! Opens the inputs and reads every image in them, in parallel.

mod extract;
mod found;
mod given_ir;
mod image;
mod intel;
mod iree;
mod kpack;
mod kpack_order;
mod needed;
mod reference;
mod repeats;
mod reread;
mod settings;
mod text_file;
mod triton;

use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::found::Image;
pub(crate) use self::found::{Content, Found, Linkable, NotGpuCode, without_gpu_code};
pub(crate) use self::image::Loader;
#[cfg(fuzzing)]
pub use self::needed::read_loader_cache;
use self::needed::{Input, Linked, Needed};
pub use self::settings::Settings;
use crate::files::{self, Entry, METER};
use crate::model::{Origin, Unreadable};
use crate::object::Facts;

impl Facts {
    /// Reads and analyses each file on its own. Folders are walked, and `-` is standard input.
    pub fn of_files(paths: &[PathBuf], settings: &Settings) -> Self {
        let (found, needed) = read_files(&Loader::FILES, paths, settings);
        settings.apply(analyse(found, settings).with_loads(paths, needed))
    }

    /// [`Self::of_files`] for one input that is in memory, and goes by the name `path`.
    pub fn of_bytes(path: &Path, bytes: bytes::Bytes, settings: &Settings) -> Self {
        let mut found = Loader::FILES.unwrap(bytes, &Origin::of_file(path));
        triton::pair(&mut found, path);
        found.extend(without_gpu_code(path, &found).map(Found::Unreadable));
        settings.apply(analyse(found, settings))
    }

    fn with_loads(mut self, named: &[PathBuf], needed: Needed) -> Self {
        (self.named, self.loads) = (named.iter().cloned().collect(), needed.loads);
        self.passed_over.extend(needed.not_checked);
        let with_code: FxHashSet<_> = self.objects.iter().map(|each| each.origin.path()).collect();
        let loaders = with_code.iter().flat_map(|file| self.loads.loaders(file));
        let with_code: FxHashSet<_> = loaders.chain(with_code.iter().copied()).collect();
        // A program need have no GPU code of its own.
        self.unreadable.retain(|input| {
            let mut parts = needed.parts.get(input.origin.path()).into_iter().flatten();
            !input.has_no_gpu_code || !parts.any(|part| with_code.contains(&**part))
        });
        self
    }
}

/// Whether a file holds device code that awaits a link (`-fgpu-rdc`). Nothing is analysed.
pub fn has_relocatable_code(path: &Path) -> bool {
    let found = Loader::FILES.file(path);
    found.iter().any(|found| matches!(found, Found::Image(image) if image.awaits_link))
}

/// Everything in the files, and then in what they load.
fn read_files(loader: &Loader, paths: &[PathBuf], settings: &Settings) -> (Vec<Found>, Needed) {
    let entries = triton::one_file_per_variant(files::walk(paths));
    entries.iter().for_each(|entry| METER.expect_file(&entry.path));
    let read_input = |entry: Entry| {
        let (path, is_named) = (entry.path.clone(), entry.is_named);
        let found = read_entry(loader, entry);
        let is_elf = |item: &Found| {
            matches!(item, Found::Other(NotGpuCode { origin, linkable: Some(Linkable::Elf(_)), .. })
                if origin.is_whole_file())
        };
        let may_load = !settings.is_build_step && found.iter().any(is_elf);
        let linked = may_load.then(|| Linked::open(&path)).flatten();
        (found, Input { path, is_named, linked })
    };
    let (mut found, inputs): (Vec<_>, Vec<_>) = entries.into_par_iter().map(read_input).unzip();
    let mut needed = Needed::of(&inputs, settings);
    needed.entries.iter().for_each(|entry| METER.expect_file(&entry.path));
    found.par_extend(needed.entries.par_drain(..).map(|entry| read_entry(loader, entry)));
    (found.into_iter().flatten().collect(), needed)
}

fn read_entry(loader: &Loader, entry: Entry) -> Vec<Found> {
    if let Some(cause) = entry.error {
        return vec![Found::Unreadable(Unreadable::new(Origin::of_file(&entry.path), cause))];
    }
    let mut found = loader.file(&entry.path);
    METER.finish_file(&entry.path);
    triton::pair(&mut found, &entry.path);
    let complaint = entry.is_named.then(|| without_gpu_code(&entry.path, &found));
    found.extend(complaint.flatten().map(Found::Unreadable));
    found
}

fn analyse(found: Vec<Found>, settings: &Settings) -> Facts {
    let found = Loader::FILES.join_packed(found);
    let passed_over = found.iter().filter_map(|item| match item {
        Found::Other(other) => other.not_checked(),
        _ => None,
    });
    let passed_over = passed_over.collect();
    let unlinked = found.iter().filter_map(|item| match item {
        Found::Unlinked(file) => Some(file.clone()),
        _ => None,
    });
    let unlinked = unlinked.collect();
    let analysed = found.into_par_iter().filter_map(|found| match found {
        Found::Image(image) => Some(Either::Left(image.into_object(settings))),
        Found::Unreadable(unreadable) => Some(Either::Right(unreadable)),
        Found::Other(_) | Found::Unlinked(_) | Found::Packed(_) => None,
    });
    let (objects, unreadable) = analysed.partition_map(std::convert::identity);
    Facts { objects, unreadable, unlinked, passed_over, ..Facts::default() }
}
