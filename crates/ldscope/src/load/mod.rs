//! Opens the inputs and reads every image in them, in parallel.

mod file;
mod image;
mod intel;
mod iree;
mod kpack;
mod meter;
mod reference;
mod reread;
mod text_file;
mod triton;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use diag_render::{Location, words};
use elf_flags::Header;
use gpu_targets::Gpu;
use ir_summary::Module;
use lds_lowering_analysis::{Program, Strategy};
use rayon::prelude::*;

pub(crate) use self::file::{describe, open_stream, os_string, read_file, release};
pub(crate) use self::image::Loader;
pub(crate) use self::meter::METER;
pub(crate) use self::reread::Reread;
use crate::Options;
use crate::facts::{
    Accuracy, Binary, Evidence, Facts, Intel, IntelImage, Ir, IrSettings, Kernel, NotChecked,
    NotCheckedReason, Object, Origin,
};

/// One thing in an input.
pub(crate) enum Found {
    Image(Image),
    Other(NotGpuCode),
    Unreadable(Unreadable),
}

/// GPU code that has been read but not analysed.
#[derive(Clone)]
pub(crate) struct Image {
    pub(crate) origin: Origin,
    pub(crate) bundle: Option<fat_binary::Origin>,
    /// The target that its container claims.
    pub(crate) label: Option<String>,
    /// It came from a host object and awaits the device link (`-fgpu-rdc`).
    pub(crate) awaits_link: bool,
    pub(crate) content: Content,
    pub(crate) shadows: Vec<crate::facts::Shadow>,
    /// For IR, the JSON that Triton wrote beside it.
    triton: Option<Box<triton::Metadata>>,
    /// For SPIR-V, the exports that IREE takes from it.
    exports: Vec<fat_binary::Export>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Ir(Arc<Module>),
    Amdgpu(Box<Binary>, Vec<Kernel>),
    Intel(Box<IntelImage>),
    /// LLVM IR for `spir64`.
    Spir(Arc<Module>),
    Triton(Box<triton::Metadata>),
}

/// Something sound that is not ours to check.
pub(crate) struct NotGpuCode {
    pub(crate) origin: Origin,
    /// A noun phrase: `CUDA code`.
    pub(crate) description: String,
    pub(crate) linkable: Option<Linkable>,
    /// Set if it may matter on a GPU all the same.
    pub(crate) reason: Option<NotCheckedReason>,
}

impl NotGpuCode {
    pub(crate) fn not_checked(&self) -> Option<NotChecked> {
        let (origin, description) = (self.origin.clone(), self.description.clone());
        self.reason.map(|reason| NotChecked { origin, reason, description })
    }
}

/// A file that lld would take as an input, and then refuse in a device link.
pub(crate) enum Linkable {
    Elf(Header),
    Bitcode { triple: String },
}

/// An input, or part of one, that could not be read.
pub(crate) struct Unreadable {
    pub(crate) origin: Origin,
    pub(crate) cause: String,
    /// The line of a syntax error.
    pub(crate) location: Option<Location>,
    /// It is sound, but holds nothing to check.
    pub(crate) has_no_gpu_code: bool,
    /// It is sound, but its code is in kpack archives that were not found.
    pub(crate) packed: Option<Box<reference::Packed>>,
}

impl Unreadable {
    pub(crate) fn new(origin: Origin, cause: impl ToString) -> Self {
        Self {
            origin,
            cause: cause.to_string(),
            location: None,
            has_no_gpu_code: false,
            packed: None,
        }
    }

    /// Says what a file holds instead of GPU code, if that is all there is to say of it.
    pub(crate) fn without_gpu_code(path: &Path, found: &[Found]) -> Option<Self> {
        let mut others = Vec::new();
        for item in found {
            let Found::Other(other) = item else { return None };
            others.push(other);
        }
        let (whole, parts): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|other| other.origin.is_whole_file());
        let kinds = |others: Vec<&NotGpuCode>| {
            let mut kinds: Vec<_> = others
                .iter()
                .map(|other| other.description.replace(" with no GPU code", ""))
                .collect();
            kinds.sort();
            kinds.dedup();
            words::list(kinds, 4)
        };
        let cause = match (whole.is_empty(), parts.is_empty()) {
            (false, true) => format!("it is {}", kinds(whole)),
            (false, false) => format!("it is {}, holding {}", kinds(whole), kinds(parts)),
            (true, _) => format!("it holds {}", kinds(parts)),
        };
        Some(Self { has_no_gpu_code: true, ..Self::new(Origin::of_file(path), cause) })
    }
}

impl Image {
    /// An image that is a file by itself.
    fn alone(origin: Origin, content: Content) -> Self {
        Self {
            origin,
            bundle: None,
            label: None,
            awaits_link: false,
            content,
            shadows: Vec::new(),
            triton: None,
            exports: Vec::new(),
        }
    }

    /// Analyses the image on its own.
    pub(crate) fn into_object(self, options: &Options) -> Object {
        let mut object = match self.content {
            Content::Intel(image) => image.into_object(self.origin),
            Content::Spir(module) => {
                // With this strategy a kernel has what it reaches and no more, as on Intel GPUs.
                let settings = IrSettings {
                    strategy: Some(Strategy::Table),
                    llvm: Some(u32::MAX),
                    ..IrSettings::default()
                };
                Intel::from_ir(Ir::object(Program::new(module), vec![self.origin], &settings))
            }
            Content::Triton(metadata) => {
                let mut kernel = Kernel::new(metadata.name.clone().into(), 0, Accuracy::Measured);
                metadata.apply(&mut kernel);
                let target = metadata.arch.parse().ok().map(Gpu::Amd);
                Object::new(self.origin, target, vec![kernel], Evidence::Triton(metadata.arch))
            }
            Content::Amdgpu(binary, kernels) => {
                // `-fembed-bitcode` leaves the header blank, and the runtime goes by the label.
                let is_blank = binary.header.flags().is_some_and(|flags| flags.mach() == 0);
                let label = self.label.filter(|_| is_blank).and_then(|label| label.parse().ok());
                let object = binary.into_object(self.origin, kernels);
                Object { target: object.target.or(label.map(Gpu::Amd)), ..object }
            }
            Content::Ir(module) => {
                let settings = IrSettings {
                    forced_target: options.mcpu.filter(|_| self.bundle.is_none()),
                    default_target: self.label.and_then(|label| label.parse().ok()),
                    strategy: options.strategy,
                    llvm: options.llvm,
                    is_linked: false,
                    awaits_link: self.awaits_link || options.awaits_lto,
                };
                Ir::object(Program::new(module), vec![self.origin], &settings)
            }
        };
        if let Some(metadata) = self.triton {
            let is_named = |kernel: &&mut Kernel| kernel.symbol == metadata.name.as_bytes();
            object.kernels.iter_mut().filter(is_named).for_each(|kernel| metadata.apply(kernel));
        }
        iree::mark_exports(&mut object.kernels, &self.exports);
        Object { bundle: self.bundle, shadows: self.shadows, ..object }
    }
}

/// Reads and analyses each file on its own. Folders are walked.
pub(crate) fn separately(paths: &[PathBuf], options: &Options) -> Facts {
    let loader = Loader { keep_bytes: false };
    let entries = triton::one_file_per_variant(walk::files(paths));
    entries.iter().for_each(|entry| METER.expect_file(&entry.path));
    let files = entries.into_par_iter().map(|entry| {
        if let Some(cause) = entry.error {
            return vec![Found::Unreadable(Unreadable::new(Origin::of_file(&entry.path), cause))];
        }
        let mut found = loader.file(&entry.path);
        METER.finish_file(&entry.path);
        triton::pair(&mut found, &entry.path);
        let complaint = entry.is_named.then(|| Unreadable::without_gpu_code(&entry.path, &found));
        found.extend(complaint.flatten().map(Found::Unreadable));
        found
    });
    Facts { named: paths.iter().cloned().collect(), ..analyse(files.flatten().collect(), options) }
}

/// [`separately`] for one input that has been read already, as a pipe can be only once.
pub(crate) fn from_bytes(path: &Path, bytes: bytes::Bytes, options: &Options) -> Facts {
    let mut found = Loader { keep_bytes: false }.unwrap(bytes, &Origin::of_file(path));
    triton::pair(&mut found, path);
    found.extend(Unreadable::without_gpu_code(path, &found).map(Found::Unreadable));
    analyse(found, options)
}

fn analyse(found: Vec<Found>, options: &Options) -> Facts {
    let found = Loader { keep_bytes: false }.join_packed(found);
    let passed_over = found.iter().filter_map(|item| match item {
        Found::Other(other) => other.not_checked(),
        _ => None,
    });
    let passed_over = passed_over.collect();
    let (objects, unreadable): (Vec<_>, Vec<_>) = found
        .into_par_iter()
        .filter_map(|found| match found {
            Found::Image(image) => Some(rayon::iter::Either::Left(image.into_object(options))),
            Found::Unreadable(unreadable) => Some(rayon::iter::Either::Right(unreadable)),
            Found::Other(_) => None,
        })
        .partition_map(std::convert::identity);
    Facts { objects, unreadable, passed_over, ..Facts::default() }
}
