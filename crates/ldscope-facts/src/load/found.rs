//! What reading a file yields, before any of it is analysed.

use std::path::Path;
use std::sync::Arc;

use diag_render::words;
use elf_flags::Header;
use gpu_targets::{Gpu, TargetId};
use ir_summary::Module;
use lds_lowering_analysis::Program;

use super::{Settings, iree, kpack, triton};
use crate::code::{Amdgpu, Intel, IntelImage, Ir, IrSettings};
use crate::files::os_string;
use crate::model::{Accuracy, Kernel, NotChecked, NotCheckedReason, Origin, Unlinked, Unreadable};
use crate::object::{Contents, Object, Shadow};

/// One thing in an input.
pub(crate) enum Found {
    Image(Image),
    Other(NotGpuCode),
    Unreadable(Unreadable),
    Unlinked(Unlinked),
    /// A host file whose code is in kpack archives that have yet to be looked for.
    Packed(Box<kpack::PackedHost>),
}

/// GPU code that has been read, on its way into a link.
#[derive(Clone)]
pub struct Image {
    /// Where it sits, and so what findings call it.
    pub origin: Origin,
    /// It awaits the device link of a host program (`-fgpu-rdc`).
    pub awaits_link: bool,
    pub(crate) bundle: Option<fat_binary::Origin>,
    /// The target that its container claims.
    pub(crate) label: Option<String>,
    pub(crate) content: Content,
    /// For IR, the JSON that Triton wrote beside it.
    pub(super) triton: Option<Box<triton::Metadata>>,
    pub(super) shadows: Vec<Shadow>,
    /// For SPIR-V in an IREE executable, its exports.
    pub(super) exports: Vec<fat_binary::Export>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Ir(Arc<Module>),
    Amdgpu(Box<Amdgpu>, Vec<Kernel>),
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

/// A file that lld would take as an input, and then refuse in a device link.
pub(crate) enum Linkable {
    Elf(Header),
    Bitcode { triple: String },
}

impl NotGpuCode {
    pub(crate) fn not_checked(&self) -> Option<NotChecked> {
        let (origin, description) = (self.origin.clone(), self.description.clone());
        self.reason.map(|reason| NotChecked { origin, reason, description })
    }
}

/// Says what a file holds instead of GPU code, if that is all there is to say of it.
pub(crate) fn without_gpu_code(path: &Path, found: &[Found]) -> Option<Unreadable> {
    let others = found.iter().map(|item| match item {
        Found::Other(other) if other.reason != Some(NotCheckedReason::CodeElsewhere) => Some(other),
        _ => None,
    });
    let others: Vec<_> = others.collect::<Option<_>>()?;
    let (whole, parts): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|other| other.origin.is_whole_file());
    let kinds = |others: Vec<&NotGpuCode>| {
        let kinds = others.iter().map(|other| &other.description);
        words::list(kinds.collect::<std::collections::BTreeSet<_>>(), 4)
    };
    let cause = match (whole.is_empty(), parts.is_empty()) {
        (false, true) => format!("it is {}", kinds(whole)),
        (false, false) => format!("it is {}, holding {}", kinds(whole), kinds(parts)),
        (true, _) => format!("it holds {}", kinds(parts)),
    };
    Some(Unreadable { has_no_gpu_code: true, ..Unreadable::new(Origin::of_file(path), cause) })
}

pub(super) fn other(
    origin: Origin,
    description: impl Into<String>,
    linkable: Option<Linkable>,
) -> Vec<Found> {
    let description = description.into();
    vec![Found::Other(NotGpuCode { origin, description, linkable, reason: None })]
}

pub(super) fn not_checked(
    origin: Origin,
    reason: NotCheckedReason,
    description: impl Into<String>,
) -> Vec<Found> {
    let (description, reason) = (description.into(), Some(reason));
    vec![Found::Other(NotGpuCode { origin, description, linkable: None, reason })]
}

pub(super) fn unreadable(origin: Origin, cause: impl ToString) -> Vec<Found> {
    vec![Found::Unreadable(Unreadable::new(origin, cause))]
}

impl Image {
    /// An image that is a file by itself.
    pub(super) fn alone(origin: Origin, content: Content) -> Self {
        Self {
            origin,
            awaits_link: false,
            bundle: None,
            label: None,
            content,
            triton: None,
            shadows: Vec::new(),
            exports: Vec::new(),
        }
    }

    /// Whether it is one of the alternatives of a bundle, and not a file by itself.
    pub fn is_bundled(&self) -> bool {
        self.bundle.is_some()
    }

    /// The target that its container claims, as the container writes it.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The source file that IR says it was compiled from.
    pub fn source_file(&self) -> Option<std::path::PathBuf> {
        let Content::Ir(module) = &self.content else { return None };
        (!module.source_filename.is_empty()).then(|| os_string(&module.source_filename).into())
    }

    pub(crate) fn labelled_target(&self) -> Option<TargetId> {
        self.label.as_ref()?.parse().ok()
    }

    /// Analyses the image on its own.
    pub(crate) fn into_object(self, settings: &Settings) -> Object {
        let labelled = self.labelled_target();
        let mut object = match self.content {
            Content::Intel(image) => Object::of_intel(self.origin, Intel::of_image(*image)),
            Content::Spir(module) => {
                Object::of_intel(self.origin.clone(), Intel::of_ir(module, self.origin))
            }
            Content::Triton(metadata) => {
                let mut kernel = Kernel::new(metadata.name.clone().into(), 0, Accuracy::Measured);
                metadata.apply(&mut kernel);
                let target = metadata.arch.parse().ok().map(Gpu::Amd);
                Object::new(self.origin, target, vec![kernel], Contents::Triton(metadata.arch))
            }
            Content::Amdgpu(elf, kernels) => {
                // `-fembed-bitcode` leaves the header blank, and the runtime goes by the label.
                let target = elf.header.target().or(labelled.filter(|_| elf.names_no_processor()));
                Object::new(self.origin, target.map(Gpu::Amd), kernels, Contents::Amdgpu(elf))
            }
            Content::Ir(module) => {
                let settings = IrSettings {
                    forced_target: settings.mcpu.filter(|_| self.bundle.is_none()),
                    default_target: labelled,
                    strategy: settings.strategy,
                    llvm: settings.llvm,
                    is_linked: false,
                    awaits_link: self.awaits_link || settings.awaits_lto,
                };
                Object::of_ir(Ir::new(Program::new(module), vec![self.origin], &settings))
            }
        };
        iree::mark_exports(&mut object.kernels, &self.exports);
        if let Some(metadata) = self.triton {
            let is_named = |kernel: &&mut Kernel| kernel.symbol == metadata.name.as_bytes();
            object.kernels.iter_mut().filter(is_named).for_each(|kernel| metadata.apply(kernel));
        }
        Object { bundle: self.bundle, shadows: self.shadows, ..object }
    }
}
