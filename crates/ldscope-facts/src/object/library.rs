//! AMD code as a runtime meets it: libraries of bundles, each offering a choice of targets.

use fat_binary::{Runtime, Step};
use gpu_targets::{Code, Selection, TargetId};

use super::{Facts, Object};
use crate::collections::{group_by, unique};
use crate::model::{Link, Origin};

/// The bundles of one innermost file, or of all the inputs of a link.
#[derive(Debug)]
#[non_exhaustive]
pub struct Library<'a> {
    /// The file; `None` for a link.
    pub file: Option<Origin>,
    /// Its bundles, in order.
    pub bundles: Vec<Bundle<'a>>,
}

/// The alternatives of which a runtime loads one. A lone code object is a bundle of one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Bundle<'a> {
    /// The code for each target.
    pub objects: &'a [Object],
    /// What it was built for, in order and without repeats.
    pub codes: Vec<Code>,
    /// It holds SPIR-V, which HIP compiles for any GPU that finds no code of its own.
    has_fallback: bool,
}

impl Facts {
    /// The libraries that hold AMD code whose targets are fixed.
    pub fn libraries(&self) -> Vec<Library<'_>> {
        let sets = self.objects.chunk_by(|a, b| are_alternatives(a, b, self.is_link));
        let bundles = sets.filter_map(|objects| {
            let is_linked_here = self.is_link && objects[0].bundle.is_none();
            Bundle::new(objects, is_linked_here.then_some(&self.links))
        });
        let file = |bundle: &Bundle| {
            let origin = &bundle.objects[0].origin;
            (!self.is_link).then(|| origin.file())
        };
        let by_file = group_by(bundles, file).into_iter();
        by_file.map(|bundles| Library { file: file(&bundles[0]), bundles }).collect()
    }
}

impl<'a> Library<'a> {
    /// What its bundles were built for, without repeats.
    pub(super) fn codes(&self) -> Vec<Code> {
        unique(self.bundles.iter().flat_map(|bundle| &bundle.codes).copied())
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &'a Object> + Clone {
        self.bundles.iter().flat_map(|bundle| bundle.objects)
    }
}

impl<'a> Bundle<'a> {
    /// `links` are those that make one code object for each target out of these objects.
    fn new(objects: &'a [Object], links: Option<&[Link]>) -> Option<Self> {
        let fixed = objects.iter().filter(|object| object.has_fixed_target());
        let mut codes: Vec<_> = fixed.filter_map(Object::code).collect();
        if let Some(links) = links.filter(|_| !codes.is_empty()) {
            let named = |link: &Link| link.target.map(Code::new);
            let output = |link: &Link| link.merged.and_then(|flags| flags.code()).or(named(link));
            codes = links.iter().filter_map(output).collect();
        }
        codes.sort_unstable();
        codes.dedup();
        // A finished bundle is loaded when one of its kernels is launched.
        let is_idle = |object: &Object| {
            let is_finished = object.amdgpu().is_some_and(|binary| binary.is_linked);
            is_finished && object.bundle.is_some() && object.kernels.is_empty()
        };
        let has_fallback = objects.iter().any(Object::is_amd_spirv);
        (!codes.is_empty() && !objects.iter().all(is_idle)).then_some(Self {
            objects,
            codes,
            has_fallback,
        })
    }

    /// The loader's choice, unless the bundle loads in every mode of the device.
    pub fn shortfall(&self, device: TargetId) -> Option<Selection> {
        let selection = gpu_targets::select(device, &self.codes);
        (!selection.missing.is_empty() && !self.has_fallback).then_some(selection)
    }

    /// Whether it loads in at least one mode of the device.
    pub fn may_load(&self, device: TargetId) -> bool {
        self.shortfall(device).is_none_or(|selection| !selection.chosen.is_empty())
    }

    /// The symbols of its kernels, each once.
    pub fn kernels(&self) -> Vec<&'a [u8]> {
        let kernels = self.objects.iter().flat_map(|object| &object.kernels);
        unique(kernels.map(|kernel| &kernel.symbol[..]))
    }

    /// Where it sits, without the step to one target's entry.
    pub fn origin(&self) -> Origin {
        let Object { origin, bundle, .. } = &self.objects[0];
        match bundle {
            _ if self.is_embedded() && !self.objects.iter().all(|o| o.bundle == *bundle) => {
                let steps = origin.steps().iter();
                let outer = steps.take_while(|step| !matches!(step, Step::Embedded { .. }));
                origin.within(
                    outer.cloned().fold(Default::default(), |inner: fat_binary::Origin, step| {
                        inner.join(step)
                    }),
                )
            }
            Some(bundle) if origin.inner.steps().starts_with(bundle.steps()) => {
                origin.within(bundle.clone())
            }
            _ => origin.file(),
        }
    }

    /// Whether it is all the code in a host file's data, among which the program itself chooses.
    pub fn is_embedded(&self) -> bool {
        self.objects[0].origin.is_embedded()
    }

    /// Whether it is an executable of an IREE module.
    pub fn is_iree(&self) -> bool {
        self.objects[0].origin.inner.runtime() == Some(Runtime::Iree)
    }
}

/// Whether one of two neighbouring objects may stand in for the other on some GPU.
fn are_alternatives(a: &Object, b: &Object, is_link: bool) -> bool {
    // IREE and SYCL keep the code for each target apart, and divide it as they see fit.
    let is_by_target = |object: &Object| object.origin.inner.runtime().is_some();
    let in_one_file =
        || a.origin.path == b.origin.path && a.origin.inner.file() == b.origin.inner.file();
    a.shares_bundle_with(b)
        || is_link && a.bundle.is_none() && b.bundle.is_none()
        || is_by_target(a) && is_by_target(b) && in_one_file()
        || a.origin.is_embedded() && b.origin.is_embedded() && in_one_file()
}
